#include "apps/cli/authoring.h"
#include "author/calls.h"
#include "author/import/import.h"
#include "author/unit_tests.h"
#include "base/disk.h"

typedef struct {
    Options *options;
    char *input, *input_file, *points, *description, *hint, *checker, *interactor, *from, *tests,
        *exit_code, *program, *shell_line, *call, *calls;
    GStrv args, files, output_files, contains, needs;
    gboolean hidden, extra_credit, memory_check;
} Add;

// What every new case gets, whether it is named or imported.
static bool read_model(const Add *add, Arena *arena, NewCase *model, GError **error)
{
    *model = (NewCase){
        .name = add->options->arguments[0],
        .description = add->description,
        .hint = add->hint,
        .points = POINTS_ONE,
        .hidden = add->hidden,
        .checker = add->checker,
        .interactor = add->interactor,
        .ignores_stdout = add->contains != NULL,
        .call = add->call,
        .program = add->program,
        .shell_line = add->shell_line,
        .args = add->args,
        .files = add->files,
        .output_files = add->output_files,
    };
    new_case_add_entry(arena, model, new_case_list(arena, "expect_contains", add->contains));
    new_case_add_entry(arena, model, new_case_list(arena, "needs", add->needs));
    new_case_add_entry(arena, model, add->memory_check ? "memory_check: true" : NULL);
    new_case_add_entry(arena, model, add->extra_credit ? "extra_credit: true" : NULL);
    gint64 code;
    if (add->exit_code && !g_ascii_string_to_signed(add->exit_code, 10, 0, G_MAXUINT8, &code, NULL))
        return fail(error, FAULT_CALLER, "--exit-code cannot be `%s`; write a number from 0 to 255",
                    add->exit_code);
    if (add->exit_code)
        model->exit_code = arena_keep(arena, g_memdup2(&(int){(int)code}, sizeof(int)), g_free);
    if (add->points && (!points_parse(add->points, &model->points) || model->points < 0))
        return fail(error, FAULT_CALLER,
                    "--points cannot be `%s`; write a number such as 0, 3 or 2.5", add->points);
    if (add->from && (model->name || add->input || add->input_file || add->output_files))
        return fail(
            error, FAULT_CALLER,
            "--from takes names, inputs and outputs from what it imports; give none besides");
    if (add->tests && (model->name || add->from))
        return fail(error, FAULT_CALLER,
                    "--tests names each case after its test; give no name and no --from");
    if (add->calls && (model->name || add->from || add->tests))
        return fail(
            error, FAULT_CALLER,
            "--calls names each case after its function; give no name, no --from and no --tests");
    if (add->call && !model->name)
        return fail(error, FAULT_CALLER,
                    "--call needs a name; write `pegmark add NAME --call CODE`");
    if (!add->from && !add->tests && !add->calls && !model->name)
        return fail(error, FAULT_CALLER,
                    "the case needs a name; write `pegmark add NAME --input TEXT`");
    if (add->input && add->input_file)
        return fail(error, FAULT_CALLER, "both --input and --input-file are given; keep one");
    return true;
}

static bool read_input(const Add *add, Arena *arena, NewCase *model, GError **error)
{
    GBytes *input = add->input_file ? disk_read(add->input_file, SUITE_MAX_FILE_BYTES, error)
                                    : input_as_typed(slice_of_string(add->input));
    return (model->input = arena_keep_bytes(arena, input)) != NULL;
}

