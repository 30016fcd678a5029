package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.Validator.Strength;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one file at a URL. */
final class HttpFile implements StoredFile, AutoCloseable {
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18}|\\*)");

    private final HttpEndpoint endpoint;
    private final long size;
    private final Validator validator;
    private final String variant;
    private final VerifiedFiles verified = new VerifiedFiles();
    private final @Nullable Instant modified;
    private final boolean takesRanges;

    /** The GET that told the size serves the first read too: a signed URL allows no HEAD, and an export is dear. */
    private final AtomicReference<@Nullable HttpURLConnection> firstResponse;

    HttpFile(HttpEndpoint endpoint) {
        HttpURLConnection response = Retry.of(endpoint.name(), () -> endpoint.get(null));
        this.endpoint = endpoint;
        this.size = isChunked(response) ? -1 : response.getContentLengthLong();
        this.validator = Validator.of(response);
        this.variant = endpoint.variantOf(response);
        this.modified = response.getLastModified() == 0 ? null : Instant.ofEpochMilli(response.getLastModified());
        this.takesRanges = "bytes".equals(response.getHeaderField("Accept-Ranges"));
        this.firstResponse = new AtomicReference<>(response);
    }

    @Override
    public String name() {
        return endpoint.name();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public @Nullable String stamp() {
        return validator.strength() == Strength.WEAK ? null : size + " " + validator.value() + variant;
    }

    @Override
    public @Nullable Instant modified() {
        return modified;
    }

    @Override
    public boolean isUnchanged() {
        return SourceErrors.unlessNotFound(
                () -> {
                    try (var now = new HttpFile(endpoint)) {
                        return now.size == size && Objects.equals(now.validator.value(), validator.value());
                    }
                },
                false);
    }

    @Override
    public boolean isSeekable() {
        return takesRanges && size >= 0 && validator.strength() == Strength.STRONG;
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public VerifiedFiles verified() {
        return verified;
    }

    @Override
    public Bytes bytes() {
        return Download.of(this, validator.strength() == Strength.STRONG, this::request);
    }

    private InputStream request(ByteRange range) throws IOException {
        long offset = range.start();
        HttpURLConnection first = offset == 0 ? firstResponse.getAndSet(null) : null;
        HttpURLConnection response = first != null ? first : endpoint.get(range.header());
        try {
            long start = startOf(response);
            requireVisibleEnd(response);
            if (start > offset) {
                throw new IOException("the server sent another range than was asked for");
            }
            var body =
                    new ResponseBody(response.getInputStream(), response.getContentLengthLong(), response::disconnect);
            body.skipNBytes(offset - start);
            return body;
        } catch (IOException | RuntimeException e) {
            response.disconnect();
            throw e;
        }
    }

    /** Where in the file a response starts, provided that it is of the version that was listed. */
    private long startOf(HttpURLConnection response) throws IOException {
        long start = 0;
        long total = isChunked(response) ? -1 : response.getContentLengthLong();
        if (response.getResponseCode() != 200) {
            Matcher range = CONTENT_RANGE.matcher(String.valueOf(response.getHeaderField("Content-Range")));
            if (!range.matches()) {
                throw SourceErrors.changed(name());
            }
            start = Long.parseLong(range.group(1));
            total = range.group(2).equals("*") ? -1 : Long.parseLong(range.group(2));
        }
        if (!Objects.equals(Validator.of(response).value(), validator.value())
                || (size >= 0 && total >= 0 && total != size)) {
            throw SourceErrors.changed(name());
        }
        return start;
    }

    /** A body that ends when the connection does can't be told from a cut one, unless it is an archive. */
    private void requireVisibleEnd(HttpURLConnection response) {
        if (size < 0
                && response.getContentLengthLong() < 0
                && !isChunked(response)
                && Compression.ofName(name()) == Compression.NONE) {
            throw new LoadException(
                    LoadReason.SourceCorrupt,
                    name() + " comes with neither a length nor chunks, so a cut download would look whole:"
                            + " have the server send Content-Length, or serve the file compressed.");
        }
    }

    private static boolean isChunked(HttpURLConnection response) {
        return "chunked".equalsIgnoreCase(response.getHeaderField("Transfer-Encoding"));
    }

    @Override
    public void close() {
        HttpURLConnection unused = firstResponse.getAndSet(null);
        if (unused != null) {
            unused.disconnect();
        }
    }
}
