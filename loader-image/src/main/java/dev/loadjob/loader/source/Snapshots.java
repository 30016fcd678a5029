package dev.loadjob.loader.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folders and zips that a source's path stands for. They are chosen once, so that with {@code select: Latest} every
 * table is read from the same one.
 */
final class Snapshots implements Folder {
    private record Candidate(String name, @Nullable SourceFile zip) {}

    /** @param earlier where markers are looked for */
    private record Chosen(String folder, Store earlier, Store store, Selection selection) {
        String pattern(String glob) {
            return Glob.escape(folder) + FileNames.normalize(glob);
        }

        List<SourceFile> find(String glob) {
            return selection.find(earlier, store, Glob.escape(folder), pattern(glob));
        }
    }

    private final Store store;
    private final List<Chosen> snapshots = new ArrayList<>();

    private Snapshots(Store store) {
        this.store = store;
    }

    /** Takes the store over, and closes it. */
    static Folder open(Store store, String path, Selection selection) {
        var opened = new Snapshots(store);
        try {
            opened.choose(path.replaceFirst("/+$", ""), selection);
            return opened;
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private void choose(String path, Selection selection) {
        boolean literal = Glob.isLiteral(path);
        boolean isZip = literal && isZip(path);
        String top = literal && !isZip ? FileNames.asFolder(path) : Glob.folderOf(path);
        // One zip needs no right to list its folder.
        Store earlier = isZip ? store : store.within(top);
        Store listed = isZip || selection.marker() == null ? earlier : store.within(top);

        Set<String> marked = selection.markedFolders(earlier, Glob.folderOf(path), isZip ? path : path + "/");
        List<Candidate> candidates = candidates(path, listed);
        if (candidates.isEmpty()) {
            throw store.notFound(path);
        }
        boolean takesOne = selection.latest() && !literal;
        List<Candidate> ready = candidates.stream()
                .filter(it -> it.zip() != null
                        ? selection.isMarked(it.name(), marked)
                        : !takesOne || selection.marker() == null || marked.contains(it.name() + "/"))
                .toList();
        if (ready.isEmpty()) {
            throw selection.unmarked(path);
        }
        Selection inside = literal ? selection : selection.withoutLatest();
        for (Candidate it : takesOne ? ready.subList(ready.size() - 1, ready.size()) : ready) {
            String folder = FileNames.asFolder(it.name());
            if (it.zip() == null) {
                snapshots.add(new Chosen(folder, earlier, listed.within(folder), inside));
            } else {
                Store members = ZipStore.open((StoredFile) it.zip());
                snapshots.add(new Chosen(folder, members, members, new Selection(inside.latest(), null)));
            }
        }
    }

    private List<Candidate> candidates(String path, Store listed) {
        var found = new ArrayList<Candidate>();
        boolean literal = Glob.isLiteral(path);
        if (path.isEmpty()) {
            return List.of(new Candidate("", null));
        }
        if (!isZip(path)) {
            listed.folders(path).forEach(name -> found.add(new Candidate(name, null)));
        }
        // A folder with exactly that name comes before a pattern's meaning.
        if (found.stream().noneMatch(folder -> folder.name().equals(path))) {
            for (SourceFile file : (literal ? store : listed).find(path)) {
                if (literal || isZip(file.name())) {
                    found.add(new Candidate(file.name(), file));
                }
            }
        }
        found.sort(Comparator.comparing(Candidate::name, NameOrder::compare));
        return found;
    }

    private static boolean isZip(String name) {
        return Compression.ofName(name) == Compression.ZIP;
    }

    @Override
    public List<SourceFile> files(String glob) {
        Chosen last = snapshots.get(snapshots.size() - 1);
        List<SourceFile> files = snapshots.size() == 1
                ? last.find(glob)
                : snapshots.stream().flatMap(it -> it.find(glob).stream()).toList();
        if (files.isEmpty()) {
            throw last.selection().notFound(last.store(), last.pattern(glob));
        }
        return files;
    }

    @Override
    public void close() {
        try (store) {
            snapshots.stream()
                    .map(Chosen::store)
                    .filter(ZipStore.class::isInstance)
                    .forEach(Store::close);
        }
    }
}
