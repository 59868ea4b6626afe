#include "apps/cli/console.h"
#include "apps/cli/grade_options.h"
#include "base/system/workers.h"
#include "base/text.h"
#include "course/gradebook/handing_back.h"
#include "course/lateness.h"
#include "course/publish.h"
#include "course/regrade.h"
#include "course/results/sources.h"
#include "course/slurm.h"
#include "host/runner.h"
#include "host/toolchain.h"
#include "report/class/class.h"
#include "report/pen.h"

#include <stdio.h>

#define SLURM_LOGS "slurm"

// The results folder must exist by now, since its mode is part of what protects it.
static bool set_up(Grading *grading, const GradeRequest *request, const Class *class,
                   GError **error)
{
    const Suite *suite = class->suite;
    const char *secrets[] = {request->class.path, request->class.out, request->class.gradebook.path,
                             NULL};
    Layers layers;
    if (!options_safe_layers(request->options, suite, secrets, &layers, error))
        return false;
    g_autofree char *folder = results_folder_path(class->folder, RESULTS_STORE);
    g_autofree char *toolchain = toolchain_describe(layers);
    *grading =
        (Grading){suite,
                  class->roster,
                  arena_keep(class->arena, host_runner_new(layers), (GDestroyNotify)runner_free),
                  arena_keep(class->arena, run_store_open(folder, toolchain),
                             (GDestroyNotify)run_store_close),
                  request->class.out,
                  request->jobs ?: workers_available()};
    FOR_EACH (const Case *, test, suite->cases)
        run_store_expect(grading->store, test->run.input);
    return true;
}

static int status_of(const GPtrArray *results, GError **error)
{
    const Result *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < results->len; i++)
        if (((const Result *)results->pdata[i])->error && count++ == 0)
            first = results->pdata[i];
    if (!first)
        return STATUS_OK;
    fail(error, first->fault, "no score for %zu student%s; %s: %s", count, text_plural(count),
         first->student, first->error);
    return first->fault;
}

// Without a `heading`, the first line is one.
static void write_list(GString *out, const char *heading, const GPtrArray *lines,
                       const ReportOptions *style)
{
    if (lines->len == 0)
        return;
    Pen pen = pen_new(out, style);
    pen_end_line(&pen);
    pen_line(&pen, 0, INK_STRONG, "%s", heading ?: (const char *)lines->pdata[0]);
    for (size_t i = !heading; i < lines->len; i++)
        pen_line(&pen, 2, INK_PLAIN, "%s", (const char *)lines->pdata[i]);
}

static void write_summary(GString *out, const Class *class, const GPtrArray *results,
                          const GPtrArray *on_lateness, const GPtrArray *on_gradebook,
                          const ReportOptions *style)
{
    if (class->roster->lms)
        g_string_append_printf(out, "The class is a download from %s.\n\n",
                               class->roster->lms->title);
    report_class_summary(out, results, style);
    write_list(out, "Notes", class->roster->notes, style);
    write_list(out, "Marks", class->marks->remarks, style);
    write_list(out, "Lateness", on_lateness, style);
    write_list(out, NULL, on_gradebook, style);
    if (class->earlier->results->len > 0) {
        g_string_append_c(out, '\n');
        report_class_changes(out, class->earlier->results, results, style);
    }
}

static void write_path(GString *out, const char *title, const char *path)
{
    g_autofree char *label = text_label(path);
    g_string_append_printf(out, "%-11s%s\n", title, label);
}

static bool anyone(const GPtrArray *results, bool (*applies)(const Result *))
{
    for (guint i = 0; i < results->len; i++)
        if (applies(results->pdata[i]))
            return true;
    return false;
}

static void write_ending(GString *out, const GradeRequest *request, const Publication *published)
{
    const Class *class = published->class;
    const GPtrArray *results = published->results;
    if (request->dry_run) {
        g_string_append(out, "\nThis was a dry run: no result was changed.\n");
        return;
    }
    const char *const files[][2] = {
        {"Report:", RESULTS_HTML},
        {"Grades:", RESULTS_CSV},
        {"Marks:", results_folder_has(class->folder, RESULTS_MARKS) ? RESULTS_MARKS : NULL},
        {"Sheets:", *published->shares ? published->shares : NULL},
        {"Feedback:", RESULTS_FEEDBACK "/"},
        {"To upload:", roster_takes_feedback(class->roster) ? RESULTS_FEEDBACK_ZIP : NULL},
        {"Gradebook:", class->gradebook ? RESULTS_GRADEBOOK : NULL},
    };
    g_string_append_c(out, '\n');
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path =
            files[i][1] ? results_folder_path(class->folder, files[i][1]) : NULL;
        if (path)
            write_path(out, files[i][0], path);
    }
    if (request->class.sources)
        write_path(out, "Sources:", request->class.sources);
    if (anyone(results, result_is_unmarked))
        g_string_append(out, "Before you upload, mark in the report or in a copy of " RESULTS_MARKS
                             ", and merge that with --marks.\n");
    if (anyone(results, result_has_conflict) || anyone(results, result_program_is_in_doubt))
        g_string_append(out, "Some scores are disputed or in doubt. Before you upload, decide them "
                             "in the report or in the empty rows of " RESULTS_MARKS ".\n");
    if (published->left_sheet)
        g_string_append(
            out, RESULTS_MARKS
            " was saved during this run, and was left as it is. Grade again to count it.\n");
    if (request->class.students && (class->gradebook || roster_takes_feedback(class->roster)))
        g_string_append(out, "What is to be uploaded holds only the students who were regraded.\n");
    if (!class->gradebook && publish_left_old_gradebook(class->folder))
        g_string_append(out, RESULTS_GRADEBOOK
                        " is older than these grades; renew it with --gradebook.\n");
}

