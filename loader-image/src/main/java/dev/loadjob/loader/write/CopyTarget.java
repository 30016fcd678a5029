package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;

/**
 * Somewhere to COPY encoded records.
 *
 * @param table its name and column list, as SQL
 * @param numbered whether its last column takes each record's index
 */
record CopyTarget(String table, boolean numbered) {

    /** Returns how many rows were stored, which a trigger can make fewer than were sent. */
    long copy(Session session, CopyRows rows, int[] records) {
        try {
            return session.copy(
                    "COPY " + table + " FROM STDIN" + (rows.binary() ? " (FORMAT binary)" : ""),
                    copy -> rows.writeTo(copy::writeToCopy, records, records.length, numbered));
        } catch (ServerError error) {
            throw error.inCopyOf(records);
        }
    }
}
