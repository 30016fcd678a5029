package dev.loadjob.rules;

import static dev.loadjob.rules.Check.above;
import static dev.loadjob.rules.Check.allHave;
import static dev.loadjob.rules.Check.atLeast;
import static dev.loadjob.rules.Check.contains;
import static dev.loadjob.rules.Check.has;
import static dev.loadjob.rules.Check.hasOne;
import static dev.loadjob.rules.Check.isOneOf;
import static dev.loadjob.rules.Check.onlyIn;
import static dev.loadjob.rules.Check.ordered;

import java.util.List;

/**
 * A rule that a schema cannot state.
 *
 * @param path of the object that it applies to, from the spec's type; {@code []} stands for each item of a list
 * @param field the one to blame, or empty
 */
public record FieldRule(String path, String field, String problem, Check check) {
    private static final Check LONG_SLEEP = atLeast("sleep", Durations.format(RetrySettings.SHORTEST_SLEEP));

    public static final List<FieldRule> ALL = List.of(
            new FieldRule("LoadJobSpec", "sleep", "must be at least 1s", LONG_SLEEP),
            new FieldRule(
                    "LoadJobSpec",
                    "upsert",
                    "applies only to the modes Upsert and Sync",
                    onlyIn("upsert", "Upsert", "Sync")),
            new FieldRule(
                    "LoadJobSpec",
                    "updateWhere",
                    "applies only to the modes Upsert, Update and Sync",
                    onlyIn("updateWhere", "Upsert", "Update", "Sync")),
            new FieldRule("LoadJobSpec", "replace", "applies only to the mode Replace", onlyIn("replace", "Replace")),
            new FieldRule(
                    "LoadJobSpec",
                    "replaceWhere",
                    "applies only to the modes Replace and Sync",
                    onlyIn("replaceWhere", "Replace", "Sync")),
            new FieldRule(
                    "LoadJobSpec",
                    "target.table",
                    "is required, unless the job has tables",
                    has("target").needs(has("target.table").or(has("tables")))),
            new FieldRule(
                    "LoadJobSpec",
                    "tables",
                    "cannot be combined with target.table, source.configMap.key or estimatePartitions",
                    has("tables")
                            .excludes(has("target.table")
                                    .or(has("source.configMap.key"))
                                    .or(has("estimatePartitions")))),
            new FieldRule(
                    "LoadJobSpec",
                    "source.configMap.key",
                    "is required, unless the job has tables",
                    has("source.configMap").needs(has("source.configMap.key").or(has("tables")))),
            new FieldRule(
                    "LoadJobSpec.target",
                    "secretName",
                    "is required, unless host, database and username are set and secretKeys is not",
                    has("secretName")
                            .or(has("host")
                                    .not()
                                    .or(has("database").not())
                                    .or(has("username").not())
                                    .or(has("secretKeys"))
                                    .not())),
            new FieldRule(
                    "LoadJobSpec.source",
                    "",
                    "set exactly one of volume, configMap, http, s3, gcs, azure and sftp",
                    hasOne("volume", "configMap", "http", "s3", "gcs", "azure", "sftp", "plugin")),
            new FieldRule(
                    "LoadJobSpec",
                    "source.plugin",
                    "lasts for one command, so it cannot be combined with follow, schedule or source.archive",
                    has("source.plugin")
                            .excludes(has("follow").or(has("schedule")).or(has("source.archive")))),
            new FieldRule(
                    "LoadJobSpec.source",
                    "",
                    "select and marker need a source that can be listed, which http is not",
                    has("http").excludes(has("select").or(has("marker")))),
            new FieldRule(
                    "LoadJobSpec.source",
                    "archive",
                    "needs a volume, a bucket or SFTP",
                    has("archive").excludes(has("http").or(has("configMap")))),
            new FieldRule(
                    "LoadJobSpec.source",
                    "archive",
                    "cannot be combined with select: Latest, since an older file would then become the latest",
                    has("archive").excludes(isOneOf("select", "Latest"))),
            new FieldRule(
                    "LoadJobSpec.source.archive",
                    "",
                    "set moveTo or delete, not both",
                    has("moveTo").excludes(has("delete"))),
            new FieldRule(
                    "LoadJobSpec.source.archive",
                    "",
                    "set moveTo, delete or failedTo",
                    has("moveTo").or(has("delete")).or(has("failedTo"))),
            new FieldRule(
                    "LoadJobSpec",
                    "onFileError",
                    "must be Skip for source.archive.failedTo to apply",
                    has("source.archive.failedTo").needs(isOneOf("onFileError", "Skip"))),
            new FieldRule(
                    "LoadJobSpec",
                    "follow",
                    "cannot be combined with schedule or estimatePartitions",
                    has("follow").excludes(has("schedule").or(has("estimatePartitions")))),
            new FieldRule(
                    "LoadJobSpec",
                    "parallelism",
                    "applies only to the mode Append, since the result of another depends on the order of the files",
                    above("parallelism", 1)
                            .needs(has("tables").or(has("mode").not()).or(isOneOf("mode", "Append")))),
            new FieldRule(
                    "LoadJobSpec",
                    "parallelism",
                    "cannot be combined with estimatePartitions, which needs all records in one place",
                    above("parallelism", 1).excludes(has("estimatePartitions"))),
            new FieldRule(
                    "LoadJobSpec",
                    "parallelism",
                    "cannot be combined with source.plugin, whose files go to one pod",
                    above("parallelism", 1).excludes(has("source.plugin"))),
            new FieldRule("LoadJobSpec.follow", "latency", "must be at least 1s", atLeast("latency", "1s")),
            new FieldRule(
                    "LoadJobSpec.source.volume",
                    "path",
                    "must be relative and stay inside the volume",
                    contains("path", "^/|(^|/)[.][.](/|$)").not()),
            new FieldRule(
                    "LoadJobSpec.format",
                    "",
                    "the type Fixed needs fields, each with start and length",
                    isOneOf("type", "Fixed").needs(allHave("fields", "start", "length"))),
            new FieldRule(
                    "LoadJobSpec.columns[]",
                    "",
                    "expression cannot be combined with field or format",
                    has("expression").excludes(has("field").or(has("format")))),
            new FieldRule("LoadJobSpec.records", "", "from must not be after through", ordered("from", "through")),
            new FieldRule("LoadJobSpec.sessions", "", "min must not exceed max", ordered("min", "max")),
            new FieldRule("SessionBudgetSpec.defaults", "sleep", "must be at least 1s", LONG_SLEEP));
}
