package dev.loadjob.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.loadjob.bench.Chart.Bar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest results of each case, kept on disk so that a full run can be made in pieces. */
final class ResultStore {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path folder;

    record Entry(String times, String goals, @Nullable Bar bar) {}

    ResultStore(Path folder) {
        this.folder = folder;
    }

    Entry save(Case work, List<Result> results, boolean fullSize) throws IOException {
        Bar bar = null;
        if (results.size() > 1) {
            Result peer = results.get(1);
            bar = new Bar(work.name(), peer.contender().name(), results.get(0).rowsPerSecond() / peer.rowsPerSecond());
        }
        var entry = new Entry(Markdown.times(work, results), Markdown.goals(work, results, fullSize), bar);
        Files.createDirectories(folder);
        JSON.writeValue(fileOf(work).toFile(), entry);
        return entry;
    }

    /** The entries of those cases that have one. */
    List<Entry> read(List<Case> cases) throws IOException {
        var entries = new ArrayList<Entry>();
        for (Case work : cases) {
            if (Files.exists(fileOf(work))) {
                entries.add(JSON.readValue(fileOf(work).toFile(), Entry.class));
            }
        }
        return entries;
    }

    void forget(Case work) throws IOException {
        Files.deleteIfExists(fileOf(work));
    }

    private Path fileOf(Case work) {
        return folder.resolve(work.name().replace('/', '.') + ".json");
    }
}
