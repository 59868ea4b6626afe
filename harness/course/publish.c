#include "course/publish.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/system/transaction.h"
#include "base/system/zip.h"
#include "course/gradebook/handing_back.h"
#include "course/marks/view.h"
#include "course/page.h"
#include "course/regrade.h"
#include "report/class/class.h"
#include "report/json.h"

#include <sys/stat.h>

static const struct {
    const char *name;
    ClassWriter *write;
} reports[] = {
    {RESULTS_CSV, report_class_csv},
    {RESULTS_JSON, report_class_json},
};

static bool put_reports(Transaction *transaction, const GPtrArray *results, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        reports[i].write(text, results);
        if (!transaction_write(transaction, reports[i].name, (Slice){text->str, text->len}, 0666,
                               FILE_PRECIOUS, error))
            return false;
    }
    return true;
}

// A kept student's file may explain more than their result still can, so it stays if it is true.
static bool feedback_stands(const Class *class, const Student *student, const Result *result,
                            const char *name)
{
    if (!student->is_kept || !results_folder_has(class->folder, name))
        return false;
    g_autoptr(json_t) before =
        result_to_json_without_cases(g_hash_table_lookup(class->earlier->by_student, student->id));
    g_autoptr(json_t) after = result_to_json_without_cases(result);
    return json_equal(before, after);
}

static bool put_feedback(Transaction *transaction, const Publication *publication, GError **error)
{
    const Class *class = publication->class;
    for (size_t i = 0; i < publication->results->len; i++) {
        const Result *result = publication->results->pdata[i];
        g_autofree char *name = results_feedback_name(result->student);
        if (feedback_stands(class, class->roster->students->pdata[i], result, name))
            continue;
        g_autoptr(GBytes) text = feedback_file(result, publication->disclosure);
        if (!transaction_write(transaction, name, slice_of_bytes(text), 0666, FILE_DERIVED, error))
            return false;
    }
    if (!publication->lms_feedback) {
        transaction_remove(transaction, RESULTS_FEEDBACK_ZIP);
        return true;
    }
    g_autoptr(GBytes) zip = zip_of_files(publication->lms_feedback, NULL, error);
    return zip && transaction_write(transaction, RESULTS_FEEDBACK_ZIP, slice_of_bytes(zip), 0666,
                                    FILE_DERIVED, error);
}

// Does nothing for NULL.
static bool put_precious(Transaction *transaction, const char *name, GBytes *content,
                         GError **error)
{
    return !content || transaction_write(transaction, name, slice_of_bytes(content), 0666,
                                         FILE_PRECIOUS, error);
}

// Moves a file into replaced/, unless it is not there. A copy that is there already will do.
static bool set_aside(Transaction *transaction, const ResultsFolder *folder, const char *name,
                      GError **error)
{
    if (!results_folder_has(folder, name))
        return true;
    g_autofree char *path = results_folder_path(folder, name);
    g_autoptr(GBytes) content = disk_read(path, GB, error);
    const char *dot = strchr(name, '.');
    for (size_t number = 1; content; number++) {
        g_autofree char *copy =
            g_strdup_printf(RESULTS_REPLACED "/%.*s-%zu%s", (int)(dot - name), name, number, dot);
        g_autofree char *copy_path = results_folder_path(folder, copy);
        if (!results_folder_has(folder, copy) || disk_holds(copy_path, slice_of_bytes(content)))
            return put_precious(transaction, copy, content, error);
    }
    return false;
}

// Each file is copied before the history replaces it, and removed only once the history stands.
static bool put_history(Transaction *transaction, const Class *class, GError **error)
{
    const ResultsFolder *folder = class->folder;
    bool is_afresh = class->earlier->of_another_suite;
    if (!set_aside(transaction, folder, RESULTS_OLD_ADJUSTMENTS, error) ||
        (is_afresh && (!set_aside(transaction, folder, RESULTS_HISTORY, error) ||
                       !set_aside(transaction, folder, RESULTS_MARKS, error))) ||
        !transaction_write(transaction, RESULTS_HISTORY, history_text(class->marks->history), 0666,
                           FILE_PRECIOUS, error))
        return false;
    if (results_folder_has(folder, RESULTS_OLD_ADJUSTMENTS))
        transaction_remove(transaction, RESULTS_OLD_ADJUSTMENTS);
    if (is_afresh)
        transaction_remove(transaction, RESULTS_MARKS);
    return true;
}

