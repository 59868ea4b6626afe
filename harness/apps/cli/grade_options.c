#include "apps/cli/grade_options.h"

#include "base/shell.h"
#include "host/toolchain.h"

#include <errno.h>

#define DEFAULT_OUT "results"

static bool parse_shard(GradeRequest *request, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    return (g_strv_length(parts) == 2 &&
            options_number("N", parts[1], 1, GRADE_MAX_SHARDS, &request->shard_count, NULL) &&
            options_number("I", parts[0], 1, request->shard_count, &request->shard, NULL)) ||
           fail(error, FAULT_CALLER,
                "--shard cannot be `%s`; give I/N, with I from 1 to N and N at most %d", text,
                GRADE_MAX_SHARDS);
}

static bool check_combination(const GradeRequest *request, GError **error)
{
    const struct {
        bool given;
        const char *name;
    } about_reports[] = {
        {request->class.gradebook.path, "--gradebook"},
        {request->class.adjust, "--adjust"},
        {request->class.marks, "--marks"},
        {request->class.students, "--student"},
        {request->class.sources, "--sources"},
        {request->reveal, "--reveal"},
        {request->dry_run, "--dry-run"},
        {request->class.replace, "--replace"},
        {request->class.renamed, "--renamed"},
        {request->class.shares, "--deal"},
        {request->slurm_shards, "--slurm"},
    };
    for (size_t i = 0; request->shard && i < G_N_ELEMENTS(about_reports); i++)
        if (about_reports[i].given)
            return fail(error, FAULT_CALLER,
                        "a shard writes no reports; give %s to the `pegmark grade` without --shard",
                        about_reports[i].name);
    const GradebookOptions *gradebook = &request->class.gradebook;
    if (!gradebook->path && (gradebook->column || gradebook->scale || gradebook->zero_missing))
        return fail(error, FAULT_CALLER, "%s is about a gradebook; name one with --gradebook",
                    gradebook->column  ? "--column"
                    : gradebook->scale ? "--scale"
                                       : "--zero-missing");
    if (request->class.students && gradebook->zero_missing)
        return fail(error, FAULT_CALLER,
                    "--zero-missing is about the whole class; leave out --student");
    if (request->class.submission && (!request->class.students || request->class.students[1]))
        return fail(error, FAULT_CALLER,
                    "--submission replaces one student's files; name that one with --student");
    if (request->class.students && request->slurm_shards)
        return fail(error, FAULT_CALLER, "--student needs no cluster; leave out --slurm");
    return *request->class.out || fail(error, FAULT_CALLER, "--out is empty; name a folder");
}

bool grade_request_parse(GradeRequest *request, char **argv, GError **error)
{
    char *jobs = NULL, *shard = NULL, *slurm = NULL, *deal = NULL;
    const GOptionEntry entries[] = {
        TEXT_OPTION("out", &request->class.out, "DIR",
                    "The results folder (default: " DEFAULT_OUT ")"),
        TEXT_OPTION("jobs", &jobs, "N", "Grade this many at once (default: all cores)"),
        TEXT_OPTION("gradebook", &request->class.gradebook.path, "CSV",
                    "Fill in a copy of this gradebook from an LMS"),
        TEXT_OPTION("column", &request->class.gradebook.column, "TITLE",
                    "The gradebook's column to fill"),
        FLAG_OPTION("scale", &request->class.gradebook.scale,
                    "Convert scores to the gradebook's maximum"),
        FLAG_OPTION("zero-missing", &request->class.gradebook.zero_missing,
                    "Give 0 to gradebook rows that handed in nothing"),
        LIST_OPTION("marks", &request->class.marks, "CSV", "Merge a sheet of marks"),
        TEXT_OPTION("deal", &deal, "N", "Deal marks.csv out into this many sheets"),
        TEXT_OPTION("adjust", &request->class.adjust, "CSV",
                    "Add or take points: student, points, note"),
        LIST_OPTION("student", &request->class.students, "ID", "Regrade only this student"),
        TEXT_OPTION("submission", &request->class.submission, "PATH",
                    "Grade that student on these files from now on"),
        TEXT_OPTION("sources", &request->class.sources, "DIR",
                    "Write each student's sources, for a similarity tool"),
        FLAG_OPTION("reveal", &request->reveal, "Explain hidden cases in the feedback too"),
        FLAG_OPTION("dry-run", &request->dry_run, "Show what would change, and change no result"),
        FLAG_OPTION("replace", &request->class.replace,
                    "Drop earlier grades that this run does not renew"),
        FLAG_OPTION("renamed", &request->class.renamed,
                    "The results are this suite's, under its former name"),
        TEXT_OPTION("shard", &shard, "I/N", "Do one share of the work, and write no reports"),
        TEXT_OPTION("slurm", &slurm, "N", "Do the work as N shards on a Slurm cluster"),
        {0},
    };
    Syntax syntax = {&grade_command, entries, "text|json", 1, 1};
    if (!options_parse(request->options, &syntax, argv, error))
        return false;
    request->class.path = request->options->arguments[0];
    request->class.out = request->class.out ?: DEFAULT_OUT;
    return options_number("--jobs", jobs, 1, GRADE_MAX_JOBS, &request->jobs, error) &&
           options_number("--deal", deal, 1, GRADE_MAX_SHARES, &request->class.shares, error) &&
           options_number("--slurm", slurm, 1, GRADE_MAX_SHARDS, &request->slurm_shards, error) &&
           (!shard || parse_shard(request, shard, error)) && check_combination(request, error);
}

static void add_path(GStrvBuilder *builder, const char *path)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *absolute = g_build_filename(g_path_is_absolute(path) ? "/" : here, path, NULL);
    g_strv_builder_add(builder, absolute);
}

GStrv grade_request_shard_command(const GradeRequest *request, const Suite *suite, GError **error)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", error);
    if (!executable)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    // A login node has other packages than the nodes, but must find their work in the store.
    g_autofree char *toolchain = toolchain_of_system();
    g_autofree char *setting = g_strconcat(TOOLCHAIN_VARIABLE "=", toolchain, NULL);
    g_strv_builder_add_many(builder, "/usr/bin/env", setting, executable, grade_command.name, NULL);
    add_path(builder, request->class.path);
    g_strv_builder_add(builder, "--suite");
    add_path(builder, suite->path);
    g_strv_builder_add(builder, "--out");
    add_path(builder, request->class.out);
    if (request->options->no_sandbox)
        g_strv_builder_add(builder, "--no-sandbox");
    return g_strv_builder_end(builder);
}

char *grade_request_again(const GradeRequest *request)
{
    const ClassOptions *class = &request->class;
    const struct {
        const char *name, *value;
        bool is_set;
    } options[] = {
        {"--suite", .value = request->options->suite},
        {"--out", .value = g_str_equal(class->out, DEFAULT_OUT) ? NULL : class->out},
        {"--gradebook", .value = class->gradebook.path},
        {"--column", .value = class->gradebook.column},
        {"--scale", .is_set = class->gradebook.scale},
        {"--zero-missing", .is_set = class->gradebook.zero_missing},
        {"--reveal", .is_set = request->reveal && !class->students},
        {"--no-sandbox", .is_set = request->options->no_sandbox},
    };
    GString *line = g_string_new(NULL);
    shell_append_word(line, program_invocation_name);
    shell_append_word(line, grade_command.name);
    shell_append_word(line, class->path);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        if (options[i].value || options[i].is_set)
            shell_append_word(line, options[i].name);
        if (options[i].value)
            shell_append_word(line, options[i].value);
    }
    return g_string_free(line, FALSE);
}
