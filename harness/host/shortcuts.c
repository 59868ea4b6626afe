#include "host/shortcuts.h"

#include "host/leading_headers.h"
#include "host/user_cache.h"
#include "language/language.h"
#include "sandbox/sandbox.h"

#define HEADERS "all.hpp"
#define ARCHIVE "javac.jsa"
// Flags that a precompiled header need not share with its users, and those whose value follows.
#define INDIFFERENT "^-([cS]$|g0$|W(?!p,)|l|iquote|I\\.(/|$)|fdiagnostics|includepegmark)"
// With these, something may come before a source's first line, or stand in for a standard header.
#define UNFIT "^-(include|imacros|x|isystem|I[^.]|nostdinc)"
// It has javac load what a beginner's program does.
#define JAVA_SAMPLE                                                                                \
    "import java.util.*;\n"                                                                        \
    "public class Sample { enum E { A } static List<String> all = new ArrayList<>();\n"            \
    "  public static void main(String[] words) { try (Scanner in = new Scanner(System.in)) {\n"    \
    "    for (String word : all) switch (word) { case \"a\": all.removeIf(x -> x.isEmpty()); }\n"  \
    "    System.out.printf(\"n \" + in.nextInt(), 1.0); } } }\n"
// The request at which each is made. A student's third check is then quick.
enum {
    PATIENCE_FIRST = 2,
    PATIENCE_BESIDE_ANOTHER = 4,
    PATIENCE_JAVA = 3,
};

// Words to put after the command's first, with the folder that they name.
typedef struct {
    GStrvBuilder *words;
    char *folder;
} Shortcut;

static bool matches(const char *pattern, const char *word)
{
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

static char *provide(Runner *sandbox, Command making, const char *const *argv, File source,
                     const char *product, int patience)
{
    g_autoptr(FileSet) files = fileset_new();
    fileset_put(files, source.name, source.content);
    making.argv = argv;
    making.files = files;
    making.collect = (const char *[]){product, NULL};
    return user_cache_provide(sandbox, &making, patience);
}

static char *provide_headers(Runner *sandbox, const Command *compile, GStrv line,
                             char *const *headers, guint count, int patience)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "#include <%s>\n", headers[i]);
    g_autoptr(GBytes) source = g_string_free_to_bytes(text);
    return provide(sandbox, *compile, (const char *const *)line, (File){(char *)HEADERS, source},
                   HEADERS ".gch", patience);
}

// The same line, but for the headers alone; NULL if it cannot have them. It lists the sources too.
static GStrv precompiling_line(const Command *compile, GPtrArray *sources)
{
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    for (const char *const *word = compile->argv; *word; word++) {
        const char *name = *word + 2 * g_str_has_prefix(*word, "./");
        if (g_str_equal(*word, "-o") && word[1])
            word++;
        else if (fileset_get(compile->files, name) && language_of_file(name))
            g_ptr_array_add(sources, (char *)name);
        else if (fileset_get(compile->files, name) || matches(INDIFFERENT, *word))
            continue;
        else if (matches(UNFIT, *word))
            return NULL;
        else
            g_strv_builder_add(line, *word);
    }
    g_strv_builder_add_many(line, "-c", HEADERS, "-o", HEADERS ".gch", NULL);
    return g_strv_builder_end(line);
}

// Until a list has been asked for often enough, <iostream> alone serves.
static char *find_headers(Runner *sandbox, const Command *compile)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_auto(GStrv) line = precompiling_line(compile, sources);
    g_autoptr(GPtrArray) headers = line ? leading_headers(compile->files, sources) : NULL;
    if (!headers || headers->len == 0)
        return NULL;
    char *const *names = (char *const *)headers->pdata;
    guint place;
    if (headers->len == 1 ||
        !g_ptr_array_find_with_equal_func(headers, "iostream", g_str_equal, &place))
        return provide_headers(sandbox, compile, line, names, headers->len, PATIENCE_FIRST);
    g_autofree char *fallback =
        provide_headers(sandbox, compile, line, names + place, 1, USER_CACHE_ONLY_IF_MADE);
    char *folder = provide_headers(sandbox, compile, line, names, headers->len,
                                   fallback ? PATIENCE_BESIDE_ANOTHER : PATIENCE_FIRST);
    if (folder || fallback)
        return folder ?: g_steal_pointer(&fallback);
    return provide_headers(sandbox, compile, line, names + place, 1, PATIENCE_FIRST);
}

