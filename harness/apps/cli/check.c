#include "apps/cli/console.h"
#include "apps/cli/options.h"
#include "apps/cli/sources.h"
#include "apps/cli/watch.h"
#include "base/shell.h"
#include "course/lateness.h"
#include "grade/grade.h"

#include <errno.h>

typedef struct {
    Options *options;
    GStrv cases;
    char *metadata;
    gboolean reveal, watch, require_sandbox;
} CheckRequest;

static bool check_case_names(const CheckRequest *check, const Suite *suite, GError **error)
{
    for (char **name = check->cases; name && *name; name++)
        if (!cases_find(suite->cases, *name) && !cases_find(suite->withheld, *name))
            return fail(error, FAULT_CALLER,
                        "%s has no case `%s`; without --case, every case is run and named",
                        suite->path, *name);
    return true;
}

// Students run their own code, so an exposure is worth a notice but no refusal.
static bool choose_layers(const CheckRequest *check, const Suite *suite, Layers *layers,
                          GError **error)
{
    if (!options_layers(check->options, layers, error))
        return false;
    g_autofree char *exposure = describe_exposure(*layers, suite, NULL);
    if (exposure && check->require_sandbox)
        return fail(error, FAULT_HOST, "hidden cases cannot be protected: %s", exposure);
    if (exposure && !check->options->no_sandbox)
        console_notice("the sandbox is incomplete: %s", exposure);
    return true;
}

// This command again, for the student to add --case to.
static char *own_command(const Options *options)
{
    GString *line = g_string_new(NULL);
    shell_append_word(line, program_invocation_name);
    shell_append_word(line, check_command.name);
    for (char **argument = options->arguments; *argument; argument++)
        shell_append_word(line, *argument);
    if (options->suite) {
        shell_append_word(line, "--suite");
        shell_append_word(line, options->suite);
    }
    return g_string_free(line, FALSE);
}

static Result *grade(const CheckRequest *check, const Suite *suite, const Submission *submission,
                     GError **error)
{
    Layers layers;
    if (!choose_layers(check, suite, &layers, error))
        return NULL;
    g_autoptr(Runner) runner = host_runner_new(layers);
    g_auto(Grader) grader = grader_for(suite, runner);
    // The paths of an autograder mean nothing to its reader.
    g_autofree char *command =
        g_strcmp0(check->options->format, "gradescope") == 0 ? NULL : own_command(check->options);
    GradeOptions options = {
        .only_cases = check->cases,
        .explained = check->reveal ? EXPLAIN_ALL_CASES : EXPLAIN_PUBLIC_CASES,
        .check_command = command,
    };
    g_autoptr(Result) result = grade_submission(&grader, submission, &options, error);
    if (!result ||
        (check->metadata && !lateness_from_metadata(check->metadata, suite, result, error)))
        return NULL;
    result_note_manual_items(result, suite);
    return g_steal_pointer(&result);
}

static bool report(const CheckRequest *check, const Suite *suite, const Result *result,
                   GError **error)
{
    g_autoptr(StudentView) view =
        student_view_new(result, check->reveal ? SHOW_EVERYTHING : SHOW_PUBLIC);
    ReportOptions style = console_report_options();
    style.hidden_visibility = suite->hidden_visibility;
    g_autoptr(GString) out = g_string_new(NULL);
    report_writer_named(check->options->format)(out, view, &style);
    return console_print(out, error);
}

static int check_once(const CheckRequest *check, GError **error)
{
    g_autoptr(Suite) suite = options_load_suite(check->options, SUITE_FOR_GRADING, error);
    if (!suite || !check_case_names(check, suite, error))
        return FAULT_CALLER;
    g_autoptr(Submission) submission = sources_load(check->options->arguments, suite, error);
    if (!submission)
        return FAULT_CALLER;

    g_autoptr(Result) result = grade(check, suite, submission, error);
    if (!result) {
        // A program that reads the output is owed a document, which holds no score.
        g_autoptr(Result) scoreless = grade_without_score(suite, submission, *error);
        if (!g_str_equal(check->options->format, "text"))
            report(check, suite, scoreless, NULL);
        return FAULT_HOST;
    }
    if (!report(check, suite, result, error))
        return FAULT_HOST;
    if (result->error)
        return result->fault;
    return result_is_perfect(result) ? STATUS_OK : STATUS_FINDINGS;
}

static int check_on_each_save(const CheckRequest *check, GError **error)
{
    const char *suite_path = options_suite_path(check->options, error);
    if (!suite_path)
        return FAULT_CALLER;
    for (;;) {
        g_autofree char *before = watch_snapshot(check->options->arguments, suite_path);
        watch_clear_screen();
        g_autoptr(GError) problem = NULL;
        check_once(check, &problem);
        if (problem)
            console_error(problem);
        console_notice("watching for changes; press Ctrl-C to stop");
        watch_wait_for_change(check->options->arguments, suite_path, before);
    }
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    CheckRequest check = {.options = &options};
    const GOptionEntry entries[] = {
        LIST_OPTION("case", &check.cases, "NAME", "Run only this case"),
        FLAG_OPTION("reveal", &check.reveal, "Explain hidden cases too"),
        FLAG_OPTION("watch", &check.watch, "Grade again on each save"),
        TEXT_OPTION("metadata", &check.metadata, "FILE",
                    "Take lateness from Gradescope's submission_metadata.json"),
        FLAG_OPTION("require-sandbox", &check.require_sandbox,
                    "Refuse to grade where hidden cases cannot be protected"),
        {0},
    };
    Syntax syntax = {&check_command, entries, REPORT_FORMAT_NAMES, 0, G_MAXINT};
    if (!options_parse(&options, &syntax, argv, error))
        return FAULT_CALLER;
    return check.watch ? check_on_each_save(&check, error) : check_once(&check, error);
}

const Subcommand check_command = {
    .name = "check",
    .arguments = "[SUBMISSION...]",
    .summary = "Grade one submission: source files, a folder, an archive or an executable",
    .example = "pegmark check main.cpp\npegmark check main.cpp --case reset --watch",
    .run = run,
};
