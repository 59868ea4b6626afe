package pegmark;

import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Evaluates one call, which has a class of its own. source/call.h describes the report. */
@SuppressWarnings("serial")
public class Calls {
    public interface Value {
        Object get() throws Throwable;
    }

    public interface Action {
        void run() throws Throwable;
    }

    /** Why a value cannot be shown. Its message is the ending, and its name. */
    static class Unshown extends Error {
        Unshown(String ending, String name) {
            super(ending.concat("\n").concat(name));
        }
    }

    static final Object VOID = new StringBuilder("void");
    static long mostBytes;

    /** The compiler picks one of these two, by whether the expression is void. */
    public static Object of(Value value) throws Throwable {
        return value.get();
    }

    public static Object of(Action action) throws Throwable {
        action.run();
        return VOID;
    }

    static void quote(StringBuilder out, String text, char mark) {
        out.append(mark);
        for (char letter : text.toCharArray()) {
            int known = "\n\t\r\\".indexOf(letter);
            if (known >= 0 || letter == mark)
                out.append('\\').append(known >= 0 ? "ntr\\".charAt(known) : mark);
            else
                out.append(letter < ' ' ? String.format("\\u%04x", (int) letter) : letter);
        }
        out.append(mark);
    }

    static String real(double value, int digits) {
        if (!Double.isFinite(value))
            return Double.toString(value);
        if (value == Math.rint(value) && Math.abs(value) < 1e16)
            return Long.toString((long) value).concat(".0");
        BigDecimal rounded = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
        return Math.abs(value) < 1e16 && rounded.scale() <= 0 ? rounded.setScale(1).toString()
                                                              : rounded.toString();
    }

    /** Numbers by their value, and all else by its text. */
    static class Order implements Comparator<Object> {
        public int compare(Object a, Object b) {
            if (a instanceof Map.Entry && b instanceof Map.Entry)
                return compare(((Map.Entry<?, ?>) a).getKey(), ((Map.Entry<?, ?>) b).getKey());
            if (a instanceof Number != b instanceof Number)
                return a instanceof Number ? -1 : 1;
            int byValue = a instanceof Number
                ? Double.compare(((Number) a).doubleValue(), ((Number) b).doubleValue()) : 0;
            return byValue != 0 ? byValue
                                : show(new StringBuilder(), a).compareTo(show(new StringBuilder(), b));
        }
    }

    static void showItems(StringBuilder out, Collection<?> items, String brackets) {
        List<Object> ordered = new ArrayList<>(items);
        if (items instanceof Set || items instanceof PriorityQueue)
            ordered.sort(new Order());
        out.append(brackets.charAt(0));
        for (int i = 0; i < ordered.size(); i++)
            show(out.append(i > 0 ? ", " : ""), ordered.get(i));
        out.append(brackets.charAt(1));
    }

    static Class<?> ownerOfText(Object value) {
        try {
            return value.getClass().getMethod("toString").getDeclaringClass();
        } catch (NoSuchMethodException impossible) {
            return Object.class;
        }
    }

    static StringBuilder show(StringBuilder out, Object value) {
        if (value == null || ownerOfText(value).getClassLoader() != null) {
            out.append(value);
        } else if (value instanceof String || value instanceof Character) {
            quote(out, value.toString(), value instanceof String ? '"' : '\'');
        } else if (value instanceof Double || value instanceof Float) {
            out.append(real(((Number) value).doubleValue(), value instanceof Double ? 12 : 6));
        } else if (value.getClass().isArray()) {
            out.append('[');
            for (int i = 0; i < Array.getLength(value); i++)
                show(out.append(i > 0 ? ", " : ""), Array.get(value, i));
            out.append(']');
        } else if (value instanceof Map) {
            showItems(out, ((Map<?, ?>) value).entrySet(), "{}");
        } else if (value instanceof Map.Entry) {
            show(out, ((Map.Entry<?, ?>) value).getKey()).append('=');
            show(out, ((Map.Entry<?, ?>) value).getValue());
        } else if (value instanceof Collection) {
            showItems(out, (Collection<?>) value, "[]");
        } else if (value instanceof Optional && ((Optional<?>) value).isPresent()) {
            show(out.append("Optional["), ((Optional<?>) value).get()).append(']');
        } else if (ownerOfText(value) == Object.class) {
            throw new Unshown("textless", value.getClass().getSimpleName());
        } else {
            out.append(value);
        }
        if (out.length() > mostBytes)
            throw new Unshown("endless", "");
        return out;
    }

    static String describe(Throwable error) {
        if (error instanceof OutOfMemoryError)
            throw (OutOfMemoryError) error;
        if (error instanceof ExceptionInInitializerError && error.getCause() != null)
            return describe(error.getCause());
        StringBuilder out = new StringBuilder("raised\n");
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass())
            out.append(type.getSimpleName()).append('\t');
        out.append('\n');
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().contains("pegmark")) {
                out.append(frame.getFileName()).append(':').append(frame.getLineNumber());
                break;
            }
        }
        return out.append('\n').append(Objects.toString(error.getMessage(), "")).toString();
    }

    static String evaluate(Method call) throws IllegalAccessException {
        Object value;
        try {
            value = call.invoke(null);
        } catch (InvocationTargetException thrown) {
            return describe(thrown.getCause());
        } catch (ExceptionInInitializerError thrown) {
            return describe(thrown);
        }
        try {
            return "returned\n\n\n".concat(show(new StringBuilder(), value).toString());
        } catch (Unshown why) {
            return why.getMessage();
        } catch (StackOverflowError | OutOfMemoryError cyclic) {
            return "endless";
        } catch (RuntimeException thrown) {
            return describe(thrown);
        }
    }

    public static void main(String[] unused) throws Exception {
        String[] request = System.getenv("PEGMARK_CALL").split(" ");
        mostBytes = Long.parseLong(request[1]);
        String name = Place.OF_CALLS.concat(request[0]);
        Method call = Class.forName(name, false, Calls.class.getClassLoader()).getMethod("pegmark");
        try (PrintStream report = new PrintStream(new FileOutputStream(".pegmark-call"), true, "UTF-8")) {
            report.print("C");
            report.print("\n".concat(evaluate(call)));
        }
        System.exit(0);
    }
}
