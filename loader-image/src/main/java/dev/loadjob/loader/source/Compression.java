package dev.loadjob.loader.source;

import java.util.HexFormat;
import java.util.Locale;

/** How a file is packed. Its name tells, or else its first bytes, since a download's URL often has no suffix. */
enum Compression {
    NONE("", ""),
    GZIP("1f8b08", ".gz"),
    ZSTD("28b52ffd", ".zst"),
    BZIP2("425a683.31415926", ".bz2"),
    XZ("fd377a585a00", ".xz"),
    ZIP("504b0304", ".zip");

    static final int SIGNATURE_LENGTH = 8;

    /** In hexadecimal, where a dot stands for any digit. */
    private final String signature;

    private final String suffix;

    Compression(String signature, String suffix) {
        this.signature = signature;
        this.suffix = suffix;
    }

    static Compression of(String name, byte[] firstBytes) {
        String start = HexFormat.of().formatHex(firstBytes);
        Compression signed = NONE;
        for (Compression compression : values()) {
            if (!compression.withoutSuffix(name).equals(name)) {
                return compression;
            }
            if (start.matches(compression.signature + ".*")) {
                signed = compression;
            }
        }
        return signed;
    }

    String withoutSuffix(String name) {
        int stem = name.length() - suffix.length();
        return name.regionMatches(true, stem, suffix, 0, suffix.length()) ? name.substring(0, stem) : name;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