static bool add_to_suite(const Add *add, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    NewCase model;
    if (!read_model(add, arena, &model, error) || !read_input(add, arena, &model, error))
        return false;
    g_autofree char *suite_path = options_suite_path(add->options, error);
    Runner *runner = suite_path ? options_runner(add->options, error) : NULL;
    if (!runner)
        return false;
    g_autoptr(GArray) one = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof model), &model, 1);
    GPtrArray *left_out = arena_array(arena);
    if (add->from) {
        g_autoptr(Summary) summary =
            import_tests(suite_path, runner, add->from, &model, add->points != NULL, error);
        return authoring_print(add->options, summary, error);
    }
    GArray *cases = add->calls   ? cases_for_calls(arena, suite_path, add->calls, &model, error)
                    : add->tests ? cases_for_unit_tests(arena, suite_path, runner, add->tests,
                                                        &model, left_out, error)
                                 : one;
    g_autoptr(Summary) summary = cases ? add_cases(suite_path, runner, cases, error) : NULL;
    for (guint i = 0; summary && i < left_out->len; i++)
        summary_add_finding(summary, "left-out", NULL, "%s", (char *)left_out->pdata[i]);
    return authoring_print(add->options, summary, error);
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    Add add = {.options = &options};
    const GOptionEntry entries[] = {
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &add.input,
         "Standard input; a final newline is added", "TEXT"},
        {"input-file", 0, 0, G_OPTION_ARG_FILENAME, &add.input_file,
         "Standard input from a file, byte for byte", "FILE"},
        {"call", 0, 0, G_OPTION_ARG_FILENAME, &add.call, "Call a function, and record its value",
         "CODE"},
        {"points", 0, 0, G_OPTION_ARG_FILENAME, &add.points, "What it is worth (default: 1)", "N"},
        {"hidden", 0, 0, G_OPTION_ARG_NONE, &add.hidden, "Put it into the hidden file", NULL},
        {"program", 0, 0, G_OPTION_ARG_FILENAME, &add.program,
         "The submitted file in which it starts", "FILE"},
        {"run", 0, 0, G_OPTION_ARG_FILENAME, &add.shell_line, "A shell line to run for it", "LINE"},
        {"arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.args,
         "An argument for the program; may be given again", "TEXT"},
        {"file", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.files,
         "A file or folder for the working folder; may be given again", "[NAME=]FILE"},
        {"output-file", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.output_files,
         "A file that the program must write; may be given again", "NAME"},
        {"exit-code", 0, 0, G_OPTION_ARG_FILENAME, &add.exit_code,
         "The exit code that the program must have", "N"},
        {"contains", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.contains,
         "Expect only this within the output; may be given again", "TEXT"},
        {"memory-check", 0, 0, G_OPTION_ARG_NONE, &add.memory_check,
         "Fail a leak or an invalid access", NULL},
        {"needs", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.needs,
         "A case that must pass first; may be given again", "NAME"},
        {"extra-credit", 0, 0, G_OPTION_ARG_NONE, &add.extra_credit,
         "Leave its points out of the maximum", NULL},
        {"interactor", 0, 0, G_OPTION_ARG_FILENAME, &add.interactor,
         "A program that talks to the submission", "PATH"},
        {"description", 0, 0, G_OPTION_ARG_FILENAME, &add.description, "What it tests", "TEXT"},
        {"hint", 0, 0, G_OPTION_ARG_FILENAME, &add.hint, "Shown when it fails", "TEXT"},
        {"checker", 0, 0, G_OPTION_ARG_FILENAME, &add.checker, "A checker, in place of the suite's",
         "PATH"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &add.from,
         "Import tests: of GitHub Classroom, VPL or Kattis, or files NAME.in or NAME.run", "PATH"},
        {"calls", 0, 0, G_OPTION_ARG_FILENAME, &add.calls,
         "Add a case for the call on each line of this file", "FILE"},
        {"tests", 0, 0, G_OPTION_ARG_FILENAME, &add.tests,
         "Add a case for each unit test or doctest in this file", "FILE"},
        {0},
    };
    Syntax syntax = {&add_command, entries, AUTHORING_FORMATS, 0, 1};
    bool added = options_parse(&options, &syntax, argv, error) && add_to_suite(&add, error);
    return added ? STATUS_OK : FAULT_CALLER;
}

const Subcommand add_command = {
    .name = "add",
    .arguments = "NAME",
    .summary = "Add a case, with what the reference prints as its expected output",
    .example = "pegmark add negatives --input '-3 4' --points 2 --hidden\npegmark add found --call "
               "'search(5, [1, 5])'\npegmark add --from "
               "data\npegmark add --tests list_test.cpp",
    .run = run,
};
