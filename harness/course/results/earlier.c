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

// A suite may be renamed, or have all its cases renamed, but both at once make it another.
static bool is_of_another_suite(const Result *result, const Suite *suite)
{
    for (size_t i = 0; i < result->cases->len; i++)
        if (cases_find(suite->cases, ((const CaseResult *)result->cases->pdata[i])->name))
            return false;
    g_autofree char *name = text_label(suite->name);
    return g_strcmp0(result->suite, name) != 0;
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

Earlier *earlier_read(const ResultsFolder *folder, const Suite *suite, bool replace, GError **error)
{
    g_autofree char *path = results_folder_path(folder, RESULTS_JSON);
    GPtrArray *results = read_results(folder, path, error);
    if (!results)
        return NULL;
    g_autoptr(Earlier) earlier = g_new(Earlier, 1);
    *earlier = (Earlier){
        .path = g_strdup(path),
        .results = results,
        .by_student = g_hash_table_new(g_str_hash, g_str_equal),
        .dropped = g_ptr_array_new(),
        .of_another_suite = results->len > 0 && is_of_another_suite(results->pdata[0], suite),
        .replace = replace,
    };

    for (size_t i = 0; i < results->len; i++)
        g_hash_table_insert(earlier->by_student, ((Result *)results->pdata[i])->student,
                            results->pdata[i]);
    if (!earlier->of_another_suite || replace)
        return g_steal_pointer(&earlier);
    fail(error, FAULT_CALLER,
         "%s holds the grades of another suite, \"%s\"; choose another --out, or overwrite "
         "them with --replace",
         path, ((const Result *)results->pdata[0])->suite);
    return NULL;
}

bool earlier_take_class(Earlier *earlier, const GPtrArray *students, GError **error)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < students->len; i++)
        g_hash_table_add(present, ((const Student *)students->pdata[i])->id);
    for (size_t i = 0; i < earlier->results->len; i++)
        if (!g_hash_table_contains(present, ((const Result *)earlier->results->pdata[i])->student))
            g_ptr_array_add(earlier->dropped, earlier->results->pdata[i]);
    return earlier->dropped->len == 0 || earlier->replace ||
           fail_dropping(earlier->dropped, earlier->path, error);
}

void earlier_free(Earlier *earlier)
{
    if (!earlier)
        return;
    g_ptr_array_unref(earlier->dropped);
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
