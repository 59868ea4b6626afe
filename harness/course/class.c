#include "course/class.h"

#include "base/disk.h"
#include "course/marks/merge.h"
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
    g_ptr_array_add(excluded, suite->path);
    if (out)
        g_ptr_array_add(excluded, (void *)out);
    if (suite->hidden_file)
        g_ptr_array_add(excluded, suite->hidden_file);
    return roster_open(path, suite_has_shell_line(suite) ? ROSTER_ANY_FILES : ROSTER_KNOWN_FILES,
                       excluded, known, error);
}

Roster *class_open_roster(const Suite *suite, const char *path, const char *out, GError **error)
{
    return open_roster(suite, path, out, (KnownIds){0}, error);
}

static bool merge_sheets(Class *class, GError **error)
{
    const ClassOptions *options = class->options;
    if (class->kept_sheet && !merge_marks(class->marks, class->kept_sheet, SHEET_KEPT, error))
        return false;
    for (char **path = options->marks; path && *path; path++) {
        const MarkSheet *sheet = mark_sheet_read(class->arena, *path, error);
        if (sheet && class->kept_sheet && g_bytes_equal(sheet->bytes, class->kept_sheet->bytes))
            continue;
        if (!sheet || !merge_marks(class->marks, sheet, SHEET_GIVEN, error))
            return false;
    }
    const MarkSheet *adjustments =
        options->adjust ? adjust_sheet_read(class->arena, options->adjust, error) : NULL;
    return !options->adjust || (adjustments && merge_adjustments(class->marks, adjustments, error));
}

// Nothing of another assignment's marks is used.
static bool open_marks(Class *class, History *history, GError **error)
{
    bool is_ours = !class->earlier->of_another_suite;
    bool has_history = history->name;
    class->marks = marks_new(is_ours ? history : history_new(class->arena), class->suite,
                             class->roster, class->earlier);
    g_autofree char *path = results_folder_path(class->folder, RESULTS_MARKS);
    if (is_ours && results_folder_has(class->folder, RESULTS_MARKS) &&
        !(class->kept_sheet = mark_sheet_read(class->arena, path, error)))
        return false;
    if (is_ours && !has_history &&
        !migrate_marks(class->marks, class->folder, class->kept_sheet, error))
        return false;
    if (results_folder_has(class->folder, RESULTS_OLD_ADJUSTMENTS))
        strings_add(class->roster->notes, RESULTS_OLD_ADJUSTMENTS
                    " moves to " RESULTS_REPLACED
                    "/ and is not read again; adjustments are rows of " RESULTS_MARKS);
    if (!is_ours)
        strings_add(class->roster->notes, "The other suite's marks move to " RESULTS_REPLACED "/");
    merge_newcomers(class->marks);
    if (!merge_sheets(class, error) || !marks_check_ranges(class->marks, error))
        return false;
    FOR_EACH (Student *, student, class->roster->students)
        student->program = g_strdup(marks_program(class->marks, student));
    return true;
}

static bool take_roster(Class *class, KnownIds known, GError **error)
{
    Roster *roster =
        open_roster(class->suite, class->options->path, class->options->out, known, error);
    return (class->roster = arena_keep(class->arena, roster, (GDestroyNotify)roster_free));
}

// The gradebook and the earlier results are open by now, since they help to tell who is who.
static bool find_students(Class *class, GError **error)
{
    const ClassOptions *options = class->options;
    KnownIds known = {class->gradebook ? class->gradebook->ids : NULL, class->earlier->by_student};
    if (!take_roster(class, known, error))
        return false;
    if (!class->earlier->of_another_suite)
        regrade_find_replacements(class->roster, class->folder, class->earlier);
    return (!options->students || regrade_choose(class, error)) &&
           earlier_take_class(class->earlier, class->roster->students, error) &&
           (!class->gradebook || gradebook_take_roster(class->gradebook, class->roster, error));
}

static bool open_records(Class *class, GError **error)
{
    const ClassOptions *options = class->options;
    g_autofree char *path = results_folder_path(class->folder, RESULTS_HISTORY);
    class->earlier = earlier_read(class->folder, options->replace, error);
    History *history = class->earlier ? history_read(class->arena, path, error) : NULL;
    if (!history || (!options->renamed &&
                     !earlier_take_suite(class->earlier, class->suite, history->name, error)))
        return false;
    if (options->gradebook.path && !(class->gradebook = gradebook_open(
                                         class->arena, &options->gradebook, class->suite, error)))
        return false;
    return find_students(class, error) && open_marks(class, history, error);
}

Class *class_open(const Suite *suite, const ClassOptions *options, ClassPurpose purpose,
                  GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Class) class = ARENA_NEW(arena, Class);
    *class = (Class){arena, suite, .options = options};
    if (!check_placement(options, error) ||
        (options->sources && !sources_check_folder(options->sources, options->path, error)))
        return NULL;
    // The folder comes first, so that the roster can pass it over, but not for a mistyped class.
    if (access(options->path, R_OK) != 0)
        return no_result(fail_errno(error, FAULT_CALLER, "cannot read %s", options->path));
    class->folder = results_folder_open(arena, options->out, purpose, error);
    if (!class->folder)
        return NULL;
    if (purpose != CLASS_SHARD)
        return open_records(class, error) ? g_steal_pointer(&class) : NULL;
    if (!take_roster(class, (KnownIds){0}, error))
        return NULL;
    regrade_find_replacements(class->roster, class->folder, NULL);
    return g_steal_pointer(&class);
}

void class_close(Class *class)
{
    arena_free(class->arena);
}