static char *share_name(const char *round, guint index)
{
    return g_strdup_printf("%s/marks-%u.csv", round, index + 1);
}

// Someone may be filling in a sheet where it lies, so none is ever written over.
static bool round_is_free(const ResultsFolder *folder, const char *round, const GPtrArray *shares)
{
    g_autofree char *beyond = share_name(round, shares->len);
    bool is_free = !results_folder_has(folder, beyond);
    for (guint i = 0; is_free && i < shares->len; i++) {
        const GString *share = shares->pdata[i];
        g_autofree char *name = share_name(round, i);
        g_autofree char *path = results_folder_path(folder, name);
        is_free =
            !results_folder_has(folder, name) || disk_holds(path, (Slice){share->str, share->len});
    }
    return is_free;
}

static bool put_shares(Transaction *transaction, const Publication *publication, char **round,
                       GError **error)
{
    const Class *class = publication->class;
    g_autoptr(GPtrArray) shares =
        view_shares(class->marks, publication->results, publication->shares);
    for (size_t number = 1; !*round || !round_is_free(class->folder, *round, shares); number++) {
        g_free(*round);
        *round = g_strdup_printf(RESULTS_SHEETS "/round-%zu", number);
    }
    for (guint i = 0; i < shares->len; i++) {
        const GString *share = shares->pdata[i];
        g_autofree char *name = share_name(*round, i);
        if (!transaction_write(transaction, name, (Slice){share->str, share->len}, 0666,
                               FILE_PRECIOUS, error))
            return false;
    }
    return true;
}

static bool put_sheet(Transaction *transaction, const Publication *publication, GError **error)
{
    const Class *class = publication->class;
    if (!class->kept_sheet && !view_is_wanted(class->marks, publication->results))
        return true;
    g_autoptr(GString) sheet = view_sheet(class->marks, publication->results);
    return transaction_write(transaction, RESULTS_MARKS, (Slice){sheet->str, sheet->len}, 0666,
                             FILE_PRECIOUS, error);
}

static bool sheet_is_as_read(const Class *class)
{
    g_autofree char *path = results_folder_path(class->folder, RESULTS_MARKS);
    return !results_folder_has(class->folder, RESULTS_MARKS) ||
           (class->kept_sheet && disk_holds(path, slice_of_bytes(class->kept_sheet->bytes)));
}

static void remove_outdated(Transaction *transaction, const Earlier *earlier)
{
    for (size_t i = 0; i < earlier->dropped->len; i++) {
        g_autofree char *name =
            results_feedback_name(((const Result *)earlier->dropped->pdata[i])->student);
        transaction_remove(transaction, name);
    }
    for (size_t i = 0; earlier->of_another_suite && i < earlier->results->len; i++) {
        g_autofree char *name =
            regrade_replacement_name(((const Result *)earlier->results->pdata[i])->student);
        transaction_remove(transaction, name);
    }
}

// A run that is killed between two renames leaves nothing that the next cannot put right: the
// history comes before its views, and results.json, by which the next run tells what is out of
// date, after the feedback. Nothing stops staff from saving marks.csv meanwhile, so that is
// replaced last, and only if it is still the file that was merged.
bool publish(const Publication *publication, Published *published, GError **error)
{
    const Class *class = publication->class;
    g_autofree char *path = results_folder_path(class->folder, "");
    g_autoptr(Transaction) grades = transaction_new(path);
    g_autoptr(Transaction) sheet = transaction_new(path);
    remove_outdated(grades, class->earlier);
    bool done =
        put_history(grades, class, error) &&
        put_precious(grades, class->replacement_name, class->replacement, error) &&
        put_feedback(grades, publication, error) && page_put(grades, publication, error) &&
        put_reports(grades, publication->results, error) &&
        put_precious(grades, RESULTS_GRADEBOOK, publication->gradebook, error) &&
        (!publication->shares || put_shares(grades, publication, &published->shares, error)) &&
        transaction_commit(grades, error);
    g_prefix_error(error, "no report was changed: ");
    if (!done || !put_sheet(sheet, publication, error))
        return false;
    published->left_sheet = !sheet_is_as_read(class);
    return published->left_sheet || transaction_commit(sheet, error);
}

void published_clear(Published *published)
{
    g_free(published->shares);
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
