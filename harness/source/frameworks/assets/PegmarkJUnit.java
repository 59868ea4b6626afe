import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
// A submission's own classes of these names must not take their place.
import java.lang.AssertionError;
import java.lang.Class;
import java.lang.Exception;
import java.lang.Object;
import java.lang.String;
import java.lang.StringBuilder;
import java.lang.System;
import java.lang.Throwable;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Has JUnit list the test methods of a file, or run one of them and then the control. It keeps to
 * what JUnit 5.3 has. The argument is the folder of classes.
 */
final class PegmarkJUnit implements TestExecutionListener {
    static class Control {
        @org.junit.jupiter.api.Test
        void cannotPass() {
            org.junit.jupiter.api.Assertions.assertEquals(1, 2);
        }
    }

    private static FileOutputStream report;
    private boolean isControl;

    private static void tell(String key, Object value) {
        try {
            report.write((key + "\0" + value.toString().replace("\0", "\\0") + "\0").getBytes("UTF-8"));
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private static String describe(Throwable thrown) {
        boolean isAssertion = thrown instanceof AssertionError;
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        if (!isAssertion) {
            tell("exception", thrown.getClass().getName());
            tell("message", message.split("\n", 2)[0]);
        }
        StringBuilder text = new StringBuilder(isAssertion ? message : thrown.toString());
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (text.length() < 2000
                    && !frame.getClassName().matches("(org\\.junit|org\\.hamcrest|junit|java|jdk|sun)\\..*|Pegmark.*")) {
                text.append("\n    at ").append(frame);
            }
        }
        return text.toString();
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        tell("skipped", reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
        if (passed && !test.isTest()) {
            return;
        }
        if (isControl) {
            tell("control", passed ? "passed" : "failed");
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            tell("skipped", result.getThrowable().map(Throwable::getMessage).orElse(""));
        } else {
            tell(passed ? "passed" : "failed", result.getThrowable().map(PegmarkJUnit::describe).orElse(""));
        }
    }

    /**
     * JUnit orders methods by a hash, but authors put the simplest test first. javac writes the names
     * into the class file in the order of the source, each after its length.
     */
    private static int placeInSource(MethodSource method) {
        String name = method.getMethodName().replaceAll("\\[.*", "");
        try (InputStream file = ClassLoader.getSystemResourceAsStream(method.getClassName().replace('.', '/') + ".class")) {
            return file == null ? -1 : new String(file.readAllBytes(), "ISO-8859-1").indexOf((char) name.length() + name);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    /** By ids such as StackTest.Pop.works. The runs of one method with several values share one. */
    private static void gather(TestPlan plan, TestIdentifier node, Map<String, List<TestIdentifier>> tests) {
        if (!(node.getSource().orElse(null) instanceof MethodSource)) {
            plan.getChildren(node).forEach(child -> gather(plan, child, tests));
            return;
        }
        MethodSource method = (MethodSource) node.getSource().get();
        String id = method.getClassName().replaceAll(".*\\.", "").replace('$', '.') + "."
            + method.getMethodName().replaceAll("\\[.*", "");
        if (tests.containsKey(id) && node.getUniqueId().startsWith("[engine:junit-jupiter]")) {
            id += "(" + method.getMethodParameterTypes() + ")";
        }
        tests.computeIfAbsent(id, key -> new ArrayList<>()).add(node);
    }

    /** Gradescope's own annotation comes among a course's files. */
    private static void list(String id, MethodSource source) throws Exception {
        tell("listed", id);
        for (Method method : Class.forName(source.getClassName(), false, ClassLoader.getSystemClassLoader()).getMethods()) {
            for (Annotation note : method.getAnnotations()) {
                Class<?> type = note.annotationType();
                if (!method.getName().equals(source.getMethodName()) || !type.getSimpleName().equals("GradedTest")) {
                    continue;
                }
                for (Method member : type.getDeclaredMethods()) {
                    if (member.getName().equals("max_score")) {
                        tell("points", member.invoke(note));
                    } else if (member.getName().equals("visibility") && !member.invoke(note).equals("visible")) {
                        tell("hidden", "");
                    }
                }
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        report = new FileOutputStream("pegmark-report", true);
        ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(true);
        Launcher launcher = LauncherFactory.create();
        TestPlan plan = launcher.discover(LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(arguments[0]).toRealPath())))
            .filters(ClassNameFilter.includeClassNamePatterns("(.*\\.)?(" + System.getenv("PEGMARK_TYPES") + ")(\\$.*)?"))
            .build());
        Map<String, List<TestIdentifier>> tests = new LinkedHashMap<>();
        plan.getRoots().forEach(root -> gather(plan, root, tests));

        String wanted = System.getenv("PEGMARK_TEST");
        List<DiscoverySelector> chosen = new ArrayList<>();
        List<String> ids = new ArrayList<>(tests.keySet());
        Function<String, MethodSource> sourceOf = id -> (MethodSource) tests.get(id).get(0).getSource().get();
        if (wanted.isEmpty()) {
            ids.sort(Comparator.comparing(sourceOf,
                Comparator.comparing(MethodSource::getClassName).thenComparingInt(PegmarkJUnit::placeInSource)));
        }
        for (String id : ids) {
            if (wanted.isEmpty()) {
                list(id, sourceOf.apply(id));
            } else if (tests.containsKey(wanted) ? id.equals(wanted) : id.endsWith("." + wanted)) {
                tests.get(id).forEach(test -> chosen.add(DiscoverySelectors.selectUniqueId(test.getUniqueId())));
            }
        }
        PegmarkJUnit listener = new PegmarkJUnit();
        launcher.execute(LauncherDiscoveryRequestBuilder.request().selectors(chosen).build(), listener);
        // A stand-in sets one of these, since a test may expect any exception that it could throw.
        for (String key : new String[] {"undefined", "failed"}) {
            if (System.getProperty("pegmark." + key) != null) {
                tell(key, System.getProperty("pegmark." + key));
            }
        }
        listener.isControl = true;
        launcher.execute(
            LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(Control.class)).build(),
            listener);
        System.exit(0);
    }
}
