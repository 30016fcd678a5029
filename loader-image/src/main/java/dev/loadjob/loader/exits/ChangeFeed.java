package dev.loadjob.loader.exits;

import dev.loadjob.loader.exit.Answer;
import dev.loadjob.loader.exit.Exit;
import dev.loadjob.loader.exit.ExitProvider;
import dev.loadjob.loader.exit.ExitRecord;
import dev.loadjob.loader.exit.Operation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The built-in exit that takes each record's operation from one of its fields. */
public final class ChangeFeed implements ExitProvider {
    private static final List<String> KEYS = List.of("field", "insert", "update", "upsert", "delete");

    @Override
    public String name() {
        return "change-feed";
    }

    @Override
    public Exit create(Map<String, String> config) {
        for (String key : config.keySet()) {
            if (!KEYS.contains(key)) {
                throw new IllegalArgumentException(
                        "its config has the key %s, which is not one of %s.".formatted(key, String.join(", ", KEYS)));
            }
        }
        return new Feed(config.getOrDefault("field", "op"), operationsByCode(config));
    }

    /** The codes that the config gives, and for each other operation the usual ones that are still free. */
    private static Map<String, Operation> operationsByCode(Map<String, String> config) {
        var operations = new LinkedHashMap<String, Operation>();
        for (Operation operation : Operation.values()) {
            for (String code : config.getOrDefault(fold(operation.name()), "").split(",", -1)) {
                if (!code.isBlank() && operations.put(fold(code), operation) != null) {
                    throw new IllegalArgumentException("its config gives the code " + code.strip() + " twice.");
                }
            }
        }
        for (Operation operation : Operation.values()) {
            if (!config.containsKey(fold(operation.name()))) {
                usualCodes(operation).forEach(code -> operations.putIfAbsent(code, operation));
            }
        }
        return operations;
    }

    private static List<String> usualCodes(Operation operation) {
        return switch (operation) {
            case INSERT -> List.of("i", "insert");
            case UPDATE -> List.of("u", "update");
            case UPSERT -> List.of("upsert");
            case DELETE -> List.of("d", "delete");
        };
    }

    private static String fold(String code) {
        return code.strip().toLowerCase(Locale.ROOT);
    }

    private record Feed(String field, Map<String, Operation> operations) implements Exit {
        @Override
        public Answer apply(ExitRecord record) {
            String code = record.get(field);
            Operation operation = code == null ? null : operations.get(fold(code));
            if (operation == null) {
                return Answer.reject("%s is \"%s\", which is not one of %s"
                        .formatted(field, code == null ? "" : code, String.join(", ", operations.keySet())));
            }
            record.setOperation(operation);
            return Answer.CONTINUE;
        }

        @Override
        public List<String> fieldsUsed() {
            return List.of(field);
        }
    }
}
