package dev.loadjob.loader.plan;

import java.util.List;

/**
 * Columns that a unique index covers for every row, so that they identify one.
 *
 * @param equalities each column's equality operator as SQL; a plain {@code =} might be another, by the search path
 * @param casts what follows each operand, if anything: a domain over an enum compares only as that enum
 */
public record UniqueKey(boolean primary, List<String> columns, List<String> equalities, List<String> casts) {}
