import java.io.PrintWriter;
// A submission's own classes of these names must not take their place.
import java.lang.AssertionError;
import java.lang.Exception;
import java.lang.String;
import java.lang.StringBuilder;
import java.lang.System;
import java.lang.Throwable;
import java.nio.file.Path;
import java.util.Set;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test method, or all. Arguments: the report, the folder of classes, and perhaps a name. */
final class PegmarkJUnit implements TestExecutionListener {
    private final StringBuilder report = new StringBuilder();

    private static String nameOf(TestSource source) {
        if (!(source instanceof MethodSource)) {
            return "";
        }
        MethodSource method = (MethodSource) source;
        return method.getClassName().replaceAll(".*[.$]", "") + "." + method.getMethodName();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    private static String describe(Throwable thrown) {
        StringBuilder text = new StringBuilder(
            thrown instanceof AssertionError ? String.valueOf(thrown.getMessage()) : thrown.toString());
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (text.length() < 2000 && !frame.getClassName().matches("(org\\.junit|java|jdk|sun)\\..*|Pegmark.*")) {
                text.append("\n    at ").append(frame);
            }
        }
        return text.toString();
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
        if (passed && !test.isTest()) {
            return;
        }
        report.append("<testcase name='").append(nameOf(test.getSource().orElse(null))).append("'>");
        if (!passed) {
            String words = result.getThrowable().map(PegmarkJUnit::describe).orElse("");
            report.append("<failure>").append(escape(words)).append("</failure>");
        }
        report.append("</testcase>\n");
    }

    public static void main(String[] arguments) throws Exception {
        PostDiscoveryFilter wanted = test -> FilterResult.includedIf(arguments.length < 3
            || ("." + nameOf(test.getSource().orElse(null))).endsWith("." + arguments[2]));
        PegmarkJUnit listener = new PegmarkJUnit();
        LauncherFactory.create().execute(
            LauncherDiscoveryRequestBuilder.request()
                .enableImplicitConfigurationParameters(false)
                .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(arguments[1]).toRealPath())))
                .filters(wanted)
                .build(),
            listener);
        try (PrintWriter out = new PrintWriter(arguments[0], "UTF-8")) {
            out.print("<testsuite>\n" + listener.report + "</testsuite>\n");
        }
        System.exit(0);
    }
}
