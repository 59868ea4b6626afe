#include "course/page.h"

#include "course/marks/view.h"
#include "report/class/class.h"
#include "report/class/page_files.h"

// Takes `text`.
static bool put_text(Transaction *transaction, const char *name, GString *text, GError **error)
{
    g_autoptr(GString) owned = text;
    return transaction_write(transaction, name, (Slice){owned->str, owned->len}, 0666, FILE_DERIVED,
                             error);
}

// A kept student's files may have changed since they were graded; their earlier script then stays.
static bool put_sources(Transaction *transaction, const Publication *publication, GHashTable *names,
                        GError **error)
{
    const Roster *roster = publication->class->roster;
    for (guint i = 0; i < publication->results->len; i++) {
        const Result *result = publication->results->pdata[i];
        g_autofree char *name = page_sources_name(result);
        if (!g_hash_table_add(names, g_strdup(name)))
            continue;
        g_autoptr(Submission) submission = roster_load(roster, roster->students->pdata[i], NULL);
        if (submission &&
            g_strcmp0(fileset_sha256(submission->files), result->submission_sha256) == 0 &&
            !put_text(transaction, name, page_sources_script(submission->files), error))
            return false;
    }
    return true;
}

static bool put_inputs(Transaction *transaction, const Suite *suite, GHashTable *names,
                       GError **error)
{
    for (guint i = 0; i < suite->cases->len; i++) {
        g_autofree char *name = page_input_name(suite->cases->pdata[i]);
        if (name && g_hash_table_add(names, g_strdup(name)) &&
            !put_text(transaction, name, page_input_script(suite->cases->pdata[i]), error))
            return false;
    }
    return true;
}

static void remove_others(Transaction *transaction, const ResultsFolder *folder, GHashTable *names)
{
    g_autofree char *path = results_folder_path(folder, PAGE_FILES);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *name = g_build_filename(PAGE_FILES, entry, NULL);
        if (*entry != '.' && g_str_has_suffix(entry, ".js") && !g_hash_table_contains(names, name))
            transaction_remove(transaction, name);
    }
}

bool page_put(Transaction *transaction, const Publication *publication, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *here = g_get_current_dir();
    if (!put_sources(transaction, publication, names, error) ||
        !put_inputs(transaction, publication->suite, names, error) ||
        !put_text(transaction, PAGE_COMMAND_FILE, page_command_script(here, publication->command),
                  error))
        return false;
    remove_others(transaction, publication->class->folder, names);
    GString *page = g_string_new(NULL);
    g_autoptr(json_t) marking = view_for_page(publication->class->marks, publication->results);
    report_class_html(page, publication->results, publication->suite, marking);
    return put_text(transaction, RESULTS_HTML, page, error);
}
