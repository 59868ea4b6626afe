#include "course/regrade.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/system/zip.h"
#include "base/text.h"
#include "course/roster/lookup.h"
#include "report/class/class.h"
#include "report/class/page_data.h"

char *regrade_replacement_name(const char *student)
{
    g_autofree char *stem = results_file_stem(student);
    return g_strdup_printf(RESULTS_SUBMISSIONS "/%s.zip", stem);
}

static void add_outsiders(Roster *roster, const ResultsFolder *folder, const Earlier *earlier)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Student *, student, roster->students)
        g_hash_table_add(present, student->id);
    FOR_EACH (const Result *, result, earlier->results) {
        const char *id = result->student;
        g_autofree char *name = regrade_replacement_name(id);
        if (!g_hash_table_contains(present, id) && results_folder_has(folder, name))
            roster_add(roster, id);
    }
}

void regrade_find_replacements(Roster *roster, const ResultsFolder *folder, const Earlier *earlier)
{
    if (earlier)
        add_outsiders(roster, folder, earlier);
    FOR_EACH (Student *, student, roster->students) {
        g_autofree char *name = regrade_replacement_name(student->id);
        if (!results_folder_has(folder, name))
            continue;
        student->replacement = results_folder_path(folder, name);
        g_autofree char *path = text_label(student->replacement);
        strings_add(roster->notes, "%s is graded on %s; delete that to go back to the download",
                    student->id, path);
    }
}

static bool read_replacement(Class *class, Student *student, const char *path, GError **error)
{
    g_autoptr(Submission) submission = submission_load((char *[]){(char *)path, NULL}, NULL, error);
    if (!submission)
        return false;
    if (submission->problem || fileset_count(submission->files) == 0)
        return fail(error, FAULT_CALLER, "%s cannot replace a submission: %s", submission->label,
                    submission->problem ?: "it holds nothing to grade");
    g_free(student->replacement);
    student->replacement = g_strdup(path);
    class->replacement_name = arena_take(class->arena, regrade_replacement_name(student->id));
    class->replacement =
        arena_keep_bytes(class->arena, zip_of_files(submission->files, NULL, error));
    return class->replacement != NULL;
}

static void leave_out_newcomers(const Class *class)
{
    GPtrArray *students = class->roster->students;
    for (guint i = students->len; i-- > 0;) {
        const Student *student = students->pdata[i];
        if (!student->is_kept || g_hash_table_contains(class->earlier->by_student, student->id))
            continue;
        strings_add(class->roster->notes,
                    "%s is new, and will be graded by a run without --student", student->id);
        g_ptr_array_remove_index(students, i);
    }
}

bool regrade_choose(Class *class, GError **error)
{
    const ClassOptions *options = class->options;
    const GPtrArray *students = class->roster->students;
    if (class->earlier->results->len == 0 || class->earlier->of_another_suite)
        return fail(
            error, FAULT_CALLER,
            "%s holds no grades of this suite; grade the whole class first, without --student",
            options->out);
    FOR_EACH (Student *, student, students)
        student->is_kept = true;
    g_autoptr(Lookup) lookup = lookup_new(students, LOOKUP_IDS_AND_NAMES);
    for (char **name = options->students; *name; name++) {
        Student *student = lookup_student(lookup, *name);
        if (!student && options->submission && **name && !lookup_knows(lookup, *name)) {
            student = roster_add(class->roster, *name);
            strings_add(class->roster->notes, "%s is not in the download, and joins the class",
                        student->id);
        }
        if (!student)
            return fail(
                error, FAULT_CALLER,
                "`%s` names no one student of this class; use the \"student\" column of grades.csv",
                *name);
        student->is_kept = false;
        if (options->submission && !read_replacement(class, student, options->submission, error))
            return false;
    }
    leave_out_newcomers(class);
    return true;
}

static bool has_same_verdicts(const Result *a, const Result *b)
{
    bool same = a->cases->len == b->cases->len && a->findings->len == b->findings->len &&
                g_strcmp0(a->submission_sha256, b->submission_sha256) == 0 &&
                g_strcmp0(a->suite_sha256, b->suite_sha256) == 0;
    for (guint i = 0; same && i < a->cases->len; i++) {
        const CaseResult *left = a->cases->pdata[i], *right = b->cases->pdata[i];
        same = left->verdict == right->verdict && left->score == right->score;
    }
    return same;
}

// results.json has only the gist of a failure. The store has all of it, where it still agrees, and
// so has the last report.
static Result *kept_result(const Grading *grading, const Class *class, const json_t *page,
                           Student *student)
{
    g_autoptr(Result) earlier = result_reread(earlier_result(class->earlier, student->id));
    g_autoptr(GPtrArray) stored = grading_recall(grading, &(GPtrArray){(void *[]){student}, 1});
    page_data_restore(page, earlier);
    g_free(earlier->suite); // it may have been renamed
    earlier->suite = text_label(grading->suite->name);
    g_ptr_array_set_size(earlier->marks, 0);
    g_ptr_array_set_size(earlier->adjustments, 0);
    bool is_stored = stored->len > 0 && has_same_verdicts(stored->pdata[0], earlier);
    return is_stored ? g_ptr_array_steal_index(stored, 0) : g_steal_pointer(&earlier);
}

static json_t *read_page(const ResultsFolder *folder)
{
    g_autofree char *path = results_folder_path(folder, RESULTS_HTML);
    g_autoptr(GBytes) html = disk_read(path, 2 * GB, NULL);
    return page_data_read(slice_of_bytes(html));
}

GPtrArray *regrade_run(const Grading *grading, const Class *class, GError **error)
{
    const GPtrArray *students = class->roster->students;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    FOR_EACH (Student *, student, students)
        if (!student->is_kept)
            g_ptr_array_add(chosen, student);
    GPtrArray *results = grading_run(grading, chosen, error);
    g_autoptr(json_t) page = chosen->len < students->len ? read_page(class->folder) : NULL;
    for (guint i = 0; results && i < students->len; i++)
        if (((const Student *)students->pdata[i])->is_kept)
            g_ptr_array_insert(results, (int)i,
                               kept_result(grading, class, page, students->pdata[i]));
    return results;
}
