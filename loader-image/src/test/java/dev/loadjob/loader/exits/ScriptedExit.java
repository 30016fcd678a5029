package dev.loadjob.loader.exits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.exit.Answer;
import dev.loadjob.loader.exit.Exit;
import dev.loadjob.loader.exit.ExitProvider;
import dev.loadjob.loader.exit.ExitRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Signs each record and the output with its {@code label}, and gives the record with id {@code at} its {@code answer}. */
public final class ScriptedExit implements ExitProvider {
    /** A folder with a jar that offers this exit. */
    static String install(Path folder) throws IOException {
        try (var jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("scripted.jar")))) {
            jar.putNextEntry(new ZipEntry("META-INF/services/" + ExitProvider.class.getName()));
            jar.write(ScriptedExit.class.getName().getBytes(UTF_8));
        }
        return folder.toString();
    }

    @Override
    public String name() {
        return "scripted";
    }

    @Override
    public Exit create(Map<String, String> config) {
        return record -> {
            record.set("a", record.get("a") + config.get("label"));
            if (!record.get("id").equals(config.get("at"))) {
                return Answer.CONTINUE;
            }
            record.output("seen by " + config.get("label"));
            return answer(config, record);
        };
    }

    private static Answer answer(Map<String, String> config, ExitRecord record) throws IOException {
        return switch (config.get("answer")) {
            case "drop" -> Answer.DROP;
            case "reject" -> Answer.reject("not wanted on line " + record.line());
            case "throw" -> throw new IOException("broken");
            case "crash" -> crashOnce(Path.of(config.get("marker")));
            default -> Answer.CONTINUE;
        };
    }

    private static Answer crashOnce(Path marker) throws IOException {
        if (Files.deleteIfExists(marker)) {
            Runtime.getRuntime().halt(137);
        }
        return Answer.CONTINUE;
    }
}
