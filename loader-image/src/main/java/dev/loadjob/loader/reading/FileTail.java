package dev.loadjob.loader.reading;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordReader;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.VolumeFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The end of an open file, at which a writer may still be at work. */
record FileTail(SourceFile file, Content content, RecordReader reader) {
    /** Once the reader has ended. Only lines of text can be read up to where a writer has come. */
    FileEnd judge() {
        if (!mayGrow()) {
            return FileEnd.WHOLE;
        }
        Optional<RecordReader.Rest> rest = rest();
        if (file.isUnchanged()) {
            return rest.filter(it -> it.bytes() > 0).isPresent() ? FileEnd.UNFINISHED : FileEnd.WHOLE;
        }
        if (rest.isEmpty()) {
            throw new LoadException(LoadReason.SourceChanged, file.name() + " is still being written.");
        }
        return FileEnd.CHANGED;
    }

    /** The place where the reader has ended, if it is worth going on from there in a later version. */
    Optional<Bookmark> bookmark(int mostGuarded, FilePosition at, long numbered, long passedOver) {
        boolean worthIt = mayGrow() && file.size() >= Bookmark.SMALLEST_FILE && !reader.endsWithoutLineEnd();
        RecordReader.Rest rest = worthIt ? rest().orElse(null) : null;
        if (rest == null || !rest.canJump()) {
            return Optional.empty();
        }
        long offset = file.size() - rest.bytes();
        int guarded = (int) Math.min(offset, mostGuarded);
        try {
            return Bookmark.checksum(Bookmark.from(content, offset - guarded), guarded)
                    .map(checksum -> new Bookmark(
                            offset,
                            rest.line(),
                            guarded,
                            checksum,
                            reader.header(),
                            at.position(),
                            at.filled(),
                            numbered,
                            passedOver));
        } catch (IOException | LoadException rotatedMeanwhile) {
            return Optional.empty();
        }
    }

    /** Has the reader go on at a bookmark, unless the file differs there. */
    boolean jumpTo(Bookmark bookmark) throws IOException {
        Optional<InputStream> bytes = rest().isEmpty() ? Optional.empty() : bookmark.rest(content);
        bytes.ifPresent(stored -> reader.jump(stored, bookmark.line()));
        return bytes.isPresent();
    }

    private Optional<RecordReader.Rest> rest() {
        return content.isCompressed() ? Optional.empty() : reader.rest();
    }

    private boolean mayGrow() {
        return file instanceof VolumeFile it && it.mayGrow();
    }
}
