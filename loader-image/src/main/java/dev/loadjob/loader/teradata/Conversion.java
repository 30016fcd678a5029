package dev.loadjob.loader.teradata;

import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Yaml;
import java.util.List;

/**
 * A script as a LoadJob. One that its utility would refuse, or that no job could follow without changing a value, is a
 * {@link LoadException} that names the line.
 *
 * @param notes each with its line: what the job leaves out or does differently
 */
public record Conversion(String yaml, List<String> notes) {
    public static Conversion ofFastLoad(String script) {
        var draft = new JobDraft();
        var fastLoad = new FastLoadScript(draft);
        Script.statementsOf(script, Script.Dialect.FASTLOAD).forEach(fastLoad::apply);
        return new Conversion(Yaml.writeJob(fastLoad.finish()), draft.notes().inOrder());
    }

    public static Conversion ofTPump(String script) {
        var draft = new JobDraft();
        var tpump = new TPumpScript(draft);
        Script.statementsOf(script, Script.Dialect.TPUMP).forEach(tpump::apply);
        return new Conversion(Yaml.writeJob(tpump.finish()), draft.notes().inOrder());
    }
}
