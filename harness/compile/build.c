#include "compile/build.h"

#include "base/text.h"
#include "compile/entry_point.h"
#include "compile/header_cache.h"

#define MESSAGE_BYTES_MAX (6 * KB)

void build_free(Build *build)
{
    if (!build)
        return;
    fileset_free(build->files);
    g_free(build->message);
    g_free(build->compiler);
    g_free(build);
}

static char *words_of(const Outcome *outcome)
{
    g_autofree char *output = text_from_bytes(slice_of_bytes(outcome->output), MESSAGE_BYTES_MAX);
    g_autofree char *errors = text_from_bytes(slice_of_bytes(outcome->errors), MESSAGE_BYTES_MAX);
    g_autofree char *both = g_strconcat(output, errors, NULL);
    return sandbox_hide_paths(g_strstrip(both));
}

static char *describe_failure(const Outcome *outcome)
{
    static const char *const reasons[] = {
        [END_EXIT] = "The build failed without a message.",
        [END_SIGNAL] = "The compiler crashed.",
        [END_NOT_STARTED] = "The compiler did not start.",
        [END_CPU_LIMIT] = "The build took too long.",
        [END_WALL_LIMIT] = "The build took too long.",
        [END_MEMORY_LIMIT] = "The build needed too much memory.",
        [END_OUTPUT_LIMIT] = "The compiler printed too many messages.",
        [END_FILE_LIMIT] = "The build wrote too much.",
    };
    g_autofree char *words = words_of(outcome);
    if (outcome->end == END_EXIT && *words)
        return g_steal_pointer(&words);
    return g_strchomp(g_strconcat(reasons[outcome->end], "\n", words, NULL));
}

static Build *build_from(Outcome *outcome, const char *compiler)
{
    Build *build = g_new0(Build, 1);
    build->compiler = g_strdup(compiler);
    if (outcome_exited(outcome, 0) && fileset_count(outcome->files) > 0) {
        build->files = g_steal_pointer(&outcome->files);
    } else {
        build->message = describe_failure(outcome);
        build->may_be_load = outcome_may_be_load(outcome);
    }
    return build;
}

static void add_flags(GPtrArray *flags, const char *const *more)
{
    for (; more && *more; more++)
        g_ptr_array_add(flags, g_strdup(*more));
}

// So that #include "board.h" works from any folder of a submission, such as src/ beside include/.
static void add_header_folders(GPtrArray *flags, const FileSet *files)
{
    for (size_t i = 0; i < fileset_count(files); i++) {
        const char *name = fileset_at(files, i)->name;
        g_autofree char *folder = g_path_get_dirname(name);
        g_autofree char *flag = g_strconcat("-iquote./", folder, NULL);
        if (language_is_header(name) &&
            !g_ptr_array_find_with_equal_func(flags, flag, g_str_equal, NULL))
            g_ptr_array_add(flags, g_steal_pointer(&flag));
    }
}

static Outcome *compile(Sandbox *sandbox, const Recipe *recipe, const GPtrArray *flags,
                        const char *const *shortcuts, GError **error)
{
    const Language *language = recipe->language;
    g_autoptr(GPtrArray) all_flags = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < flags->len; i++)
        g_ptr_array_add(all_flags, g_strdup(flags->pdata[i]));
    if (language->start == START_LINKED)
        add_header_folders(all_flags, recipe->files);
    add_flags(all_flags, shortcuts);
    g_auto(GStrv) line = toolchain_command_line(language, recipe->sources, all_flags);
    return toolchain_run(sandbox, (const char *const *)line, recipe->files, language->product,
                         error);
}

static bool mentions_iostream(const Recipe *recipe)
{
    for (guint i = 0; i < recipe->sources->len; i++)
        if (slice_contains(slice_of_bytes(fileset_get(recipe->files, recipe->sources->pdata[i])),
                           "<iostream>"))
            return true;
    return false;
}

// Gold links C++ several times faster. A suite that says how to link gets what it asked for.
static bool can_use_gold(const GPtrArray *flags)
{
    static const char *const linker_flags[] = {"-fuse-ld", "-Wl,", "-Xlinker", "-l", "-static"};
    for (guint i = 0; i < flags->len; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(linker_flags); j++)
            if (g_str_has_prefix(flags->pdata[i], linker_flags[j]))
                return false;
    g_autofree char *gold = sandbox_find_program("ld.gold");
    return gold != NULL;
}

