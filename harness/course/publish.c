#include "course/publish.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/system/transaction.h"
#include "base/system/zip.h"
#include "course/gradebook/handing_back.h"
#include "course/marks/mark_sheet.h"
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

static GBytes *read_kept(const ResultsFolder *folder, const char *name, GError **error)
{
    g_autofree char *path = results_folder_path(folder, name);
    return disk_read(path, GB, error);
}

char *publish_name_for_old_adjustments(const Class *class)
{
    g_autofree char *path = results_folder_path(class->folder, RESULTS_ADJUSTMENTS);
    bool stays = class->adjustments ? disk_holds(path, adjustments_file(class->adjustments))
                                    : !class->earlier->of_another_suite;
    if (stays || !results_folder_has(class->folder, RESULTS_ADJUSTMENTS))
        return NULL;
    for (size_t number = 1;; number++) {
        g_autofree char *name = g_strdup_printf(RESULTS_REPLACED "/adjustments-%zu.csv", number);
        if (!results_folder_has(class->folder, name))
            return g_steal_pointer(&name);
    }
}

static bool put_adjustments(Transaction *transaction, const Class *class, GError **error)
{
    g_autofree char *name = publish_name_for_old_adjustments(class);
    g_autoptr(GBytes) old = name ? read_kept(class->folder, RESULTS_ADJUSTMENTS, error) : NULL;
    if (name && (!old || !put_precious(transaction, name, old, error)))
        return false;
    if (name && !class->adjustments)
        transaction_remove(transaction, RESULTS_ADJUSTMENTS);
    return !class->adjustments ||
           transaction_write(transaction, RESULTS_ADJUSTMENTS, adjustments_file(class->adjustments),
                             0666, FILE_PRECIOUS, error);
}

static bool put_displaced_marks(Transaction *transaction, const Class *class, GError **error)
{
    const char *name = RESULTS_REPLACED "/" RESULTS_MARKS;
    const GString *rows = marks_displaced(class->marks);
    if (rows->len == 0)
        return true;
    g_autoptr(GBytes) old = results_folder_has(class->folder, name)
                                ? read_kept(class->folder, name, error)
                                : bytes_from_string(MARK_SHEET_HEADER);
    if (!old)
        return false;
    g_autoptr(GString) log =
        g_string_new_len(slice_of_bytes(old).data, (gssize)slice_of_bytes(old).length);
    g_string_append(log, rows->str);
    return transaction_write(transaction, name, (Slice){log->str, log->len}, 0666, FILE_PRECIOUS,
                             error);
}

static bool put_marks(Transaction *transaction, const Publication *publication, GError **error)
{
    g_autoptr(GString) sheet = marks_sheet(publication->class->marks, publication->results);
    return put_displaced_marks(transaction, publication->class, error) &&
           (!sheet || transaction_write(transaction, RESULTS_MARKS, (Slice){sheet->str, sheet->len},
                                        0666, FILE_PRECIOUS, error));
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

// What only the earlier results.json knows of goes before that is replaced, so that a run killed
// between two renames leaves nothing that the next cannot put right.
bool publish(const Publication *publication, GError **error)
{
    const Class *class = publication->class;
    g_autofree char *path = results_folder_path(class->folder, "");
    g_autoptr(Transaction) transaction = transaction_new(path);
    remove_outdated(transaction, class->earlier);
    bool done =
        put_adjustments(transaction, class, error) && put_marks(transaction, publication, error) &&
        put_precious(transaction, class->replacement_name, class->replacement, error) &&
        page_put(transaction, publication, error) &&
        put_reports(transaction, publication->results, error) &&
        put_precious(transaction, RESULTS_GRADEBOOK, publication->gradebook, error) &&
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
