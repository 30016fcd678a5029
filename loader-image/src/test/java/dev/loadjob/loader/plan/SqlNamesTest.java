package dev.loadjob.loader.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqlNamesTest {
    @Test
    void namesAreReadAsTheServerReadsThem() {
        assertThat(SqlNames.in("Price || \"Say \"\"Hi\"\"\" || größe")).containsExactly("price", "Say \"Hi\"", "größe");
    }

    @Test
    void stringsCommentsFunctionsAndTypesAreNotFields() {
        assertThat(SqlNames.in("date (a::date) || 'it''s b' || E'\\' c' /* d */ || 1e5 -- e\n || f IS NULL"))
                .containsExactly("a", "f");
    }
}
