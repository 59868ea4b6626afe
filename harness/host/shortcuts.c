#include "host/shortcuts.h"

#include "host/precompiled.h"
#include "host/python_site.h"
#include "host/user_cache.h"
#include "run/sandbox/sandbox.h"
#include "source/language.h"

#define ARCHIVE "javac.jsa"
// It has javac load what a beginner's program does.
#define JAVA_SAMPLE                                                                                \
    "import java.util.*;\n"                                                                        \
    "public class Sample { enum E { A } static List<String> all = new ArrayList<>();\n"            \
    "  public static void main(String[] words) { try (Scanner in = new Scanner(System.in)) {\n"    \
    "    for (String word : all) switch (word) { case \"a\": all.removeIf(x -> x.isEmpty()); }\n"  \
    "    System.out.printf(\"n \" + in.nextInt(), 1.0); } } }\n"
enum {
    ARCHIVE_PATIENCE = 3,
};

// Words to put after the command's first, with the folder that they name.
typedef struct {
    GStrvBuilder *words;
    char *folder;
} Shortcut;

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
        shortcut->folder = precompiled_folder(sandbox, command);
    if (shortcut->folder)
        g_strv_builder_add(shortcut->words, "-include" COMMAND_SHARED "/" PRECOMPILED_HEADER);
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
    g_autoptr(FileSet) files = fileset_new();
    fileset_put(files, "Sample.java", sample);
    Command making = *command;
    making.argv = (const char *const *)line;
    making.files = files;
    making.collect = (const char *[]){ARCHIVE, NULL};
    shortcut->folder = user_cache_provide(sandbox, *line, &making, ARCHIVE_PATIENCE);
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

// NULL if no shortcut suits the command.
static Outcome *run_shortened(Runner *sandbox, const Command *command, const char *compiler)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, command->argv[0]);
    Shortcut shortcut = {builder, NULL};
    if (g_str_equal(compiler, LANGUAGE_CXX.compile[0]) ||
        g_str_equal(compiler, LANGUAGE_C.compile[0]))
        shorten_gcc(sandbox, command, &shortcut);
    else if (g_str_equal(compiler, LANGUAGE_JAVA.compile[0]))
        shorten_javac(sandbox, command, &shortcut);
    else if (g_str_equal(compiler, LANGUAGE_PYTHON.compile[0]))
        shorten_python(&shortcut);
    else if (python_can_skip_site(command))
        g_strv_builder_add(builder, "-S");
    g_autofree char *folder = shortcut.folder;
    g_strv_builder_addv(builder, (const char **)command->argv + 1);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    if (g_strv_equal((const char *const *)argv, command->argv))
        return NULL;

    Command quick = *command;
    quick.argv = (const char *const *)argv;
    quick.shared_folder = folder;
    return runner_run(sandbox, &quick);
}

// Python shows some objects with their addresses, which a shortcut moves.
static bool may_differ(const Outcome *quick)
{
    return quick->end == END_CRASH || (quick->end == END_EXIT && quick->exit_code != 0) ||
           slice_contains(slice_of_bytes(quick->output), " at 0x");
}

Outcome *shortcuts_run(Runner *sandbox, Residents *residents, const Command *command)
{
    bool compiles = command->is_build && fileset_count(command->files) > 0;
    g_autoptr(Outcome) quick = compiles ? residents_compile(residents, command) : NULL;
    quick = quick ?: run_shortened(sandbox, command, compiles ? command->argv[0] : "");
    return quick && !may_differ(quick) ? g_steal_pointer(&quick) : runner_run(sandbox, command);
}
