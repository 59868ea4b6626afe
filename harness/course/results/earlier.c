#include "course/results/earlier.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/text.h"
#include "report/class/class.h"

#define RESULTS_MAX_BYTES (2 * GB)

enum {
    NAMED_MAX_STUDENTS = 5
};

static GPtrArray *read_results(const ResultsFolder *folder, const char *path, GError **error)
{
    if (!results_folder_has(folder, RESULTS_JSON))
        return g_ptr_array_new();
    g_autoptr(GBytes) json = disk_read(path, RESULTS_MAX_BYTES, error);
    return json ? report_class_read(slice_of_bytes(json), path, error) : NULL;
}

static bool fail_dropping(const GPtrArray *dropped, const char *path, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < MIN(dropped->len, NAMED_MAX_STUDENTS); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((const Result *)dropped->pdata[i])->student);
    return fail(error, FAULT_CALLER,
                "%s holds the grades of %u student%s whom this class lacks (%s%s); grade the whole "
                "class, choose another --out, or drop them with --replace",
                path, dropped->len, text_plural(dropped->len), names->str,
                dropped->len > NAMED_MAX_STUDENTS ? ", …" : "");
}

Earlier *earlier_read(const ResultsFolder *folder, bool replace, GError **error)
{
    g_autofree char *path = results_folder_path(folder, RESULTS_JSON);
    GPtrArray *results = read_results(folder, path, error);
    if (!results)
        return NULL;
    Earlier *earlier = g_new(Earlier, 1);
    *earlier = (Earlier){
        .path = g_path_get_dirname(path),
        .results = results,
        .by_student = g_hash_table_new(g_str_hash, g_str_equal),
        .dropped = g_ptr_array_new(),
        .misread = g_hash_table_new(g_str_hash, g_str_equal),
        .replace = replace,
    };
    for (size_t i = 0; i < results->len; i++)
        g_hash_table_insert(earlier->by_student, ((Result *)results->pdata[i])->student,
                            results->pdata[i]);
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
    for (size_t i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        g_hash_table_add(present, student->id);
        for (char **id = student->other_ids; id && *id && !earlier_result(earlier, student->id);
             id++)
            g_hash_table_insert(heirs, *id, student->id);
    }
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    for (size_t i = 0; i < earlier->results->len; i++) {
        Result *result = earlier->results->pdata[i];
        if (g_hash_table_contains(present, result->student))
            continue;
        g_ptr_array_add(earlier->dropped, result);
        char *heir = g_hash_table_lookup(heirs, result->student);
        if (heir && !earlier->of_another_suite)
            g_hash_table_insert(earlier->misread, heir, result);
        else
            g_ptr_array_add(lost, result);
    }
    return lost->len == 0 || earlier->replace || fail_dropping(lost, earlier->path, error);
}

const Result *earlier_result(const Earlier *earlier, const char *student)
{
    return earlier->of_another_suite ? NULL : g_hash_table_lookup(earlier->by_student, student);
}

void earlier_free(Earlier *earlier)
{
    if (!earlier)
        return;
    g_ptr_array_unref(earlier->dropped);
    g_hash_table_unref(earlier->misread);
    g_hash_table_unref(earlier->by_student);
    g_ptr_array_unref(earlier->results);
    FREE_ALL(earlier->path, earlier);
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
