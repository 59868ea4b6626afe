#include "apps/cli/options.h"

#include "run/sandbox/sandbox.h"

#define DEFAULT_SUITE "cases.yaml"

void options_clear(Options *options)
{
    g_clear_pointer(&options->arena, arena_free);
}

static void keep_values(Arena *arena, const GOptionEntry *entry)
{
    for (; entry && entry->long_name; entry++)
        if (entry->arg == G_OPTION_ARG_FILENAME)
            arena_take(arena, *(char **)entry->arg_data);
        else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
            arena_take_strings(arena, *(GStrv *)entry->arg_data);
}

static GOptionContext *context_for(const Syntax *syntax)
{
    const Subcommand *command = syntax->command;
    g_autofree char *name = g_strconcat("pegmark ", command->name, NULL);
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    g_autoptr(GString) example = g_string_append(g_string_new("Example:\n"), command->example);
    g_string_replace(example, "\n", "\n  ", 0);

    g_set_prgname(name);
    GOptionContext *context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, example->str);
    if (syntax->entries)
        g_option_context_add_main_entries(context, syntax->entries, NULL);
    return context;
}

static bool check_usage(const Options *options, const Syntax *syntax, GError **error)
{
    const Subcommand *command = syntax->command;
    int count = (int)g_strv_length(options->arguments);
    if (count < syntax->arguments_min)
        return fail(error, FAULT_CALLER, "%s needs %s; see `pegmark %s --help`", command->name,
                    command->arguments, command->name);
    if (count > syntax->arguments_max)
        return fail(error, FAULT_CALLER, "`%s` is one argument too many; see `pegmark %s --help`",
                    options->arguments[syntax->arguments_max], command->name);
    g_auto(GStrv) formats = g_strsplit(syntax->formats ? syntax->formats : "text", "|", -1);
    return g_strv_contains((const char *const *)formats, options->format) ||
           fail(error, FAULT_CALLER, "there is no format `%s`; use one of %s", options->format,
                syntax->formats);
}

bool options_parse(Options *options, const Syntax *syntax, char **argv, GError **error)
{
    const GOptionEntry format[] = {
        TEXT_OPTION("format", &options->format, syntax->formats,
                    "How to print the result (default: text)"),
        {0},
    };
    const GOptionEntry shared[] = {
        TEXT_OPTION("suite", &options->suite, "FILE",
                    "The suite (default: " DEFAULT_SUITE " here, else beside pegmark)"),
        FLAG_OPTION("no-sandbox", &options->no_sandbox, "Let programs see this machine's files"),
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->arguments, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = context_for(syntax);
    if (syntax->formats)
        g_option_context_add_main_entries(context, format, NULL);
    g_option_context_add_main_entries(context, shared, NULL);

    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &words, &cause))
        return fail(error, FAULT_CALLER, "%s; see `pegmark %s --help`", cause->message,
                    syntax->command->name);
    if (!options->format)
        options->format = g_strdup("text");
    if (!options->arguments)
        options->arguments = g_new0(char *, 1);
    options->arena = arena_new();
    keep_values(options->arena, format);
    keep_values(options->arena, shared);
    keep_values(options->arena, syntax->entries);
    return check_usage(options, syntax, error);
}

bool options_number(const char *option, const char *text, size_t min, size_t max, size_t *number,
                    GError **error)
{
    guint64 read = *number;
    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, &read, NULL))
        return fail(error, FAULT_CALLER, "%s cannot be `%s`; write a whole number from %zu to %zu",
                    option, text, min, max);
    *number = read;
    return true;
}

bool options_want_json(const Options *options)
{
    return g_str_equal(options->format, "json");
}

const char *options_suite_path(const Options *options, GError **error)
{
    if (options->suite || g_file_test(DEFAULT_SUITE, G_FILE_TEST_EXISTS))
        return options->suite ?: DEFAULT_SUITE;
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    char *beside = arena_take(options->arena, suite_path_beside(executable ?: "", DEFAULT_SUITE));
    if (g_file_test(beside, G_FILE_TEST_EXISTS))
        return beside;
    return no_result(fail(error, FAULT_CALLER,
                          "there is no " DEFAULT_SUITE
                          " here or beside pegmark; name a suite with --suite FILE, or "
                          "start one with `pegmark init`"));
}

Suite *options_load_suite(const Options *options, SuitePurpose purpose, GError **error)
{
    const char *path = options_suite_path(options, error);
    return path ? suite_load(path, purpose, error) : NULL;
}

bool options_layers(const Options *options, Layers *layers, GError **error)
{
    return isolation_probe(options->no_sandbox ? LAYERS_ALL & ~LAYERS_HIDING_FILES : LAYERS_ALL,
                           layers, error);
}

Runner *options_runner(const Options *options, GError **error)
{
    Layers layers;
    return options_layers(options, &layers, error)
               ? arena_keep(options->arena, host_runner_new(layers), (GDestroyNotify)runner_free)
               : NULL;
}

char *describe_exposure(Layers layers, const Suite *suite, const char *const *more_secrets)
{
    if (!(layers & (LAYERS_HIDING_FILES | LAYER_OTHER_USER)))
        return g_strdup("this host has neither user namespaces nor Landlock, so a program can read "
                        "all that you can");

    g_autoptr(GPtrArray) secrets = g_ptr_array_new();
    g_ptr_array_extend(secrets, suite->paths, NULL, NULL);
    for (; more_secrets && *more_secrets; more_secrets++)
        g_ptr_array_add(secrets, (void *)*more_secrets);
    const char *exposed = isolation_find_exposed(layers, secrets);
    if (!exposed)
        return NULL;
    if (layers & LAYERS_HIDING_FILES)
        return g_strdup_printf(
            "a program can read %s, which is among the system's folders (move it)", exposed);
    return g_strdup_printf("a program can read %s, since this host has neither user namespaces nor "
                           "Landlock (close its folder to others with chmod o-rwx)",
                           exposed);
}

bool options_safe_layers(const Options *options, const Suite *suite,
                         const char *const *more_secrets, Layers *layers, GError **error)
{
    if (!options_layers(options, layers, error))
        return false;
    g_autofree char *exposure =
        options->no_sandbox ? NULL : describe_exposure(*layers, suite, more_secrets);
    return !exposure || fail(error, FAULT_HOST,
                             "hidden cases cannot be protected: %s; see `pegmark doctor`, or pass "
                             "--no-sandbox if you trust every program",
                             exposure);
}
