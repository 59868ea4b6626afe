#include "apps/cli/console.h"
#include "apps/cli/options.h"
#include "author/add.h"
#include "author/hunt/print.h"
#include "course/class.h"
#include "suite/yaml_text.h"

#define DEFAULT_SEED 1
#define DEFAULT_EFFORT 20
#define MAX_EFFORT 1000
#define DEFAULT_TIME_S 60
#define DEFAULT_TIME_WITHOUT_CLASS_S 300
#define MAX_TIME_S 86400

typedef struct {
    Options *options;
    char *seed, *effort, *time;
    gboolean add;
} HuntRequest;

// `text` NULL leaves `number` as it is.
static bool read_whole(const char *option, const char *text, guint min, guint max, guint64 *number,
                       GError **error)
{
    return !text || g_ascii_string_to_unsigned(text, 10, min, max, number, NULL) ||
           fail(error, FAULT_CALLER, "%s cannot be `%s`; write a whole number from %u to %u",
                option, text, min, max);
}

static bool read_numbers(const HuntRequest *request, HuntOptions *options, GError **error)
{
    guint64 seed = DEFAULT_SEED, effort = DEFAULT_EFFORT;
    if (!read_whole("--seed", request->seed, 0, G_MAXUINT32, &seed, error) ||
        !read_whole("--effort", request->effort, 1, MAX_EFFORT, &effort, error))
        return false;
    char *rest = NULL;
    double time_s = request->options->arguments[0] ? DEFAULT_TIME_S : DEFAULT_TIME_WITHOUT_CLASS_S;
    if (request->time)
        time_s = g_ascii_strtod(request->time, &rest);
    if ((rest && *rest) || !(time_s >= 0.001 && time_s <= MAX_TIME_S))
        return fail(error, FAULT_CALLER,
                    "--time cannot be `%s`; write a number of seconds above 0, up to %d",
                    request->time, MAX_TIME_S);
    *options = (HuntOptions){(guint32)seed, effort, (int64_t)(time_s * 1000)};
    return true;
}

static char *const *names_of_files(const GPtrArray *expectations, Arena *arena)
{
    char **names = arena_keep(arena, g_new0(char *, expectations->len + 1), g_free);
    for (guint i = 0; i < expectations->len; i++)
        names[i] = ((const Expectation *)expectations->pdata[i])->name;
    return names[0] ? names : NULL;
}

// The line of YAML for a command or flags that are not the suite's, or NULL.
static char *own_build(Arena *arena, const Suite *suite, const BuildSettings *build)
{
    g_autoptr(GString) entry = g_string_new("build: {");
    if (g_strcmp0(build->command, suite->build.command) != 0)
        yaml_text_append(g_string_append(entry, "command: "), slice_of_string(build->command));
    else if (build->flags != suite->build.flags)
        yaml_text_append_list(g_string_append(entry, "flags: "), build->flags);
    else
        return NULL;
    return arena_text(arena, slice_of_string(g_string_append_c(entry, '}')->str));
}

// NULL if it has the suite's.
static char *const *own_files(Arena *arena, const Case *test)
{
    static char *const none[] = {NULL};
    const Node *list = node_get(test->node, "files");
    return list ? (char *const *)new_case_files(arena, list)->pdata ?: none : NULL;
}

// A hidden case for each proposal.
static GArray *plan_cases(const Suite *suite, const Hunt *hunt, Arena *arena)
{
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(NewCase));
    guint number = 0;
    FOR_EACH (const Proposal *, proposal, hunt->proposals) {
        const Checks *checks = &proposal->test->checks;
        char name[32];
        do
            g_snprintf(name, sizeof name, HUNT_CASE_PREFIX "%u", ++number);
        while (cases_find(suite->cases, name));
        NewCase wanted = {
            .name = arena_text(arena, slice_of_string(name)),
            .description = proposal->description,
            .hidden = true,
            .input = proposal->input->typed,
            .program = proposal->test->build->program,
            .shell_line = proposal->test->shell_line,
            .args = proposal->input->args,
            .files = own_files(arena, proposal->test),
            .call = proposal->test->call.code,
            .is_example = true,
            .output_files = names_of_files(checks->output_files, arena),
            .checker = suite->defaults->checks.checker ? NULL : checks->checker,
            .ignores_stdout = !checks->expect,
            .grades_stderr = checks->expect_stderr != NULL,
            .exit_code = checks->exit_code == EXIT_CODE_ANY ? NULL : &checks->exit_code,
        };
        if (checks->checker_args != suite->defaults->checks.checker_args)
            new_case_add_entry(arena, &wanted,
                               new_case_list(arena, "checker_args", checks->checker_args));
        new_case_add_entry(arena, &wanted,
                           new_case_list(arena, "expect_contains", checks->contains));
        new_case_add_entry(arena, &wanted, own_build(arena, suite, proposal->test->build));
        g_array_append_val(cases, wanted);
    }
    return cases;
}

