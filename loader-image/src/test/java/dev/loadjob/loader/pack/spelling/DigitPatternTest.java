package dev.loadjob.loader.pack.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.pack.value.Bytes;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DigitPatternTest {
    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
            yyyyMMddHHmmss,              true
            ddMMyy,                      true
            yyyy_MM_dd HH,               true
            HH:mm MM/dd/yyyy,            true
            yyyy-MM-dd'T'HH.mm.ss.SSSSS, true
            HHmmssSSS,                   false
            """)
    void readsWhatTheFormatterReads(String pattern, boolean withDate) {
        DigitPattern digits = DigitPattern.of(pattern, withDate);
        // An empty optional section leaves the values to the formatter.
        Normalizer formatter =
                withDate ? PatternNormalizer.ofDates(pattern + "[]") : PatternNormalizer.ofTimes(pattern + "[]");
        var random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            var time = LocalDateTime.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000), ZoneOffset.UTC);
            byte[] value = DateTimeFormatter.ofPattern(pattern).format(time).getBytes(UTF_8);
            for (int slips = random.nextInt(3); slips > 0; slips--) {
                value[random.nextInt(value.length)] = (byte) "0000012346:-x".charAt(random.nextInt(13));
            }
            var read = new Bytes();
            var expected = new Bytes();

            digits.putAsIso(value, 0, value.length, read);
            formatter.respell(value, 0, value.length, expected);

            assertThat(text(read)).as(new String(value, UTF_8)).isEqualTo(text(expected));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "d.M.yyyy",
                "dd-MMM-yy",
                "yy-yy-MM-dd",
                "yyyyMMdd[HH]",
                "yyyyMMdd SSS",
                "yyyyMMdd'H'",
                "yyyyMMdd'T''T'"
            })
    void standsAsideForOtherPatterns(String pattern) {
        assertThat(DigitPattern.of(pattern, true)).isNull();
    }

    private static String text(Bytes bytes) {
        return new String(bytes.array(), 0, bytes.length(), UTF_8);
    }
}
