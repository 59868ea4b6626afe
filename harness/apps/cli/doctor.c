#include "apps/cli/console.h"
#include "apps/cli/options.h"
#include "base/text.h"
#include "base/version.h"
#include "grade/build/compiler.h"
#include "report/json.h"

#include <unistd.h>

static const struct {
    Layers layer;
    const char *name, *effect;
} layer_table[] = {
    {LAYER_NAMESPACES, "namespaces", "its own files, processes and network"},
    {LAYER_LANDLOCK, "landlock", "only listed paths can be opened"},
    {LAYER_SECCOMP, "seccomp", "no sockets or unusual system calls"},
    {LAYER_OTHER_USER, "other-user", "a user id that owns nothing (only when run as root)"},
};

// A gap is open when none of the layers that close it is in force.
typedef struct {
    Layers closed_by;
    const char *what;
} Gap;

static const Gap gap_table[] = {
    {LAYERS_HIDING_FILES | LAYER_OTHER_USER,
     "A program can read and write all that you can, hidden cases included."},
    {LAYERS_HIDING_FILES, "A program can read and write what file modes leave open, such as /tmp."},
    {LAYER_NAMESPACES | LAYER_SECCOMP, "A program can open sockets."},
    {LAYER_NAMESPACES | LAYER_SECCOMP | LAYER_OTHER_USER, "A program can signal your processes."},
    {LAYER_NAMESPACES, "Each file that a program writes is limited, but not their total size."},
    {LAYER_NAMESPACES | LAYER_OTHER_USER, "A process limit above 1 is only approximate."},
    {0},
};

// What programs or their authors cannot have, in the same way.
static const Gap loss_table[] = {
    {LAYER_INTERCEPTION, "Failures get no replay, so they do not show where input was typed. Cases "
                         "with `prompts: ignore` or an interactor get no score."},
    {LAYER_NAMESPACES | LAYER_INTERCEPTION,
     "A program cannot use System V IPC, and may be unable to use /tmp and "
     "/dev/shm, to change a file's mode, or to signal its own children."},
    {LAYER_NAMESPACES,
     "A program cannot use POSIX message queues, or start a session with setsid()."},
    {0},
};

static json_t *list_open(const Gap *gap, Layers layers)
{
    json_t *list = json_array();
    for (; gap->what; gap++)
        if (!(layers & gap->closed_by))
            json_array_append_new(list, json_string(gap->what));
    return list;
}

static json_t *list_gaps(Layers layers, const char *exposure)
{
    json_t *gaps = list_open(gap_table, layers);
    if (geteuid() == 0 && !(layers & LAYER_OTHER_USER))
        json_array_append_new(gaps, json_string("A program runs as root, though without root's "
                                                "capabilities: pegmark cannot change user here."));
    if (exposure && layers & (LAYERS_HIDING_FILES | LAYER_OTHER_USER)) {
        g_autofree char *label = text_label(exposure);
        json_array_append_new(gaps, json_sprintf("The suite: %s.", label));
    }
    return gaps;
}

static json_t *list_languages(Layers layers)
{
    g_autoptr(Runner) runner = host_runner_new(layers);
    json_t *languages = json_object();
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++) {
        g_autofree char *version = compiler_version(runner, language, NULL);
        json_object_set_new(languages, language->name,
                            version ? json_string(version) : json_null());
    }
    return languages;
}

static json_t *examine(Layers layers, const Suite *suite)
{
    json_t *in_force = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(layer_table); i++)
        json_object_set_new(in_force, layer_table[i].name,
                            json_boolean(layers & layer_table[i].layer));
    g_autofree char *exposure = suite ? describe_exposure(layers, suite, NULL) : NULL;
    bool is_protected = !exposure && layers & (LAYERS_HIDING_FILES | LAYER_OTHER_USER);
    g_autofree char *python = isolation_python_environment();
    g_autofree char *label = python ? text_label(python) : NULL;
    return json_pack("{si so ss* so sb so sb so}", "format", PEGMARK_FORMAT, "languages",
                     list_languages(layers), "python_environment", label, "isolation", in_force,
                     "secrets_protected", is_protected, "not_protected",
                     list_gaps(layers, exposure), "replay", (layers & LAYER_INTERCEPTION) != 0,
                     "lost", list_open(loss_table, layers));
}

static void write_list(GString *out, const char *heading, const json_t *sentences)
{
    if (json_array_size(sentences) > 0)
        g_string_append_printf(out, "\n%s\n", heading);
    for (size_t i = 0; i < json_array_size(sentences); i++)
        g_string_append_printf(out, "  %s\n", json_string_value(json_array_get(sentences, i)));
}

static void write_text(GString *out, const json_t *findings)
{
    g_string_append(out, "Languages\n");
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++) {
        const char *version =
            json_string_at(json_object_get(findings, "languages"), language->name);
        g_string_append_printf(out, "  %-12s%s%s\n", language->title,
                               version ? version : "missing; install ",
                               version ? "" : language->package);
    }

    const char *python = json_string_at(findings, "python_environment");
    if (python)
        g_string_append_printf(out, "  Python is that of the virtual environment %s.\n", python);
    else if (g_getenv("VIRTUAL_ENV"))
        g_string_append(
            out,
            "  The virtual environment is not used: its python3 is missing or leads into /tmp.\n");

    g_string_append(out, "\nIsolation\n");
    for (size_t i = 0; i < G_N_ELEMENTS(layer_table); i++) {
        const json_t *on =
            json_object_get(json_object_get(findings, "isolation"), layer_table[i].name);
        g_string_append_printf(out, "  %-12s%-5s%s\n", layer_table[i].name,
                               json_is_true(on) ? "on" : "off", layer_table[i].effect);
    }

    write_list(out, "Lost on this host", json_object_get(findings, "lost"));
    write_list(out, "Not protected", json_object_get(findings, "not_protected"));
    g_string_append(out, json_is_true(json_object_get(findings, "secrets_protected"))
                             ? "\nHidden cases are safe from the programs that are graded here.\n"
                             : "\nHidden cases are not safe here: `grade` and `hunt` refuse to run "
                               "without --no-sandbox.\n");
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    Syntax syntax = {&doctor_command, NULL, "text|json", 0, 0};
    Layers layers;
    if (!options_parse(&options, &syntax, argv, error) || !options_layers(&options, &layers, error))
        return FAULT_CALLER;
    // Only a suite that was asked for has to be there.
    g_autoptr(Suite) suite =
        options_load_suite(&options, SUITE_FOR_RECORDING, options.suite ? error : NULL);
    if (*error)
        return FAULT_CALLER;

    g_autoptr(json_t) findings = examine(layers, suite);
    g_autoptr(GString) out = g_string_new(NULL);
    if (options_want_json(&options))
        json_print_document(out, findings);
    else
        write_text(out, findings);
    console_print(out, error);
    return STATUS_OK;
}

const Subcommand doctor_command = {
    .name = "doctor",
    .arguments = "",
    .summary = "Say which compilers and which isolation this host has",
    .example = "pegmark doctor",
    .run = run,
};
