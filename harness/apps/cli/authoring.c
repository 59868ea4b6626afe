// The commands that make a suite and check it: init, add, record and verify.
#include "apps/cli/console.h"
#include "apps/cli/options.h"
#include "author/author.h"
#include "author/import/import.h"
#include "base/disk.h"

#define FORMATS "text|json"

// Prints `summary`, and takes it. If it is NULL, `error` is set already.
static int conclude(const Options *options, Summary *summary, int with_findings, GError **error)
{
    g_autoptr(Summary) owned = summary;
    if (!summary)
        return FAULT_CALLER;
    g_autoptr(GString) out = g_string_new(NULL);
    ReportOptions style = console_report_options();
    if (options_want_json(options))
        summary_json(out, summary);
    else
        summary_text(out, summary, &style);
    console_print(out, error);
    return summary->findings->len > 0 ? with_findings : STATUS_OK;
}

static int run_init(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    Syntax syntax = {&init_command, NULL, FORMATS, 1, 1};
    Runner *runner =
        options_parse(&options, &syntax, argv, error) ? options_runner(&options, error) : NULL;
    Summary *summary =
        runner ? init_suite(options.suite ?: "cases.yaml", runner, options.arguments[0], error)
               : NULL;
    return conclude(&options, summary, STATUS_OK, error);
}

// Parses the command line, and finds the suite and a runner for its reference.
static Runner *start(Options *options, Syntax syntax, char **argv, const char **suite_path,
                     GError **error)
{
    return options_parse(options, &syntax, argv, error) &&
                   (*suite_path = options_suite_path(options, error))
               ? options_runner(options, error)
               : NULL;
}

static int run_record(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    const char *path;
    Runner *runner =
        start(&options, (Syntax){&record_command, NULL, FORMATS, 0, G_MAXINT}, argv, &path, error);
    Summary *summary = runner ? record_cases(path, runner, options.arguments, error) : NULL;
    return conclude(&options, summary, STATUS_FINDINGS, error);
}

static int run_verify(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    const char *path;
    Runner *runner =
        start(&options, (Syntax){&verify_command, NULL, FORMATS, 0, 0}, argv, &path, error);
    return conclude(&options, runner ? verify_suite(path, runner, error) : NULL, STATUS_FINDINGS,
                    error);
}

typedef struct {
    NewCase model; // what every new case gets, whether it is named or imported
    char *input, *input_file, *points, *exit_code, *from, *tests, *calls;
    GStrv contains, needs;
    gboolean extra_credit, memory_check, grades_stderr;
} AddRequest;

// NULL if the options go together.
static const char *find_clash(const AddRequest *add)
{
    const NewCase *model = &add->model;
    if (add->from &&
        (model->name || add->input || add->input_file || model->output_files || add->grades_stderr))
        return "--from takes names, inputs and outputs from what it imports; give none besides";
    if (add->tests && (model->name || add->from))
        return "--tests names each case after its test; give no name and no --from";
    if (add->calls && (model->name || add->from || add->tests))
        return "--calls names each case after its function; give no name, no --from and no --tests";
    if (model->call && !model->name)
        return "--call needs a name; write `pegmark add NAME --call CODE`";
    if (!add->from && !add->tests && !add->calls && !model->name)
        return "the case needs a name; write `pegmark add NAME --input TEXT`";
    return add->input && add->input_file ? "both --input and --input-file are given; keep one"
                                         : NULL;
}

static bool complete_model(AddRequest *add, const Options *options, GError **error)
{
    Arena *arena = options->arena;
    NewCase *model = &add->model;
    model->name = options->arguments[0];
    model->ignores_stdout = add->contains != NULL;
    model->grades_stderr = add->grades_stderr;
    model->are_points_given = add->points != NULL;
    new_case_add_entry(arena, model, new_case_list(arena, "expect_contains", add->contains));
    new_case_add_entry(arena, model, new_case_list(arena, "needs", add->needs));
    new_case_add_entry(arena, model, add->memory_check ? "memory_check: true" : NULL);
    new_case_add_entry(arena, model, add->extra_credit ? "extra_credit: true" : NULL);
    size_t code = 0;
    if (!options_number("--exit-code", add->exit_code, 0, G_MAXUINT8, &code, error))
        return false;
    if (add->exit_code)
        model->exit_code = arena_take(arena, g_memdup2(&(int){(int)code}, sizeof(int)));
    if (add->points && (!points_parse(add->points, &model->points) || model->points < 0))
        return fail(error, FAULT_CALLER,
                    "--points cannot be `%s`; write a number such as 0, 3 or 2.5", add->points);
    if (find_clash(add))
        return fail(error, FAULT_CALLER, "%s", find_clash(add));
    GBytes *input = add->input_file ? disk_read(add->input_file, SUITE_MAX_FILE_BYTES, error)
                                    : input_as_typed(slice_of_string(add->input));
    return (model->input = arena_keep_bytes(arena, input)) != NULL;
}

