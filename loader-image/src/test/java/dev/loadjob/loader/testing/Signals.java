package dev.loadjob.loader.testing;

import java.io.IOException;

/** Sends the signals that Java has no method for, to a process that the test started. */
public final class Signals {
    private Signals() {}

    public static void send(String signal, long pid) throws IOException {
        int status = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid)
                .start()
                .onExit()
                .join()
                .exitValue();
        if (status != 0) {
            throw new IOException("kill -" + signal + " " + pid + " failed");
        }
    }
}
