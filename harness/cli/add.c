#include "author/import.h"
#include "base/disk.h"
#include "cli/authoring.h"

typedef struct {
    Options *options;
    char *input, *input_file, *points, *description, *hint, *checker, *from;
    GStrv args, files, output_files;
    gboolean hidden;
} Add;

// What every new case gets, whether it is named or imported.
static bool read_model(const Add *add, NewCase *model, GError **error)
{
    *model = (NewCase){
        .name = add->options->arguments[0],
        .description = add->description,
        .hint = add->hint,
        .points = POINTS_ONE,
        .hidden = add->hidden,
        .checker = add->checker,
        .args = add->args,
        .files = add->files,
        .output_files = add->output_files,
    };
    if (add->points && (!points_parse(add->points, &model->points) || model->points < 0))
        return fail(error, FAULT_CALLER,
                    "--points cannot be `%s`; write a number such as 0, 3 or 2.5", add->points);
    if (add->from && (model->name || add->input || add->input_file || add->output_files))
        return fail(error, FAULT_CALLER,
                    "--from takes names, inputs and outputs from its folder; give none besides");
    if (!add->from && !model->name)
        return fail(error, FAULT_CALLER,
                    "the case needs a name; write `pegmark add NAME --input TEXT`");
    if (add->input && add->input_file)
        return fail(error, FAULT_CALLER, "both --input and --input-file are given; keep one");
    return true;
}

static GArray *one_case(const Add *add, NewCase *wanted, Arena *arena, GError **error)
{
    GBytes *input = add->input_file ? disk_read(add->input_file, SUITE_MAX_FILE_BYTES, error)
                                    : input_as_typed(slice_of_string(add->input));
    wanted->input = arena_keep_bytes(arena, input);
    if (!wanted->input)
        return NULL;
    GArray *cases = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(NewCase)), wanted, 1);
    return arena_keep(arena, cases, (GDestroyNotify)g_array_unref);
}

static bool add_to_suite(const Add *add, GError **error)
{
    NewCase model;
    if (!read_model(add, &model, error))
        return false;
    g_autoptr(Arena) arena = arena_new();
    GArray *cases = add->from ? import_folder(arena, add->from, &model, error)
                              : one_case(add, &model, arena, error);
    g_autofree char *suite_path = cases ? options_suite_path(add->options, error) : NULL;
    Runner *runner = suite_path ? options_runner(add->options, error) : NULL;
    if (!runner)
        return false;
    g_autoptr(Summary) summary = add_cases(suite_path, runner, cases, error);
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
        {"points", 0, 0, G_OPTION_ARG_FILENAME, &add.points, "What it is worth (default: 1)", "N"},
        {"hidden", 0, 0, G_OPTION_ARG_NONE, &add.hidden, "Put it into the hidden file", NULL},
        {"arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.args,
         "An argument for the program; may be given again", "TEXT"},
        {"file", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.files,
         "A file for the working folder; may be given again", "[NAME=]FILE"},
        {"output-file", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add.output_files,
         "A file that the program must write; may be given again", "NAME"},
        {"description", 0, 0, G_OPTION_ARG_FILENAME, &add.description, "What it tests", "TEXT"},
        {"hint", 0, 0, G_OPTION_ARG_FILENAME, &add.hint, "Shown when it fails", "TEXT"},
        {"checker", 0, 0, G_OPTION_ARG_FILENAME, &add.checker, "A checker, in place of the suite's",
         "PATH"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &add.from,
         "Import each NAME.in with its NAME.ans or NAME.out", "DIR"},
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
    .example = "pegmark add negatives --input '-3 4' --points 2 --hidden\npegmark add --from data",
    .run = run,
};