static bool print(const Options *options, const Hunt *hunt, const Summary *added, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (options_want_json(options)) {
        g_autoptr(json_t) document = hunt_to_json(hunt);
        json_t *names = json_array();
        for (guint i = 0; added && i < added->cases->len; i++)
            json_array_append_new(names,
                                  json_string(((CaseSummary *)added->cases->pdata[i])->name));
        json_object_set_new(document, "added", names);
        json_print_document(out, document);
        return console_print(out, error);
    }
    ReportOptions style = console_report_options();
    hunt_text(out, hunt, &style);
    if (added) {
        g_string_append_c(out, '\n');
        summary_text(out, added, &style);
    } else {
        hunt_offer_text(out, hunt, &style);
    }
    return console_print(out, error);
}

static int hunt_and_add(const HuntRequest *request, HuntOptions options, const Suite *suite,
                        GError **error)
{
    const char *class = request->options->arguments[0];
    g_autoptr(Roster) roster = class ? class_open_roster(suite, class, NULL, error) : NULL;
    // Without a class, only the author's own code runs.
    Layers layers;
    if (class ? !roster || !options_safe_layers(request->options, suite,
                                                (const char *[]){class, NULL}, &layers, error)
              : !options_layers(request->options, &layers, error))
        return FAULT_CALLER;
    g_autoptr(Runner) runner = host_runner_new(layers);
    g_autoptr(Hunt) hunt = hunt_run(suite, runner, roster, options, error);
    if (!hunt)
        return FAULT_HOST;

    g_autoptr(GArray) cases = plan_cases(suite, hunt, request->options->arena);
    bool adding = request->add && cases->len > 0;
    g_autoptr(Summary) added = adding ? add_cases(suite->path, runner, cases, error) : NULL;
    // The findings took long to get, so they are printed even if they could not be added.
    if (!print(request->options, hunt, added, *error ? NULL : error) || *error)
        return FAULT_HOST;
    if (request->add && !adding)
        console_notice("nothing was added");
    return hunt->findings->len > 0 ? STATUS_FINDINGS : STATUS_OK;
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    HuntRequest request = {.options = &options};
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &request.seed,
         "The same seed gives the same findings (default: " G_STRINGIFY(DEFAULT_SEED) ")", "N"},
        {"effort", 0, 0, G_OPTION_ARG_FILENAME, &request.effort,
         "How much to try; twice as much takes twice as long (default: " G_STRINGIFY(
             DEFAULT_EFFORT) ")",
         "N"},
        {"time", 0, 0, G_OPTION_ARG_FILENAME, &request.time,
         "Search for at most this long (default: " G_STRINGIFY(DEFAULT_TIME_S) ", or " G_STRINGIFY(
             DEFAULT_TIME_WITHOUT_CLASS_S) " without a class)",
         "SECONDS"},
        {"add", 0, 0, G_OPTION_ARG_NONE, &request.add,
         "Add the inputs as hidden cases worth 0 points", NULL},
        {0},
    };
    Syntax syntax = {&hunt_command, entries, "text|json", 0, 1};
    HuntOptions numbers = {0};
    if (!options_parse(&options, &syntax, argv, error) || !read_numbers(&request, &numbers, error))
        return FAULT_CALLER;
    g_autoptr(Suite) suite = options_load_suite(&options, SUITE_FOR_GRADING, error);
    return suite ? hunt_and_add(&request, numbers, suite, error) : FAULT_CALLER;
}

const Subcommand hunt_command = {
    .name = "hunt",
    .arguments = "[CLASS]",
    .summary = "Find the cases that the suite lacks, with a class or before there is one",
    .example = "pegmark hunt --add\npegmark hunt submissions/\npegmark hunt submissions.zip --seed "
               "2 --add",
    .run = run,
};
