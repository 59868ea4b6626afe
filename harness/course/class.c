#include "course/class.h"

#include "base/disk.h"
#include "course/regrade.h"
#include "course/results/sources.h"

#include <unistd.h>

// Right inside the class, the results are simply passed over. Deeper, they would make a student of
// the folder around them, or lie in one's submission.
static bool check_placement(const ClassOptions *options, GError **error)
{
    g_autofree char *class = disk_resolve(options->path);
    g_autofree char *out = disk_resolve(options->out);
    g_autofree char *around = g_path_get_dirname(out);
    return !disk_is_within(out, class) || g_str_equal(around, class) ||
           fail(error, FAULT_CALLER,
                "the results in %s would be taken for submissions in %s; choose another --out",
                options->out, options->path);
}

static Roster *open_roster(const Suite *suite, const char *path, const char *out, KnownIds known,
                           GError **error)
{
    g_autoptr(GPtrArray) excluded = g_ptr_array_new();
    if (out)
        g_ptr_array_add(excluded, (void *)out);
    g_ptr_array_add(excluded, suite->path);
    if (suite->hidden_file)
        g_ptr_array_add(excluded, suite->hidden_file);
    return roster_open(path, suite->build.run ? ROSTER_ANY_FILES : ROSTER_KNOWN_FILES, excluded,
                       known, error);
}

Roster *class_open_roster(const Suite *suite, const char *path, const char *out, GError **error)
{
    return open_roster(suite, path, out, (KnownIds){0}, error);
}

static bool open_adjustments(Class *class, const char *given, GError **error)
{
    if (!given && (class->earlier->of_another_suite ||
                   !results_folder_has(class->folder, RESULTS_ADJUSTMENTS)))
        return true;
    g_autofree char *kept = results_folder_path(class->folder, RESULTS_ADJUSTMENTS);
    class->adjustments = adjustments_read(given ? given : kept, class->roster->students,
                                          given ? NULL : class->roster->notes, error);
    return class->adjustments != NULL;
}

static bool open_records(Class *class, const Suite *suite, const ClassOptions *options,
                         GError **error)
{
    class->earlier = earlier_read(class->folder, suite, options->replace, error);
    if (!class->earlier || (options->gradebook.path && !(class->gradebook = gradebook_open(
                                                             &options->gradebook, suite, error))))
        return false;
    g_autoptr(GHashTable) enrolled = class->gradebook ? gradebook_ids(class->gradebook) : NULL;
    KnownIds known = {enrolled, class->earlier->by_student};
    class->roster = open_roster(suite, options->path, options->out, known, error);
    if (!class->roster)
        return false;
    const GPtrArray *students = class->roster->students;
    if (!earlier_take_class(class->earlier, students, error) ||
        (options->students && !regrade_choose(class, options, error)) ||
        !open_adjustments(class, options->adjust, error))
        return false;
    g_autofree char *kept = results_folder_has(class->folder, RESULTS_MARKS)
                                ? results_folder_path(class->folder, RESULTS_MARKS)
                                : NULL;
    class->marks = marks_open(suite, students, class->earlier, kept, options->marks, error);
    return class->marks &&
           (!class->gradebook || gradebook_take_roster(class->gradebook, class->roster, error));
}

Class *class_open(const Suite *suite, const ClassOptions *options, ClassPurpose purpose,
                  GError **error)
{
    g_autoptr(Class) class = g_new0(Class, 1);
    if (!check_placement(options, error) ||
        (options->sources && !sources_check_folder(options->sources, options->path, error)))
        return NULL;
    // The folder comes first, so that the roster can pass it over, but not for a mistyped class.
    if (access(options->path, R_OK) != 0) {
        fail_errno(error, FAULT_CALLER, "cannot read %s", options->path);
        return NULL;
    }
    class->folder = results_folder_open(options->out, purpose, error);
    if (!class->folder)
        return NULL;
    if (purpose == CLASS_SHARD
            ? !(class->roster = class_open_roster(suite, options->path, options->out, error))
            : !open_records(class, suite, options, error))
        return NULL;
    if (!class->earlier || !class->earlier->of_another_suite)
        regrade_find_replacements(class->roster, class->folder);
    return g_steal_pointer(&class);
}

void class_close(Class *class)
{
    gradebook_free(class->gradebook);
    adjustments_free(class->adjustments);
    marks_free(class->marks);
    g_bytes_unref(class->replacement);
    g_free(class->replacement_name);
    earlier_free(class->earlier);
    roster_free(class->roster);
    results_folder_close(class->folder);
    g_free(class);
}
