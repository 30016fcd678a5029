package dev.loadjob.protocol;

/** How an attempt stands. */
public enum Outcome {
    Running,
    Succeeded,
    Failed
}