static int run_add(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    AddRequest add = {.model.points = POINTS_ONE};
    const GOptionEntry entries[] = {
        TEXT_OPTION("input", &add.input, "TEXT", "Standard input; a final newline is added"),
        TEXT_OPTION("input-file", &add.input_file, "FILE",
                    "Standard input from a file, byte for byte"),
        TEXT_OPTION("call", &add.model.call, "CODE", "Call a function, and record its value"),
        TEXT_OPTION("points", &add.points, "N", "What it is worth (default: 1)"),
        FLAG_OPTION("hidden", &add.model.hidden, "Put it into the hidden file"),
        TEXT_OPTION("program", &add.model.program, "FILE", "The submitted file in which it starts"),
        TEXT_OPTION("run", &add.model.shell_line, "LINE", "A shell line to run for it"),
        LIST_OPTION("arg", &add.model.args, "TEXT", "An argument for the program"),
        LIST_OPTION("file", &add.model.files, "[NAME=]FILE",
                    "A file or folder for the working folder"),
        LIST_OPTION("output-file", &add.model.output_files, "NAME",
                    "A file that the program must write"),
        FLAG_OPTION("stderr", &add.grades_stderr, "Record and grade standard error too"),
        TEXT_OPTION("exit-code", &add.exit_code, "N", "The exit code that the program must have"),
        LIST_OPTION("contains", &add.contains, "TEXT", "Expect only this within the output"),
        FLAG_OPTION("memory-check", &add.memory_check, "Fail a leak or an invalid access"),
        LIST_OPTION("needs", &add.needs, "NAME", "A case that must pass first"),
        FLAG_OPTION("extra-credit", &add.extra_credit, "Leave its points out of the maximum"),
        TEXT_OPTION("interactor", &add.model.interactor, "PATH",
                    "A program that talks to the submission"),
        TEXT_OPTION("description", &add.model.description, "TEXT", "What it tests"),
        TEXT_OPTION("hint", &add.model.hint, "TEXT", "Shown when it fails"),
        TEXT_OPTION("checker", &add.model.checker, "PATH", "A checker, in place of the suite's"),
        TEXT_OPTION(
            "from", &add.from, "PATH",
            "Import tests: of GitHub Classroom, VPL or Kattis, or files NAME.in or NAME.run"),
        TEXT_OPTION("calls", &add.calls, "FILE",
                    "Add a case for the call on each line of this file"),
        TEXT_OPTION("tests", &add.tests, "FILE",
                    "Add a case for each unit test or doctest in this file"),
        {0},
    };
    const char *path;
    Runner *runner =
        start(&options, (Syntax){&add_command, entries, FORMATS, 0, 1}, argv, &path, error);
    if (!runner || !complete_model(&add, &options, error))
        return FAULT_CALLER;
    const char *source = add.from ?: add.calls ?: add.tests;
    ImportKind kind = add.from ? IMPORT_OTHER_TOOL : add.calls ? IMPORT_CALLS : IMPORT_TESTS;
    Summary *summary = source ? import_cases(path, runner, kind, source, &add.model, error)
                              : add_cases(path, runner, &(GArray){(char *)&add.model, 1}, error);
    return conclude(&options, summary, STATUS_OK, error);
}

const Subcommand init_command = {
    .name = "init",
    .arguments = "REFERENCE",
    .summary = "Start a suite for a new assignment, from its model solution",
    .example = "pegmark init solution.c",
    .run = run_init,
};

const Subcommand add_command = {
    .name = "add",
    .arguments = "NAME",
    .summary = "Add a case, with what the reference prints as its expected output",
    .example = "pegmark add negatives --input '-3 4' --points 2 --hidden\n"
               "pegmark add found --call 'search(5, [1, 5])'\n"
               "pegmark add --from data\n"
               "pegmark add --tests list_test.cpp",
    .run = run_add,
};

const Subcommand record_command = {
    .name = "record",
    .arguments = "[NAME...]",
    .summary = "Write missing or outdated expected output from the reference",
    .example = "pegmark record\npegmark record reset",
    .run = run_record,
};

const Subcommand verify_command = {
    .name = "verify",
    .arguments = "",
    .summary = "Check the suite itself, and list its points",
    .example = "pegmark verify",
    .run = run_verify,
};
