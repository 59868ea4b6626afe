#include "course/results/earlier.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/text.h"
#include "report/class/class.h"

#define RESULTS_MAX_BYTES (2 * GB)

static GPtrArray *read_results(const ResultsFolder *folder, GError **error)
{
    if (!results_folder_has(folder, RESULTS_JSON))
        return g_ptr_array_new();
    g_autofree char *path = results_folder_path(folder, RESULTS_JSON);
    g_autoptr(GBytes) json = disk_read(path, RESULTS_MAX_BYTES, error);
    return json ? report_class_read(slice_of_bytes(json), path, error) : NULL;
}

Earlier *earlier_read(const ResultsFolder *folder, bool replace, GError **error)
{
    Arena *arena = folder->arena;
    GPtrArray *results =
        arena_keep(arena, read_results(folder, error), (GDestroyNotify)g_ptr_array_unref);
    if (!results)
        return NULL;
    Earlier *earlier = ARENA_NEW(arena, Earlier);
    *earlier = (Earlier){
        .path = folder->path,
        .results = results,
        .by_student = arena_table(arena),
        .dropped = arena_array(arena),
        .misread = arena_table(arena),
        .replace = replace,
    };
    FOR_EACH (Result *, result, results)
        g_hash_table_insert(earlier->by_student, result->student, result);
    return earlier;
}

bool earlier_take_suite(Earlier *earlier, const Suite *suite, const char *recorded_name,
                        GError **error)
{
    g_autofree char *name = text_label(suite->name);
    const char *other = recorded_name ?: name;
    if (g_str_equal(other, name) && earlier->results->len > 0)
        other = ((const Result *)earlier->results->pdata[0])->suite ?: name;
    earlier->of_another_suite = !g_str_equal(other, name);
    return !earlier->of_another_suite || earlier->replace ||
           fail(error, FAULT_CALLER,
                "%s holds the grades of another suite, \"%s\"; give \"%s\" another --out, or pass "
                "--renamed if it is the same assignment",
                earlier->path, other, name);
}

bool earlier_take_class(Earlier *earlier, const GPtrArray *students, GError **error)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) heirs = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Student *, student, students) {
        g_hash_table_add(present, student->id);
        for (char **id = student->other_ids; id && *id && !earlier_result(earlier, student->id);
             id++)
            g_hash_table_insert(heirs, *id, student->id);
    }
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    FOR_EACH (Result *, result, earlier->results) {
        if (g_hash_table_contains(present, result->student))
            continue;
        g_ptr_array_add(earlier->dropped, result);
        char *heir = g_hash_table_lookup(heirs, result->student);
        if (heir && !earlier->of_another_suite)
            g_hash_table_insert(earlier->misread, heir, result);
        else
            g_ptr_array_add(lost, result->student);
    }
    g_autofree char *names = text_list(lost);
    return lost->len == 0 || earlier->replace ||
           fail(error, FAULT_CALLER,
                "%s holds the grades of %u student%s whom this class lacks (%s); grade the whole "
                "class, choose another --out, or drop them with --replace",
                earlier->path, lost->len, text_plural(lost->len), names);
}

const Result *earlier_result(const Earlier *earlier, const char *student)
{
    return earlier->of_another_suite ? NULL : g_hash_table_lookup(earlier->by_student, student);
}

bool earlier_give_way(const Earlier *earlier, const GPtrArray *results, GError **error)
{
    for (size_t i = 0; earlier->results->len > 0 && i < results->len; i++) {
        const Result *result = results->pdata[i];
        const Result *before = g_hash_table_lookup(earlier->by_student, result->student);
        if (result->error && (before ? !before->error : !earlier->replace))
            return fail(error, FAULT_HOST,
                        "%s cannot be graded: %s\nThe earlier reports were left as they are%s.",
                        result->student, result->error,
                        before ? "" : "; --replace adds this student without a score");
    }
    return true;
}
