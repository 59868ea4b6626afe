#include "course/publish.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/system/transaction.h"
#include "base/system/zip.h"
#include "course/gradebook/handing_back.h"
#include "course/marks/view.h"
#include "course/regrade.h"
#include "report/class/class.h"
#include "report/class/page_files.h"
#include "report/json.h"

#include <sys/stat.h>

// After its first failure it writes nothing more.
typedef struct {
    const ResultsFolder *folder;
    Transaction *transaction;
    GError *error;
} FolderWriter;

static void put(FolderWriter *writer, const char *name, Slice content, Durability worth)
{
    if (!writer->error)
        transaction_write(writer->transaction, name, content, 0666, worth, &writer->error);
}

// Takes `text`.
static void put_text(FolderWriter *writer, const char *name, GString *text, Durability worth)
{
    put(writer, name, slice_of_buffer(text), worth);
    g_string_free(text, TRUE);
}

static void put_report(FolderWriter *writer, const char *name, ClassWriter *write,
                       const GPtrArray *results)
{
    GString *text = g_string_new(NULL);
    write(text, results);
    put_text(writer, name, text, FILE_PRECIOUS);
}

// Whether a file that is never written over can have this name.
static bool is_free_for(const ResultsFolder *folder, const char *name, Slice content)
{
    g_autofree char *path = results_folder_path(folder, name);
    return !results_folder_has(folder, name) || disk_holds(path, content);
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

static void put_feedback(FolderWriter *writer, const Publication *publication)
{
    const Class *class = publication->class;
    for (size_t i = 0; i < publication->results->len; i++) {
        const Result *result = publication->results->pdata[i];
        g_autofree char *name = results_feedback_name(result->student);
        const Student *student = class->roster->students->pdata[i];
        if (feedback_stands(class, student, result, name))
            continue;
        g_autoptr(GBytes) text =
            feedback_file(result, student->is_kept ? SHOW_PUBLIC : publication->disclosure);
        put(writer, name, slice_of_bytes(text), FILE_DERIVED);
    }
    if (!publication->lms_feedback) {
        transaction_remove(writer->transaction, RESULTS_FEEDBACK_ZIP);
    } else if (!writer->error) {
        g_autoptr(GBytes) zip = zip_of_files(publication->lms_feedback, NULL, &writer->error);
        put(writer, RESULTS_FEEDBACK_ZIP, slice_of_bytes(zip), FILE_DERIVED);
    }
}

// A kept student's files may have changed since they were graded; their earlier script then stays.
static void put_page_files(FolderWriter *writer, const Publication *publication)
{
    const Roster *roster = publication->class->roster;
    g_autoptr(GHashTable) names = string_table_new();
    for (guint i = 0; i < publication->results->len; i++) {
        const Result *result = publication->results->pdata[i];
        g_autofree char *name = page_sources_name(result);
        if (!g_hash_table_add(names, g_strdup(name)))
            continue;
        g_autoptr(Submission) submission = roster_load(roster, roster->students->pdata[i], NULL);
        if (submission &&
            g_strcmp0(fileset_sha256(submission->files), result->submission_sha256) == 0)
            put_text(writer, name, page_sources_script(submission->files), FILE_DERIVED);
    }
    FOR_EACH (const Case *, test, publication->class->suite->cases) {
        g_autofree char *name = page_input_name(test);
        if (name && g_hash_table_add(names, g_strdup(name)))
            put_text(writer, name, page_input_script(test), FILE_DERIVED);
    }
    g_autofree char *path = results_folder_path(writer->folder, PAGE_FILES);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *name = g_build_filename(PAGE_FILES, entry, NULL);
        if (*entry != '.' && g_str_has_suffix(entry, ".js") && !g_hash_table_contains(names, name))
            transaction_remove(writer->transaction, name);
    }
}

static void put_page(FolderWriter *writer, const Publication *publication)
{
    put_page_files(writer, publication);
    g_autofree char *here = g_get_current_dir();
    put_text(writer, PAGE_COMMAND_FILE, page_command_script(here, publication->command),
             FILE_DERIVED);
    GString *page = g_string_new(NULL);
    g_autoptr(json_t) marking = view_for_page(publication->class->marks, publication->results);
    report_class_html(page, publication->results, publication->class->suite, marking);
    put_text(writer, RESULTS_HTML, page, FILE_DERIVED);
}

