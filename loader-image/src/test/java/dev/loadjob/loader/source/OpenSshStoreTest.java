package dev.loadjob.loader.source;

import static dev.loadjob.api.LoadReason.ArchiveFailed;
import static dev.loadjob.api.LoadReason.InvalidSecret;
import static dev.loadjob.api.LoadReason.SourceChanged;
import static dev.loadjob.api.LoadReason.SourceDenied;
import static dev.loadjob.loader.source.Reading.assertFault;
import static dev.loadjob.loader.source.Reading.names;
import static dev.loadjob.loader.source.Reading.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.testing.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server has an account of its own, which the machine doesn't. */
@Tools.Needed
class OpenSshStoreTest extends StoreContract {
    private static final int UID = 54_321;

    Path folder;
    Path home;
    Tools.Server server;
    Instant clock = Instant.parse("2020-01-01T00:00:00Z");

    @Override
    int start(Path folder) throws Exception {
        this.folder = folder;
        this.home = folder.resolve("home");
        int port = Tools.freePort();
        Tools.run(folder, """
                chmod 755 . && mkdir etc home && chown %1$d home
                { grep '^sshd:\\|^root:' /etc/passwd; echo "partner:x:%1$d:%1$d::$PWD/home:/bin/sh"; } >etc/passwd
                echo "partner:$(openssl passwd -6 s3cret):1::::::" >etc/shadow
                for type in ed25519 ecdsa rsa; do ssh-keygen -q -t $type -N '' -f host_$type; done
                ssh-keygen -q -t ed25519 -N '' -f stranger
                ssh-keygen -q -t ed25519 -N '' -f id_ed25519
                ssh-keygen -q -t ecdsa -a 1 -N phrase -f id_ecdsa
                ssh-keygen -q -t rsa -b 2048 -m PEM -N '' -f id_rsa
                cat id_*.pub >authorized_keys && chmod 644 authorized_keys
                """.formatted(UID));
        Files.writeString(folder.resolve("sshd_config"), """
                ListenAddress 127.0.0.1:%1$d
                HostKey %2$s/host_ed25519
                HostKey %2$s/host_ecdsa
                HostKey %2$s/host_rsa
                AuthorizedKeysFile %2$s/authorized_keys
                StrictModes no
                AllowUsers partner
                DisableForwarding yes
                Subsystem sftp internal-sftp
                ForceCommand internal-sftp
                """.formatted(port, folder));
        server = Tools.startWithOwnEtc(folder, port, "mkdir /run/sshd; exec /usr/sbin/sshd -D -e -f $PWD/sshd_config");
        return port;
    }

    @Override
    void stop() {
        server.close();
    }

