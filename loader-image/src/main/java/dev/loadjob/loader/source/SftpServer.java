package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.record.BlockStream;
import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.sftp.FileAttributes;
import net.schmizz.sshj.sftp.FileMode;
import net.schmizz.sshj.sftp.RemoteFile;
import net.schmizz.sshj.sftp.RemoteResourceFilter;
import net.schmizz.sshj.sftp.RemoteResourceInfo;
import net.schmizz.sshj.sftp.Response.StatusCode;
import net.schmizz.sshj.sftp.SFTPClient;
import net.schmizz.sshj.sftp.SFTPException;
import org.jspecify.annotations.Nullable;

/** The files of an SFTP server, over one connection that is made again when it breaks. A version is a modification time. */
final class SftpServer implements RemoteClient {
    private static final Pattern URL = Pattern.compile("sftp://(?:(?<user>[^/:@]+)@)?"
            + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?/(?<home>~(?:/|$))?(?<path>.*)");
    private static final int ANSWER_MILLIS = 60_000;

    /** Every server takes requests of this size. Together they fit the window that the library grants. */
    private static final int REQUEST = 32 << 10;

    private static final int REQUESTS_AHEAD = 48;

    /** How much is read before the server is asked whether the file is still the same. */
    private static final int BLOCK = 1 << 20;

    private final SftpLogin login;
    private final String url;

    /** What names are below: the server's root, or the folder in which a login starts. */
    private final String root;

    private @Nullable Connection connection;
    private boolean closed;

    private record Connection(SSHClient ssh, SFTPClient sftp) {}

    private interface Operation<T> {
        T send(SFTPClient sftp) throws IOException;
    }

    private SftpServer(SftpLogin login, Origin server, boolean atHome) {
        this.login = login;
        this.url = server + (atHome ? "/~/" : "/");
        this.root = atHome ? "./" : "/";
    }

    static Location open(SourceSpec.Sftp spec, SourceSecret secret) {
        Matcher url = URL.matcher(spec.url());
        int port = !url.matches() ? 0 : url.group("port") == null ? 22 : Integer.parseInt(url.group("port"));
        if (port < 1 || port > 65_535) {
            throw new LoadException(
                    LoadReason.InvalidSpec, "spec.source.sftp.url must look like sftp://host/orders/*.csv.");
        }
        var server = new Origin("sftp", url.group("host").toLowerCase(Locale.ROOT), port);
        String user = url.group("user");
        var login = new SftpLogin(server, user, spec.secretName() == null ? SftpLogin.ofThisUser(user) : secret);
        return new Location(
                new RemoteStore(new SftpServer(login, server, url.group("home") != null)),
                FileNames.normalize(url.group("path")));
    }

    @Override
    public String urlOf(String name) {
        return url + name;
    }

    @Override
    public Entry describe(String name) throws IOException {
        FileAttributes attributes = call(name, sftp -> sftp.stat(root + name));
        if (attributes.getType() != FileMode.Type.REGULAR) {
            throw SourceErrors.missing(urlOf(name), "it is a folder, or not a plain file");
        }
        return entry(name, attributes);
    }

    private Entry entry(String name, FileAttributes attributes) {
        if (!attributes.has(FileAttributes.Flag.SIZE) || !attributes.has(FileAttributes.Flag.ACMODTIME)) {
            throw new LoadException(
                    LoadReason.SourceDenied,
                    "The server gives no size or time of %s, so a change would go unseen: copy the file to another source."
                            .formatted(urlOf(name)));
        }
        long seconds = attributes.getMtime();
        return new Entry(name, attributes.getSize(), String.valueOf(seconds), Instant.ofEpochSecond(seconds));
    }

    @Override
    public Page list(Query query) throws IOException {
        return page(query, new ArrayDeque<>(List.of(FileNames.folderOf(query.prefix()))));
    }

    /** Lists the first of the folders, which stay as they are if that fails. */
    private Page page(Query query, Deque<String> folders) throws IOException {
        String folder = folders.getFirst();
        var entries = new ArrayList<Entry>();
        var below = new ArrayList<String>();
        for (RemoteResourceInfo item : items(folder, query.prefix())) {
            String name = folder + item.getName();
            boolean link = item.getAttributes().getType() == FileMode.Type.SYMLINK;
            if (link && !query.glob().matches(name) && !query.glob().canMatchBelow(name)) {
                continue;
            }
            FileAttributes attributes =
                    link ? call(name, sftp -> sftp.statExistence(root + name)) : item.getAttributes();
            FileMode.Type type = attributes == null ? FileMode.Type.UNKNOWN : attributes.getType();
            if (attributes != null && type == FileMode.Type.REGULAR) {
                entries.add(entry(name, attributes));
            } else if (type == FileMode.Type.DIRECTORY) {
                entries.add(new Entry(name + "/", 0, "", null));
                if (query.glob().canMatchBelow(name) && !(link && query.glob().isRecursive())) {
                    below.add(name + "/");
                }
            }
        }
        folders.removeFirst();
        folders.addAll(below);
        return new Page(entries, folders.isEmpty() ? null : () -> page(query, folders));
    }

    private List<RemoteResourceInfo> items(String folder, String prefix) throws IOException {
        RemoteResourceFilter wanted =
                item -> !item.getName().contains("/") && (folder + item.getName()).startsWith(prefix);
        try {
            return call(folder, sftp -> sftp.ls(root + folder, wanted));
        } catch (LoadException fault) {
            if (fault.reason() == LoadReason.SourceNotFound) {
                return List.of();
            }
            throw fault;
        }
    }

    @Override
    public InputStream read(Entry file, ByteRange range) throws IOException {
        Connection used = connection();
        return new CheckedBlocks(used, call(used, file.name(), sftp -> sftp.open(root + file.name())), file, range);
    }

    @Override
    public void renameOrCopy(Entry file, String name) throws IOException {
        write(file.name(), sftp -> {
            if (name.contains("/")) {
                sftp.mkdirs(root + FileNames.folderOf(name));
            }
            // In this version of the protocol, a rename replaces no file.
            sftp.rename(root + file.name(), root + name);
            return true;
        });
    }

    @Override
    public void delete(Entry file) throws IOException {
        write(file.name(), sftp -> {
            sftp.rm(root + file.name());
            return true;
        });
    }

    @Override
    public String archivingNeeds() {
        return "Archiving needs the right to write to the file's folder and to rename in it, and an archive on the same file system.";
    }

    @Override
    public boolean isFileSystem() {
        return true;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (connection != null) {
            drop(connection);
        }
    }

    private void requireSame(Entry file, FileAttributes now) {
        if (!entry(file.name(), now).stamp().equals(file.stamp())) {
            throw SourceErrors.changed(urlOf(file.name()));
        }
    }

    private <T> T call(String name, Operation<T> request) throws IOException {
        Connection used = connection();
        try {
            return call(used, name, request);
        } finally {
            dropIfClosed(used);
        }
    }

    /** OpenSSH says no more than "Failure" of a full disk, or of a rename to another file system. */
    private void write(String name, Operation<Boolean> request) throws IOException {
        try {
            call(name, request);
        } catch (SFTPException e) {
            if (e.getStatusCode() == StatusCode.FAILURE) {
                throw SourceErrors.denied(urlOf(name), SourceErrors.describe(e));
            }
            throw e;
        }
    }

    private <T> T call(Connection used, String name, Operation<T> request) throws IOException {
        try {
            return request.send(used.sftp());
        } catch (IOException e) {
            StatusCode status = e instanceof SFTPException answer ? answer.getStatusCode() : StatusCode.UNKNOWN;
            switch (status) {
                case NO_SUCH_FILE, NO_SUCH_PATH -> throw SourceErrors.missing(urlOf(name), SourceErrors.describe(e));
                case PERMISSION_DENIED, OP_UNSUPPORTED, WRITE_PROTECT ->
                    throw SourceErrors.denied(urlOf(name), SourceErrors.describe(e));
                case UNKNOWN, NO_CONNECTION, CONNECITON_LOST -> drop(used);
                default -> {}
            }
            throw e;
        }
    }

    private synchronized Connection connection() throws IOException {
        if (connection == null) {
            SSHClient ssh = login.connect();
            try {
                connection = new Connection(ssh, ssh.newSFTPClient());
            } catch (IOException e) {
                ssh.close();
                throw e;
            }
            connection.sftp().getSFTPEngine().setTimeoutMs(ANSWER_MILLIS);
        }
        return connection;
    }

    /** A follower may still ask about a file of a listing that it has let go. */
    private synchronized void dropIfClosed(Connection used) {
        if (closed) {
            drop(used);
        }
    }

    private synchronized void drop(Connection broken) {
        if (broken.equals(connection)) {
            connection = null;
        }
        try {
            broken.ssh().close();
        } catch (IOException alreadyGone) {
            // Nothing is left to let go.
        }
    }

    /** A file can be written in place, so no byte is handed over until it is known to be of the listed version. */
    private final class CheckedBlocks extends BlockStream {
        private final Connection used;
        private final RemoteFile handle;
        private final Entry file;
        private final InputStream requests;
        private final ByteBuffer block;
        private long unread;

        CheckedBlocks(Connection used, RemoteFile handle, Entry file, ByteRange range) {
            this.used = used;
            this.handle = handle;
            this.file = file;
            this.requests = handle.new ReadAheadRemoteFileInputStream(REQUESTS_AHEAD, range.start(), range.length());
            this.unread = range.length();
            this.block = ByteBuffer.allocate((int) Math.min(BLOCK, unread)).limit(0);
        }

        @Override
        public int read(byte[] into, int start, int length) throws IOException {
            if (!block.hasRemaining() && unread > 0) {
                block.clear().limit(0);
                block.limit(call(used, file.name(), sftp -> fill()));
                unread -= block.limit();
            }
            int count = Math.min(length, block.remaining());
            block.get(into, start, count);
            return count == 0 ? -1 : count;
        }

        private int fill() throws IOException {
            int wanted = (int) Math.min(block.capacity(), unread);
            int filled = 0;
            for (int count = 0; count >= 0 && filled < wanted; filled += Math.max(count, 0)) {
                count = requests.read(block.array(), filled, Math.min(REQUEST, wanted - filled));
            }
            requireSame(file, handle.fetchAttributes());
            return filled;
        }

        @Override
        public void close() {
            try {
                if (used.ssh().isConnected()) {
                    handle.close();
                }
            } catch (IOException e) {
                drop(used);
            }
            dropIfClosed(used);
        }
    }
}