static int grade_class(const GradeRequest *request, const Suite *suite, GError **error)
{
    ClassPurpose purpose = request->dry_run ? CLASS_PREVIEW : CLASS_PUBLISH;
    g_autoptr(Class) class = class_open(suite, &request->class, purpose, error);
    Grading grading;
    if (!class || !lateness_check_zone(suite, error) || !set_up(&grading, request, class, error) ||
        !grading_check_reference(&grading, error))
        return FAULT_HOST;
    g_autoptr(GPtrArray) results = regrade_run(&grading, class, error);
    if (!results || !earlier_give_way(class->earlier, results, error))
        return FAULT_HOST;
    g_autoptr(GPtrArray) on_lateness = strings_new(), on_gradebook = strings_new();
    marks_apply(class->marks, results);
    lateness_apply(class, results, on_lateness);
    Disclosure disclosure = request->reveal ? SHOW_HIDDEN : SHOW_PUBLIC;
    g_autoptr(GBytes) gradebook =
        class->gradebook ? gradebook_fill(class->gradebook, results, disclosure, on_gradebook)
                         : NULL;
    g_autoptr(FileSet) feedback =
        feedback_for_lms(class->roster, results, disclosure, class->roster->notes);

    // Beside JSON, the words are for whoever reads stderr.
    bool as_json = options_want_json(request->options);
    ReportOptions style = as_json ? (ReportOptions){0} : console_report_options();
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(GString) json = g_string_new(NULL);
    write_summary(words, class, results, on_lateness, on_gradebook, &style);
    if (as_json)
        report_class_json(json, results);

    g_autofree char *command = grade_request_again(request);
    Publication publication = {class,     command,  results,
                               gradebook, feedback, .disclosure = disclosure};
    const char *sources = request->class.sources;
    if (purpose == CLASS_PUBLISH && ((sources && !sources_write(sources, class->roster, error)) ||
                                     !publish(&publication, error)))
        return FAULT_HOST;
    write_ending(words, request, &publication);
    if (as_json)
        fputs(words->str, stderr);
    return console_print(as_json ? json : words, error) ? status_of(results, error) : FAULT_HOST;
}

static int grade_shard(const GradeRequest *request, const Suite *suite, GError **error)
{
    g_autoptr(Class) class = class_open(suite, &request->class, CLASS_SHARD, error);
    Grading grading;
    if (!class || !set_up(&grading, request, class, error))
        return FAULT_CALLER;
    // The command that writes the reports may run on a machine that lacks what the suite needs.
    if (request->shard == 1 && !grading_check_reference(&grading, error))
        return FAULT_CALLER;
    g_autoptr(GPtrArray) share =
        grading_shard(class->roster->students, request->shard, request->shard_count);
    g_autoptr(GPtrArray) results = grading_run(&grading, share, error);
    if (!results)
        return FAULT_HOST;

    g_autoptr(GString) out = g_string_new(NULL);
    if (options_want_json(request->options))
        report_class_json(out, results);
    else
        g_string_printf(out,
                        "Shard %zu/%zu: graded %u of %u students. Without --shard, this command "
                        "writes the reports.\n",
                        request->shard, request->shard_count, share->len,
                        class->roster->students->len);
    return console_print(out, error) ? status_of(results, error) : FAULT_HOST;
}

// Whatever would make the last step refuse is found before the cluster is put to work.
static bool run_shards_on_slurm(const GradeRequest *request, const Suite *suite, GError **error)
{
    g_autoptr(Class) class = class_open(suite, &request->class, CLASS_PREVIEW, error);
    Grading grading;
    g_auto(GStrv) command = class && set_up(&grading, request, class, error)
                                ? grade_request_shard_command(request, suite, error)
                                : NULL;
    if (!command)
        return false;

    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t shard = 1; shard <= request->slurm_shards; shard++) {
        g_autoptr(GPtrArray) share =
            grading_shard(class->roster->students, shard, request->slurm_shards);
        g_autoptr(GPtrArray) done = grading_recall(&grading, share);
        if (done->len < share->len)
            g_array_append_val(missing, shard);
    }
    g_autofree char *logs = results_folder_path(class->folder, SLURM_LOGS);
    // Held on, the lock would keep any other grader waiting for as long as the job is queued.
    g_clear_pointer(&class, class_close);
    SlurmArray array = {logs, command, missing, request->slurm_shards, request->jobs};
    return missing->len == 0 || slurm_run(&array, error);
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    GradeRequest request = {.options = &options};
    if (!grade_request_parse(&request, argv, error))
        return FAULT_CALLER;
    g_autoptr(Suite) suite = options_load_suite(&options, SUITE_FOR_GRADING, error);
    if (!suite)
        return FAULT_CALLER;
    if (request.slurm_shards && !run_shards_on_slurm(&request, suite, error))
        return FAULT_HOST;
    return request.shard ? grade_shard(&request, suite, error)
                         : grade_class(&request, suite, error);
}

const Subcommand grade_command = {
    .name = "grade",
    .arguments = "CLASS",
    .summary = "Grade a class: a folder of submissions, or an LMS's download",
    .example = "pegmark grade submissions.zip\n"
               "pegmark grade submissions.zip --gradebook grades-from-canvas.csv\n"
               "pegmark grade submissions.zip --marks style.csv",
    .run = run,
};
