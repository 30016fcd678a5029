package dev.loadjob.loader.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loadjob.loader.source.RemoteClient.Entry;
import dev.loadjob.loader.source.WritableStore.Move;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** An upload can't be timed to fall between two requests to a real server, so this one keeps its files in a map. */
class RemoteArchiveTest {
    final Server server = new Server();
    final RemoteArchive archive = new RemoteArchive(server);
    final Entry loaded = server.upload("in/a.csv", "old");

    @Test
    void aFileThatIsReplacedJustBeforeItsMoveIsPutBack() {
        server.beforeRenames.add(() -> server.upload("in/a.csv", "longer"));

        assertThat(archive.move(loaded, "done/a.csv")).isEqualTo(Move.CHANGED);
        assertThat(server.contents).isEqualTo(Map.of("in/a.csv", "longer"));
    }

    @Test
    void aFileThatIsReplacedByOneOfItsSizeIsNotDeleted() {
        server.beforeRenames.add(() -> server.upload("in/a.csv", "new"));

        assertThat(archive.delete(loaded)).isFalse();
        assertThat(server.contents).isEqualTo(Map.of("in/a.csv", "new"));
    }

    @Test
    void aFileThatCannotBePutBackIsNamed() {
        server.beforeRenames.add(() -> server.upload("in/a.csv", "second"));
        server.beforeRenames.add(() -> server.upload("in/a.csv", "third"));

        assertThatThrownBy(() -> archive.move(loaded, "done/a.csv")).hasMessageContaining("is now done/a.csv");
        assertThat(server.contents).isEqualTo(Map.of("in/a.csv", "third", "done/a.csv", "second"));
    }

    @Test
    void aServerThatRenamesByCopyingIsArchivedToo() {
        server.copies = true;

        assertThat(archive.delete(loaded)).isTrue();
        assertThat(archive.move(server.upload("in/b.csv", "b"), "done/b.csv")).isEqualTo(Move.DONE);
        assertThat(server.contents).isEqualTo(Map.of("done/b.csv", "b"));
    }

    static final class Server implements RemoteClient {
        final Map<String, String> contents = new HashMap<>();
        final Map<String, Integer> times = new HashMap<>();
        final Queue<Runnable> beforeRenames = new ArrayDeque<>();
        boolean copies;
        int clock;

        Entry upload(String name, String content) {
            contents.put(name, content);
            times.put(name, ++clock);
            return describe(name);
        }

        @Override
        public Entry describe(String name) {
            if (!contents.containsKey(name)) {
                throw SourceErrors.missing(name, "No such file");
            }
            return new Entry(name, contents.get(name).length(), times.get(name).toString(), null);
        }

        @Override
        public void renameOrCopy(Entry file, String name) {
            if (!beforeRenames.isEmpty()) {
                beforeRenames.remove().run();
            }
            if (contents.containsKey(name)) {
                throw SourceErrors.denied(name, "Failure");
            }
            contents.put(name, contents.remove(file.name()));
            times.put(name, copies ? ++clock : times.get(file.name()));
        }

        @Override
        public void delete(Entry file) {
            contents.remove(file.name());
        }

        @Override
        public boolean isFileSystem() {
            return true;
        }

        @Override
        public String urlOf(String name) {
            return name;
        }

        @Override
        public String archivingNeeds() {
            return "";
        }

        @Override
        public Page list(Query query) {
            throw new UnsupportedOperationException();
        }

        @Override
        public InputStream read(Entry file, ByteRange range) {
            throw new UnsupportedOperationException();
        }
    }
}
