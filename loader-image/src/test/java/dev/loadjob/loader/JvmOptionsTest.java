package dev.loadjob.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    private static final Pattern NAMED_METHOD = Pattern.compile("CompileCommand=\\w+,([\\w.]+)::([\\w*]+)");

    /** The JVM passes over a name that it does not find, so a rename would cost speed unnoticed. */
    @Test
    void nameOnlyMethodsThatExist() throws Exception {
        String options = Files.readString(Path.of("src/dist/jvm.options"));
        List<MatchResult> commands = NAMED_METHOD.matcher(options).results().toList();

        assertThat(commands).isNotEmpty();
        for (MatchResult command : commands) {
            assertThat(Class.forName(command.group(1)).getDeclaredMethods())
                    .as(command.group())
                    .extracting(Method::getName)
                    .anyMatch(name -> name.matches(command.group(2).replace("*", ".*")));
        }
    }
}
