#include "host/shortcuts.h"

#include "grade/build/compiler.h"
#include "host/early_warnings.h"
#include "host/precompiled.h"
#include "host/toolchain.h"
#include "host/user_cache.h"
#include "run/sandbox/sandbox.h"
#include "run/store/runners.h"
#include "source/frameworks/framework.h"

#include <sys/file.h>
#include <unistd.h>

// A compiler spends much of its time being given memory, one small page after another.
#define LARGE_PAGES "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304"

// A test framework's main holds nothing of any student's, and takes up to half a minute to compile.
static Outcome *compile_once(Runner *sandbox, const Command *command)
{
    g_autofree char *toolchain = toolchain_of_system();
    g_autofree char *digest = command_sha256(command);
    g_autofree char *both = g_strconcat(digest, toolchain, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    g_autofree char *path = NULL;
    int entry = user_cache_open(key, &path);
    if (entry < 0)
        return runner_run(sandbox, command);
    flock(entry, LOCK_EX);
    g_autoptr(RunStore) store = run_store_open(path, toolchain);
    g_autoptr(Runner) caching = caching_runner_new(store, sandbox, HOST_BUSY);
    g_autoptr(Outcome) outcome = runner_run(caching, command);
    close(entry);
    return outcome->end == END_UNAVAILABLE ? runner_run(sandbox, command)
                                           : g_steal_pointer(&outcome);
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

// The language whose compiler this starts, or NULL.
static const Language *compiled_by(const char *program)
{
    const Language *language;
    for (size_t i = 0; (language = language_at(i)) && !g_str_equal(program, language->compile[0]);)
        i++;
    return language;
}

// NULL unless the command is the language's own `compile`.
static Outcome *compile_in_other_words(Runner *sandbox, const Language *language,
                                       const Command *command)
{
    size_t count = 0;
    for (; !g_str_equal(language->compile[count], "{sources}"); count++)
        if (g_strcmp0(command->argv[count], language->compile[count]) != 0)
            return NULL;
    g_auto(GStrv) argv = compiler_flags_and((GStrv)language->quick_compile, command->argv + count);
    Command quick = *command;
    quick.argv = (const char *const *)argv;
    return runner_run(sandbox, &quick);
}

// With a precompiled header, gold and early warnings, as far as they suit the command; else NULL.
static Outcome *compile_with_gcc(const Shortcuts *shortcuts, const Command *command)
{
    Runner *sandbox = shortcuts->sandbox;
    g_autofree char *folder = precompiled_folder(sandbox, shortcuts->announced, command);
    bool links = !g_strv_contains(command->argv, "-c");
    if (!folder && !links)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, command->argv[0]);
    if (folder)
        g_strv_builder_add(builder, "-include" COMMAND_SHARED "/" PRECOMPILED_HEADER);
    // GCC names the folders of the libraries, and gold would list its own usual ones once more.
    if (links && can_use_gold(command->argv))
        g_strv_builder_add_many(builder, "-fuse-ld=gold", "-Wl,-nostdlib", NULL);
    g_strv_builder_addv(builder, (const char **)command->argv + 1);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    Command quick = *command;
    quick.argv = (const char *const *)argv;
    quick.shared_folder = folder;
    quick.environment = (const char *[]){LARGE_PAGES, NULL};
    return links ? early_warnings_compile(sandbox, &quick) : runner_run(sandbox, &quick);
}

Outcome *shortcuts_run(const Shortcuts *shortcuts, const Command *command)
{
    Runner *sandbox = shortcuts->sandbox;
    if (!command->is_build || fileset_count(command->files) == 0)
        return runner_run(sandbox, command);
    if (fileset_count(command->files) == 1 && fileset_get(command->files, FRAMEWORK_MAIN))
        return compile_once(sandbox, command);
    const Language *language = compiled_by(command->argv[0]);
    g_autoptr(Outcome) quick = NULL;
    if (language && language->is_native)
        quick = compile_with_gcc(shortcuts, command);
    else if (language && *language->quick_compile)
        quick = compile_in_other_words(sandbox, language, command);
    else
        quick = resident_javac_compile(shortcuts->javac, command);
    bool has_failed =
        !quick || quick->end == END_CRASH || (quick->end == END_EXIT && quick->exit_code != 0);
    return has_failed ? runner_run(sandbox, command) : g_steal_pointer(&quick);
}
