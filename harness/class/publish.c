#include "class/publish.h"

#include "report/class.h"
#include "system/transaction.h"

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

static bool put_reports(Transaction *transaction, const GPtrArray *results, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        reports[i].write(text, results);
        if (!transaction_write(transaction, reports[i].name, (Slice){text->str, text->len}, 0666,
                               reports[i].worth, error))
            return false;
    }
    return true;
}

static bool put_feedback(Transaction *transaction, const Publication *publication, GError **error)
{
    for (size_t i = 0; i < publication->results->len; i++) {
        const Result *result = publication->results->pdata[i];
        g_autoptr(StudentView) view =
            student_view_new(result, publication->reveal ? SHOW_HIDDEN : SHOW_PUBLIC);
        g_autoptr(GString) text = g_string_new(NULL);
        report_text(text, view, &(ReportOptions){0});
        g_autofree char *name = results_feedback_name(result->student);
        if (!transaction_write(transaction, name, (Slice){text->str, text->len}, 0666, FILE_DERIVED,
                               error))
            return false;
    }
    return true;
}

// What only the earlier results.json knows of goes before that is replaced, so that a run killed
// between two renames leaves nothing that the next cannot put right.
bool publish(ResultsFolder *folder, const Publication *publication, GError **error)
{
    g_autofree char *path = results_folder_path(folder, "");
    g_autoptr(Transaction) transaction = transaction_new(path);
    const Earlier *earlier = publication->earlier;
    for (size_t i = 0; i < earlier->dropped->len; i++) {
        const Result *result = earlier->dropped->pdata[i];
        g_autofree char *name = results_feedback_name(result->student);
        transaction_remove(transaction, name);
    }
    if (!publication->adjustments && earlier->of_another_suite)
        transaction_remove(transaction, RESULTS_ADJUSTMENTS);

    bool done =
        (!publication->adjustments || transaction_write(transaction, RESULTS_ADJUSTMENTS,
                                                        adjustments_file(publication->adjustments),
                                                        0666, FILE_PRECIOUS, error)) &&
        put_reports(transaction, publication->results, error) &&
        (!publication->gradebook ||
         transaction_write(transaction, RESULTS_GRADEBOOK, slice_of_bytes(publication->gradebook),
                           0666, FILE_PRECIOUS, error)) &&
        put_feedback(transaction, publication, error) && transaction_commit(transaction, error);
    g_prefix_error(error, "no report was changed: ");
    return done;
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
