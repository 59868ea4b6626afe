import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.spi.ToolProvider;
import java.util.stream.*;

/** Runs javac for one submission after another, in the working folder. See resident_javac.h. */
class Resident {
    static final DataInputStream in = new DataInputStream(System.in);
    static final DataOutputStream out = new DataOutputStream(System.out);
    static final Path FOLDER = Path.of(".");

    static byte[] readPiece() throws IOException {
        byte[] piece = new byte[in.readInt()];
        in.readFully(piece);
        return piece;
    }

    static String readText() throws IOException {
        return new String(readPiece(), StandardCharsets.UTF_8);
    }

    static void writePiece(byte[] piece) throws IOException {
        out.writeInt(piece.length);
        out.write(piece);
    }

    /** Each folder comes after what it holds. */
    static List<Path> contents() throws IOException {
        try (Stream<Path> all = Files.walk(FOLDER)) {
            return all.skip(1).sorted(Comparator.reverseOrder()).collect(Collectors.toList());
        }
    }

    static boolean compile() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-cp", "."));
        for (int count = in.readInt(); count > 0; count--)
            arguments.add(readText());
        for (int count = in.readInt(); count > 0; count--) {
            Path source = FOLDER.resolve(readText());
            Files.createDirectories(source.getParent());
            Files.write(source, readPiece());
        }
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        return javac.run(nowhere, nowhere, arguments.toArray(new String[0])) == 0;
    }

    static void sendClasses() throws IOException {
        List<Path> classes = contents();
        classes.removeIf(path -> !path.toString().endsWith(".class"));
        out.writeInt(classes.size());
        for (Path path : classes) {
            writePiece(FOLDER.relativize(path).toString().getBytes(StandardCharsets.UTF_8));
            writePiece(Files.readAllBytes(path));
        }
    }

    public static void main(String[] unused) throws IOException {
        for (;;) {
            if (compile())
                sendClasses();
            else
                out.writeInt(-1);
            out.flush();
            for (Path path : contents())
                Files.delete(path);
        }
    }
}