// Gold links faster, C++ several times so. A suite that says how to link gets what it asked for.
static bool can_use_gold(const char *const *argv)
{
    static const char *const linker_flags[] = {"-fuse-ld", "-Wl,", "-Xlinker", "-l", "-static"};
    for (; *argv; argv++)
        for (size_t i = 0; i < G_N_ELEMENTS(linker_flags); i++)
            if (g_str_has_prefix(*argv, linker_flags[i]) && !g_str_equal(*argv, "-lm") &&
                !g_str_equal(*argv, "-lgtest"))
                return false;
    g_autofree char *gold = sandbox_find_program("ld.gold");
    return gold != NULL;
}

static void shorten_gcc(Runner *sandbox, const Command *command, Shortcut *shortcut)
{
    if (g_str_equal(command->argv[0], LANGUAGE_CXX.compile[0]))
        shortcut->folder = find_headers(sandbox, command);
    if (shortcut->folder)
        g_strv_builder_add(shortcut->words, "-include" COMMAND_SHARED "/" HEADERS);
    if (!g_strv_contains(command->argv, "-c") && can_use_gold(command->argv))
        g_strv_builder_add(shortcut->words, "-fuse-ld=gold");
}

// Only the compiler gets an archive. In a program it would change the order of hash sets.
static void shorten_javac(Runner *sandbox, const Command *command, Shortcut *shortcut)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *word = LANGUAGE_JAVA.compile; **word != '{'; word++)
        g_strv_builder_add(builder, *word);
    g_strv_builder_add_many(builder, "-J-XX:ArchiveClassesAtExit=" ARCHIVE, "Sample.java", NULL);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    g_autoptr(GBytes) sample = bytes_from_string(JAVA_SAMPLE);
    shortcut->folder = provide(sandbox, *command, (const char *const *)line,
                               (File){(char *)"Sample.java", sample}, ARCHIVE, PATIENCE_JAVA);
    if (shortcut->folder)
        g_strv_builder_add(shortcut->words, "-J-XX:SharedArchiveFile=" COMMAND_SHARED "/" ARCHIVE);
}

// What follows -c is only arguments, of which the script is the last.
static void shorten_python(Shortcut *shortcut)
{
    g_strv_builder_add_many(shortcut->words, "-I", "-S", "-c",
                            "import sys; compile(open(sys.argv[-1], 'rb').read(), '', 'exec')",
                            NULL);
}

Outcome *shortcuts_run(Runner *sandbox, const Command *command)
{
    const char *program =
        command->is_build && fileset_count(command->files) > 0 ? command->argv[0] : "";
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, command->argv[0]);
    Shortcut shortcut = {builder, NULL};
    if (g_str_equal(program, LANGUAGE_CXX.compile[0]) ||
        g_str_equal(program, LANGUAGE_C.compile[0]))
        shorten_gcc(sandbox, command, &shortcut);
    else if (g_str_equal(program, LANGUAGE_JAVA.compile[0]))
        shorten_javac(sandbox, command, &shortcut);
    else if (g_str_equal(program, LANGUAGE_PYTHON.compile[0]))
        shorten_python(&shortcut);
    g_autofree char *folder = shortcut.folder;
    g_strv_builder_addv(builder, (const char **)command->argv + 1);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    if (g_strv_equal((const char *const *)argv, command->argv))
        return runner_run(sandbox, command);

    Command quick = *command;
    quick.argv = (const char *const *)argv;
    quick.shared_folder = folder;
    g_autoptr(Outcome) outcome = runner_run(sandbox, &quick);
    bool has_failed =
        outcome->end == END_CRASH || (outcome->end == END_EXIT && outcome->exit_code != 0);
    return has_failed ? runner_run(sandbox, command) : g_steal_pointer(&outcome);
}
