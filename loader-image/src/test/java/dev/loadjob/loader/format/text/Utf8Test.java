package dev.loadjob.loader.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8Test {
    private static final List<String> PIECES =
            List.of("a", " ", "a run of ASCII", "é", "東京", "😀", "правда".repeat(30));

    @Test
    void stopsWhereOneDecodingOfTheWholeTextDoes() {
        var random = new Random(8);
        var utf8 = new Utf8();
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = text(random);
            if (random.nextBoolean()) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            int end = bytes.length - random.nextInt(Math.min(4, bytes.length));

            ByteBuffer whole = ByteBuffer.wrap(bytes, 0, end);
            UTF_8.newDecoder().decode(whole, CharBuffer.allocate(end), true);

            assertThat(utf8.validEnd(bytes, 0, end)).as("round %d", round).isEqualTo(whole.position());
        }
    }

    private static byte[] text(Random random) {
        var text = new StringBuilder();
        random.ints(1 + random.nextInt(20), 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
        return text.toString().getBytes(UTF_8);
    }
}