// Copies a file into replaced/, unless it is not there. A copy that is there already will do.
static void set_aside(FolderWriter *writer, const char *name)
{
    if (writer->error || !results_folder_has(writer->folder, name))
        return;
    g_autofree char *path = results_folder_path(writer->folder, name), *copy = NULL;
    g_autoptr(GBytes) content = disk_read(path, GB, &writer->error);
    const char *dot = strchr(name, '.');
    for (size_t number = 1; !copy || !is_free_for(writer->folder, copy, slice_of_bytes(content));
         number++) {
        g_free(copy);
        copy =
            g_strdup_printf(RESULTS_REPLACED "/%.*s-%zu%s", (int)(dot - name), name, number, dot);
    }
    put(writer, copy, slice_of_bytes(content), FILE_PRECIOUS);
}

// Each file is copied before the history replaces it, and removed only once the history stands.
static void put_history(FolderWriter *writer, const Class *class)
{
    bool is_afresh = class->earlier->of_another_suite;
    set_aside(writer, RESULTS_OLD_ADJUSTMENTS);
    if (is_afresh) {
        set_aside(writer, RESULTS_HISTORY);
        set_aside(writer, RESULTS_MARKS);
    }
    put(writer, RESULTS_HISTORY, slice_of_buffer(class->marks->history->text), FILE_PRECIOUS);
    transaction_remove(writer->transaction, RESULTS_OLD_ADJUSTMENTS);
    if (is_afresh)
        transaction_remove(writer->transaction, RESULTS_MARKS);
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
        g_autofree char *name = share_name(round, i);
        is_free = is_free_for(folder, name, slice_of_buffer(shares->pdata[i]));
    }
    return is_free;
}

static void put_shares(FolderWriter *writer, Publication *publication)
{
    g_autoptr(GPtrArray) shares = view_shares(publication->class->marks, publication->results,
                                              publication->class->options->shares);
    char *round = publication->shares;
    for (size_t number = 1; !*round || !round_is_free(writer->folder, round, shares); number++)
        g_snprintf(round, sizeof publication->shares, RESULTS_SHEETS "/round-%zu", number);
    for (guint i = 0; i < shares->len; i++) {
        g_autofree char *name = share_name(round, i);
        put(writer, name, slice_of_buffer(shares->pdata[i]), FILE_PRECIOUS);
    }
}

// Nothing stops staff from saving marks.csv meanwhile, so it is replaced only if it is still the
// file that was merged.
static bool publish_sheet(Publication *publication, GError **error)
{
    const Class *class = publication->class;
    g_autofree char *path = results_folder_path(class->folder, RESULTS_MARKS);
    g_autoptr(Transaction) transaction = transaction_new(NULL);
    g_autoptr(GString) sheet =
        class->kept_sheet || view_is_wanted(class->marks, publication->results)
            ? view_sheet(class->marks, publication->results)
            : NULL;
    if (sheet &&
        !transaction_write(transaction, path, slice_of_buffer(sheet), 0666, FILE_PRECIOUS, error))
        return false;
    publication->left_sheet =
        results_folder_has(class->folder, RESULTS_MARKS) &&
        !(class->kept_sheet && disk_holds(path, slice_of_bytes(class->kept_sheet->bytes)));
    return publication->left_sheet || transaction_commit(transaction, error);
}

static void remove_outdated(Transaction *transaction, const Earlier *earlier)
{
    FOR_EACH (const Result *, result, earlier->dropped) {
        g_autofree char *name = results_feedback_name(result->student);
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
// date, after the feedback.
bool publish(Publication *publication, GError **error)
{
    const Class *class = publication->class;
    g_autoptr(Transaction) transaction = transaction_new(class->folder->path);
    FolderWriter writer = {class->folder, .transaction = transaction};
    remove_outdated(transaction, class->earlier);
    put_history(&writer, class);
    if (class->replacement)
        put(&writer, class->replacement_name, slice_of_bytes(class->replacement), FILE_PRECIOUS);
    put_feedback(&writer, publication);
    put_page(&writer, publication);
    put_report(&writer, RESULTS_CSV, report_class_csv, publication->results);
    put_report(&writer, RESULTS_JSON, report_class_json, publication->results);
    if (publication->gradebook)
        put(&writer, RESULTS_GRADEBOOK, slice_of_bytes(publication->gradebook), FILE_PRECIOUS);
    if (publication->class->options->shares)
        put_shares(&writer, publication);
    if (!writer.error && transaction_commit(transaction, &writer.error))
        return publish_sheet(publication, error);
    g_propagate_prefixed_error(error, writer.error, "no report was changed: ");
    return false;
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
