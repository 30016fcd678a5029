package dev.loadjob.loader.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Yaml;
import dev.loadjob.loader.source.GivenFiles;
import dev.loadjob.loader.source.SourceAccess;
import dev.loadjob.protocol.Json;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The arguments of {@code load}: files and globs, URLs of one kind of store, or a pipe. */
record FileArguments(List<String> arguments) {
    private static final String LOCAL = "volume";
    private static final Pattern URL = Pattern.compile("(?s)([a-z][a-z0-9]*)://.*");

    FileArguments {
        boolean mixed = arguments.stream().map(FileArguments::kindOf).distinct().count() > 1;
        if (mixed || (arguments.size() > 1 && arguments.stream().anyMatch(FileArguments::isPipe))) {
            throw invalid("One load takes local files, or URLs of one kind, or one pipe: load each by itself.");
        }
    }

    boolean isPipe() {
        return isPipe(arguments.get(0));
    }

    /** Also a FIFO, such as the shell's {@code <(command)}. */
    private static boolean isPipe(String argument) {
        var file = new File(argument);
        return argument.equals("-")
                || argument.equals("/dev/stdin")
                || (file.exists() && !file.isFile() && !file.isDirectory());
    }

    InputStream openPipe(Terminal terminal) {
        try {
            return arguments.get(0).equals("-") ? terminal.in() : new FileInputStream(arguments.get(0));
        } catch (IOException e) {
            throw Commands.unusable(arguments.get(0), e);
        }
    }

    /** The source of the first argument, which stands in the spec for them all. */
    ObjectNode source() {
        String first = arguments.get(0);
        ObjectNode source = Yaml.MAPPER.createObjectNode();
        return isLocal()
                ? volume(isPipe() ? "stdin" : GivenFiles.absolutePattern(first).substring(1))
                : source.set(kindOf(first), source.objectNode().put("url", first));
    }

    /** A source that names all the arguments, as a manifest must. Its path is from the root. */
    ObjectNode sourceUnder(Path root) {
        if (isPipe() || (!isLocal() && arguments.size() > 1)) {
            throw invalid("A manifest can't name a pipe or several URLs: give --print one file or glob.");
        }
        if (!isLocal()) {
            return source();
        }
        List<Path> paths = localPaths().map(root::relativize).toList();
        if (paths.stream().map(path -> path.resolveSibling("")).distinct().count() > 1) {
            throw invalid("A manifest can't list files of several folders: give --print a glob, in quotes.");
        }
        String names = paths.stream()
                .map(path -> path.getFileName().toString().replaceAll("[,{}]", "\\\\$0"))
                .collect(joining(",", "{", "}"));
        return volume((paths.size() == 1 ? paths.get(0) : paths.get(0).resolveSibling(names)).toString());
    }

    /** The files that {@link #sourceUnder} lists in a pattern. */
    Stream<Path> listed() {
        return arguments.size() == 1
                ? Stream.empty()
                : localPaths().filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS));
    }

    /** The working folder if it holds all the files, and else the file system's root. */
    Path root() {
        Path here = Path.of("").toAbsolutePath();
        return !isLocal() || localPaths().allMatch(path -> path.startsWith(here)) ? here : Path.of("/");
    }

    GivenFiles files(SourceSpec first, SourceAccess access) {
        return isLocal()
                ? GivenFiles.local(arguments)
                : GivenFiles.remote(
                        arguments.stream().map(url -> withUrl(first, url)).toList(), access);
    }

    boolean isLocal() {
        return kindOf(arguments.get(0)).equals(LOCAL);
    }

    private Stream<Path> localPaths() {
        return arguments.stream().map(GivenFiles::absolutePattern).map(Path::of);
    }

    private static SourceSpec withUrl(SourceSpec source, String url) {
        ObjectNode tree = Json.tree(source);
        tree.withObjectProperty(kindOf(url)).put("url", url);
        return Json.read(tree.toString(), SourceSpec.class);
    }

    private static ObjectNode volume(String path) {
        ObjectNode source = Yaml.MAPPER.createObjectNode();
        source.putObject(LOCAL).put("claimName", "files").put("path", path);
        return source;
    }

    /** The field of {@code spec.source} that takes it. */
    private static String kindOf(String argument) {
        Matcher url = URL.matcher(argument);
        if (!url.matches()) {
            return LOCAL;
        }
        return switch (url.group(1)) {
            case "http", "https" -> "http";
            case "s3", "sftp" -> url.group(1);
            case "gs" -> "gcs";
            case "az" -> "azure";
            default ->
                throw invalid("A URL must start with https://, http://, s3://, gs://, az:// or sftp://, and not with "
                        + url.group(1) + "://.");
        };
    }

    private static LoadException invalid(String message) {
        return new LoadException(LoadReason.InvalidSpec, message);
    }
}
