package com.example.exit;

import dev.loadjob.loader.exit.Answer;
import dev.loadjob.loader.exit.Exit;
import dev.loadjob.loader.exit.ExitProvider;
import dev.loadjob.loader.exit.ExitRecord;
import java.util.Map;

/** Keeps only the last four digits of a card's number, drops test payments, and rejects what is no number. */
public final class MaskCard implements ExitProvider {
    private static final String TEST_CARD = "4111111111111111";

    @Override
    public String name() {
        return "mask-card";
    }

    @Override
    public Exit create(Map<String, String> config) {
        String field = config.getOrDefault("field", "card");
        return record -> mask(record, field);
    }

    private static Answer mask(ExitRecord record, String field) {
        String card = record.get(field);
        if (card == null || card.isEmpty()) {
            return Answer.CONTINUE;
        }
        String digits = card.replaceAll("[ -]", "");
        if (!digits.matches("[0-9]{12,19}")) {
            return Answer.reject(field + " is not a card's number");
        }
        if (digits.equals(TEST_CARD)) {
            return Answer.DROP;
        }
        record.set(field, "****" + digits.substring(digits.length() - 4));
        return Answer.CONTINUE;
    }
}
