#include "class/publish.h"

#include "report/class.h"

#include <sys/stat.h>

static const struct {
    const char *name;
    ClassWriter *write;
    FileWorth worth;
} reports[] = {
    {RESULTS_HTML, report_class_html, FILE_DERIVED},
    {RESULTS_CSV, report_class_csv, FILE_PRECIOUS},
    {RESULTS_JSON, report_class_json, FILE_PRECIOUS},
};

static bool put_reports(ResultsFolder *folder, const GPtrArray *results, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        reports[i].write(text, results);
        if (!results_folder_put(folder, reports[i].name, (Slice){text->str, text->len},
                                reports[i].worth, error))
            return false;
    }
    return true;
}

static bool put_feedback(ResultsFolder *folder, const Publication *publication, GError **error)
{
    for (size_t i = 0; i < publication->results->len; i++) {
        Result *result = publication->results->pdata[i];
        if (publication->reveal)
            result_drop_staff_notes(result);
        else
            result_redact(result);
        g_autoptr(GString) text = g_string_new(NULL);
        report_text(text, result, &(ReportOptions){0});
        g_autofree char *name = results_feedback_name(result->student);
        if (!results_folder_put(folder, name, (Slice){text->str, text->len}, FILE_DERIVED, error))
            return false;
    }
    return true;
}

// What only the earlier results.json knows of goes before that is replaced, so that a run killed
// between two renames leaves nothing that the next cannot put right.
bool publish(ResultsFolder *folder, const Publication *publication, GError **error)
{
    const Earlier *earlier = publication->earlier;
    for (size_t i = 0; i < earlier->dropped->len; i++) {
        const Result *result = earlier->dropped->pdata[i];
        g_autofree char *name = results_feedback_name(result->student);
        results_folder_remove(folder, name);
    }
    if (!publication->adjustments && earlier->of_another_suite)
        results_folder_remove(folder, RESULTS_ADJUSTMENTS);

    return (!publication->adjustments ||
            results_folder_put(folder, RESULTS_ADJUSTMENTS,
                               adjustments_file(publication->adjustments), FILE_PRECIOUS, error)) &&
           put_reports(folder, publication->results, error) &&
           (!publication->gradebook ||
            results_folder_put(folder, RESULTS_GRADEBOOK, slice_of_bytes(publication->gradebook),
                               FILE_PRECIOUS, error)) &&
           put_feedback(folder, publication, error) && results_folder_commit(folder, error);
}

// 0 if there is no such file.
static int64_t written_at_us(const ResultsFolder *folder, const char *name)
{
    g_autofree char *path = results_folder_path(folder, name);
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

bool publish_left_old_gradebook(const ResultsFolder *folder)
{
    int64_t gradebook_us = written_at_us(folder, RESULTS_GRADEBOOK);
    return gradebook_us != 0 && gradebook_us < written_at_us(folder, RESULTS_CSV);
}