// A failure counts against the student only if the smallest program does build. That is tried
// with the suite's flags, and if need be without them, to tell whose fault it is.
static bool check_compiler_works(Sandbox *sandbox, const Recipe *recipe, const GPtrArray *flags,
                                 GError **error)
{
    const Language *language = recipe->language;
    g_autoptr(GBytes) source = bytes_from_string(language->empty_program);
    g_autoptr(FileSet) files = fileset_new();
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(sources, g_strconcat("pegmark_probe", language->extensions[0], NULL));
    fileset_put_all(files, recipe->settings->files);
    fileset_put(files, sources->pdata[0], source);
    const Recipe smallest = {.language = language, .files = files, .sources = sources};

    g_autoptr(Outcome) with_flags = compile(sandbox, &smallest, flags, NULL, error);
    if (!with_flags || outcome_exited(with_flags, 0))
        return with_flags != NULL;
    g_autoptr(GPtrArray) no_flags = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Outcome) bare = compile(sandbox, &smallest, no_flags, NULL, error);
    if (!bare)
        return false;
    g_autofree char *why = describe_failure(with_flags);
    if (outcome_exited(bare, 0))
        return fail(error, FAULT_CALLER, "no %s program builds with the suite's build.flags: %s",
                    language->title, why);
    return fail(error, FAULT_HOST, "%s cannot build even an empty program: %s",
                language->compile[0], why);
}

// The linker's words about main are no help to a beginner.
static void reword_main_error(Build *build, const Recipe *recipe)
{
    char *plainly = NULL;
    if (strstr(build->message, "multiple definition of `main'"))
        plainly = entry_point_describe_rivals(recipe);
    else if (strstr(build->message, "undefined reference to `main'"))
        plainly = g_strdup(ENTRY_POINT_MISSING);
    if (plainly) {
        g_free(build->message);
        build->message = plainly;
    }
}

static Build *build_sources(Toolchain *toolchain, const Recipe *recipe,
                            const char *const *extra_flags, GError **error)
{
    const Language *language = recipe->language;
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    // Flags are for GCC, unless the suite takes one language only.
    GStrv languages = recipe->settings->languages;
    if (language->start == START_LINKED || (languages && g_strv_length(languages) == 1))
        add_flags(flags, (const char *const *)recipe->settings->flags);
    if (language->start == START_LINKED)
        add_flags(flags, extra_flags);

    bool is_cxx = language == language_named("c++");
    g_autofree char *headers =
        is_cxx && mentions_iostream(recipe) ? header_cache_find(toolchain, language, flags) : NULL;
    const char *shortcuts[3] = {NULL};
    const char **next_shortcut = shortcuts;
    if (headers)
        *next_shortcut++ = "-I" SANDBOX_SHARED;
    if (is_cxx && can_use_gold(flags))
        *next_shortcut++ = "-fuse-ld=gold";

    g_autoptr(Sandbox) sandbox =
        sandbox_open(&(SandboxPlan){.layers = toolchain->layers, .shared_folder = headers});
    const char *version = toolchain_version(toolchain, sandbox, language, error);
    g_autoptr(Outcome) outcome = version ? compile(sandbox, recipe, flags, shortcuts, error) : NULL;
    // Shortcuts change the wording of errors, and must never be the cause of one.
    if (outcome && *shortcuts && outcome->end == END_EXIT && outcome->code != 0) {
        outcome_free(outcome);
        outcome = compile(sandbox, recipe, flags, NULL, error);
    }
    if (!outcome)
        return NULL;

    g_autoptr(Build) build = build_from(outcome, version);
    if (build->message) {
        if (!check_compiler_works(sandbox, recipe, flags, error))
            return NULL;
        reword_main_error(build, recipe);
    }
    return g_steal_pointer(&build);
}

static Build *build_as_it_is(const Recipe *recipe)
{
    Build *build = g_new0(Build, 1);
    build->files = fileset_new();
    fileset_put_all(build->files, recipe->files);
    return build;
}

static Build *build_by_command(const Toolchain *toolchain, const Recipe *recipe, GError **error)
{
    const char *line = recipe->settings->command;
    g_autoptr(Sandbox) sandbox = sandbox_open(&(SandboxPlan){.layers = toolchain->layers});
    const char *const argv[] = {"sh", "-c", line, NULL};
    g_autoptr(Outcome) outcome = toolchain_run(sandbox, argv, recipe->files, "*", error);
    return outcome && toolchain_check_found(line, outcome, error) ? build_from(outcome, NULL)
                                                                  : NULL;
}

Build *build_run(Toolchain *toolchain, const Recipe *recipe, const char *const *extra_flags,
                 GError **error)
{
    if (recipe->kind == RECIPE_SOURCES)
        return build_sources(toolchain, recipe, extra_flags, error);
    if (recipe->kind == RECIPE_COMMAND && recipe->settings->command)
        return build_by_command(toolchain, recipe, error);
    return build_as_it_is(recipe);
}
