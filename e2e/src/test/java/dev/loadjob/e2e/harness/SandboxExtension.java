package dev.loadjob.e2e.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Makes a test's sandbox, describes it when the test fails, and leaves it for JUnit to close. */
final class SandboxExtension implements ParameterResolver, TestExecutionExceptionHandler {
    private static final ExtensionContext.Namespace STORE = ExtensionContext.Namespace.create(Sandbox.class);

    /** Generous, because only a failing test waits this long. */
    static final Duration TIMEOUT = Duration.ofMinutes(2);

    static {
        Awaitility.setDefaultTimeout(TIMEOUT);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(200));
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Sandbox.class;
    }

    @Override
    public Sandbox resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getStore(STORE).getOrComputeIfAbsent(Sandbox.class, unused -> new Sandbox(), Sandbox.class);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        Sandbox sandbox = context.getStore(STORE).get(Sandbox.class, Sandbox.class);
        if (sandbox != null) {
            System.err.printf("%n=== %s failed. %s%n", context.getDisplayName(), Evidence.of(sandbox.name()));
        }
        throw failure;
    }
}
