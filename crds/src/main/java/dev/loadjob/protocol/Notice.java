package dev.loadjob.protocol;

/** Something that a person should hear of once, such as {@code PackReduced}. In a cluster it becomes an event. */
public record Notice(String reason, String message) {}
