package dev.loadjob.bench;

import dev.loadjob.loader.exit.Answer;
import dev.loadjob.loader.exit.Exit;
import dev.loadjob.loader.exit.ExitProvider;
import java.util.Map;

/** An exit that lets every record pass, to show what the chain itself costs. */
public final class PassThrough implements ExitProvider {
    @Override
    public String name() {
        return "pass-through";
    }

    @Override
    public Exit create(Map<String, String> config) {
        return record -> Answer.CONTINUE;
    }
}