    /** In place, as an upload writes it, and a second later than the last. */
    @Override
    void put(String name, byte[] bytes) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
        clock = clock.plusSeconds(1);
        Files.setLastModifiedTime(file, FileTime.from(clock));
        for (Path step = file; !step.equals(home); step = step.getParent()) {
            Files.setAttribute(step, "unix:uid", UID);
        }
    }

    @Override
    String source(String path) {
        return "'sftp': {'url': 'sftp://partner@127.0.0.1:%d/~/%s', 'secretName': 'login'}"
                .formatted(relay.port(), path);
    }

    @Override
    Map<String, String> secret() {
        return Map.of("ssh-privatekey", read("id_ed25519"), "known_hosts", pinned("host_ed25519"));
    }

    @Override
    Map<String, String> wrongSecret() {
        return Map.of("ssh-privatekey", read("stranger"), "password", "hunter2", "known_hosts", pinned("host_ed25519"));
    }

    @ParameterizedTest
    @CsvSource({"host_rsa, id_ecdsa", "host_ecdsa, id_rsa", "host_ed25519,"})
    void anyPinnedHostKeyServesAndSoDoesAnyKeyOrAPassword(String hostKey, String userKey) throws Exception {
        putNamed("login/a.csv");
        var secret = new HashMap<>(Map.of("known_hosts", pinned(hostKey)));
        secret.putAll(
                userKey == null
                        ? Map.of("password", "s3cret")
                        : Map.of("ssh-privatekey", read(userKey), "passphrase", "phrase"));
        assertThat(text(openWith(secret))).isEqualTo("login/a.csv");
    }

    @Test
    void aServerThatIsNotPinnedGetsNoCredentials() throws Exception {
        long logins = read("server.log")
                .lines()
                .filter(line -> line.matches("(Accepted|Failed).*"))
                .count();

        assertFault(SourceDenied, () -> openWith(Map.of("password", "s3cret", "known_hosts", pinned("stranger"))))
                .contains("host key");
        assertFault(
                        InvalidSecret,
                        () -> openWith(Map.of("password", "s3cret", "known_hosts", "other " + read("host_rsa.pub"))))
                .contains("ssh-keyscan -p " + relay.port());
        assertFault(InvalidSecret, () -> openWith(Map.of("password", "s3cret"))).contains("known_hosts");

        assertThat(read("server.log").lines().filter(line -> line.matches("(Accepted|Failed).*")))
                .hasSize((int) logins);
    }

    @Test
    void aKeyThatCannotBeReadIsTheSecretsFault() {
        for (String key : List.of("nonsense", read("id_ecdsa"))) {
            assertFault(InvalidSecret, () -> openWith(Map.of("ssh-privatekey", key, "known_hosts", pinned("host_rsa"))))
                    .contains("passphrase");
        }
    }

    @Test
    void aFileThatIsOverwrittenWhileItIsReadGivesNoByteOfTheNewVersion() throws Exception {
        put("overwritten/a.csv", "a".repeat(6 << 20).getBytes(UTF_8));
        try (Source source = open("overwritten/a.csv");
                InputStream bytes = ((StoredFile) source.files().get(0)).bytes().from(0)) {
            assertThat(bytes.read()).isEqualTo('a');

            put("overwritten/a.csv", "b".repeat(6 << 20).getBytes(UTF_8));

            var seen = new ByteArrayOutputStream();
            assertFault(SourceChanged, () -> bytes.transferTo(seen));
            assertThat(seen.toString(UTF_8)).doesNotContain("b");
        }
    }

    @Test
    void linksAreFollowedAndAPathMayStartAtTheRoot() throws Exception {
        putNamed("links/real/a.csv");
        Tools.run(home.resolve("links"), "ln -s real/a.csv latest.csv; ln -s gone broken.csv; ln -s . loop");

        assertThat(names(open("links/**"))).containsExactlyInAnyOrder("links/latest.csv", "links/real/a.csv");
        SourceSpec absolute = FolderTest.spec(source("links/latest.csv").replace("/~", home.toString()));
        assertThat(text(Sources.open(absolute, access()))).isEqualTo("links/real/a.csv");
    }

    @Test
    void aLackOfRightsIsNamedAndAClosedFolderBesideThePatternIsNone() throws Exception {
        putNamed("rights/a.csv", "rights/closed/b.csv");
        Tools.run(home, "chmod 0 rights/closed; chmod 555 rights");

        assertThat(names(open("rights/*.csv"))).containsExactly("rights/a.csv");
        assertFault(SourceDenied, () -> open("rights/**")).contains("rights/closed");
        assertFault(ArchiveFailed, () -> archive("rights/*.csv", "'delete': true", () -> null))
                .contains("right to write");
    }

    @Test
    void aFileIsNotLoadedUntilItHasRestedForFiveSeconds(@TempDir Path work) throws Exception {
        try (var database = TestDatabase.create()) {
            put("young/a.csv", "id\n1\n".getBytes(UTF_8));
            Instant written = Instant.now().truncatedTo(ChronoUnit.SECONDS).minusSeconds(3);
            Files.setLastModifiedTime(home.resolve("young/a.csv"), FileTime.from(written));

            assertThat(run(work, database, source("young/a.csv")).at("/rows/inserted"))
                    .isEqualTo("1");
            assertThat(Instant.now()).isAfter(written.plusSeconds(5));
        }
    }

    @Test
    void loadTakesUrlsWithTheUsersKeys(@TempDir Path work) throws Exception {
        var here = new Workspace(work, "");
        here.write(".ssh/id_ed25519", read("id_ed25519"));
        here.write(".ssh/known_hosts", pinned("host_ed25519"));
        assertLoadTakesUrls(here, Map.of(), "sftp://partner@127.0.0.1:" + relay.port() + "/~/");
    }

    private Source openWith(Map<String, String> secret) {
        return Sources.open(spec("login/a.csv", ""), new SourceAccess(Path.of(""), Map.of(), secret));
    }

    private String pinned(String key) {
        return "# as ssh-keyscan prints it\n[127.0.0.1]:%d %s".formatted(relay.port(), read(key + ".pub"));
    }

    private String read(String name) {
        try {
            return Files.readString(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
