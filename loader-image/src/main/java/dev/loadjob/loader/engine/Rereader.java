package dev.loadjob.loader.engine;

import dev.loadjob.loader.executor.PackEncoder;
import dev.loadjob.loader.executor.WritePath;
import dev.loadjob.loader.exits.ExitChain;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.write.Handover;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads files beside the load itself, through exits of its own, and hands over their records encoded. */
final class Rereader {
    private static final int RECORDS_PER_PACK = 10_000;
    private static final int BYTES_PER_PACK = 1 << 20;

    /**
     * Some of a pack's records.
     *
     * @param recordsBefore how many of the file's records come before the pack
     */
    record Range(WritePath path, Pack pack, int from, int to, long recordsBefore) {}

    private final FileOpener opener;
    private final Session session;
    private final ExitChain chain;
    private final Pack pack;
    private @Nullable WritePath writePath;

    Rereader(FileOpener opener, Session session, ExitChain chain) {
        this.opener = opener;
        this.session = session;
        this.chain = chain;
        this.pack = new Pack(opener.plan().format());
    }

    /** Shows a handover all the records of a table, and lets it act on them. */
    static void preview(Handover handover, FileOpener opener, TableInput input, RunContext context) {
        Session session = context.session();
        context.collector().doing("Reading the keys first, to free the unique values of the rows to be pruned.");
        try (ExitChain chain = input.freshExits().get()) {
            var reader = new Rereader(opener, session, chain);
            for (SourceFile file : input.files()) {
                reader.read(
                        file,
                        Long.MAX_VALUE,
                        context.journal().run().number(),
                        range -> handover.preview(session, range.pack(), range.from(), range.to()));
            }
        }
        handover.free(session);
    }

    /** Reads so many of the file's first records, as the run of this number would. */
    void read(SourceFile file, long records, long run, Consumer<Range> consumer) {
        try (FileCursor cursor = opener.open(file)) {
            WritePath path = pathFor(cursor.mapping());
            cursor.passOverUnwanted(pack.batch());
            while (!cursor.isAtEnd() && cursor.records() < records) {
                long before = cursor.records();
                cursor.next(pack.batch(), (int) Math.min(RECORDS_PER_PACK, records - before), BYTES_PER_PACK);
                if (!chain.isIdle()) {
                    chain.apply(
                            pack.batch(),
                            file.name(),
                            cursor.fields(),
                            0,
                            pack.batch().size());
                }
                var encoder = new PackEncoder(pack, path, record -> file.name(), run, BYTES_PER_PACK);
                while (!encoder.isLast()) {
                    encoder.advance(session);
                    consumer.accept(new Range(path, pack, encoder.start(), encoder.end(), before));
                }
            }
        }
    }

    private WritePath pathFor(Mapping mapping) {
        if (writePath == null || !writePath.mapping().equals(mapping)) {
            writePath = WritePath.of(opener.plan(), opener.plan().table(), mapping);
        }
        return writePath;
    }
}
