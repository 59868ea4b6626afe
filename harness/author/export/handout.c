// What the kit and the page share, as folders that go to students.
#include "author/export/bundle.h"
#include "base/disk.h"
#include "base/system/transaction.h"
#include "base/text.h"

#define MANIFEST_MAX_BYTES (64 * MB)
#define LEAKS_LISTED_MAX 10

static bool check_for_leaks(const Bundle *kit, const char *noun, GError **error)
{
    g_autoptr(GPtrArray) leaks = bundle_find_leaks(kit, error);
    if (!leaks)
        return false;
    if (leaks->len == 0 || kit->export->allow_leaks) {
        g_ptr_array_extend_and_steal(kit->export->remarks, g_steal_pointer(&leaks));
        return true;
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(leaks->len, LEAKS_LISTED_MAX); i++)
        g_string_append_printf(list, "\n  %s", (char *)leaks->pdata[i]);
    if (leaks->len > LEAKS_LISTED_MAX)
        g_string_append_printf(list, "\n  and %u more", leaks->len - LEAKS_LISTED_MAX);
    return fail(error, FAULT_CALLER,
                "no %s was written, since it would give away %u secret%s; change the suite, or "
                "pass --allow-leaks if students may see this:%s",
                noun, leaks->len, text_plural(leaks->len), list->str);
}

bool handout_review(const Bundle *kit, const char *noun, GError **error)
{
    if (!check_for_leaks(kit, noun, error))
        return false;
    const FileSet *given = bundle_build_files(kit);
    FOR_EACH_FILE (file, given)
        if (!language_is_header(file->name))
            strings_add(kit->export->remarks, "students can read %s, from build.files", file->name);
    if (kit->cases->len == 0)
        strings_add(kit->export->remarks, "the %s has no case that students can run", noun);
    return true;
}

// The set of the files that the last export wrote, which is empty if the folder is new or empty.
static GHashTable *read_manifest(const Export *export, const char *manifest, const char *noun,
                                 GError **error)
{
    GHashTable *names = arena_table(export->arena);
    if (!g_file_test(export->out, G_FILE_TEST_EXISTS) || transaction_left_only_debris(export->out))
        return names;
    g_autofree char *path = g_build_filename(export->out, manifest, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return no_result(fail(error, FAULT_CALLER,
                              "%s is neither an empty folder nor an earlier %s; name a new folder",
                              export->out, noun));
    g_autoptr(GBytes) content = disk_read(path, MANIFEST_MAX_BYTES, error);
    for (Slice rest = slice_of_bytes(content), line; slice_next_line(&rest, &line);)
        g_hash_table_add(names, g_strdelimit(arena_text(export->arena, line), "\r", '\0'));
    return content ? names : NULL;
}

// A manifest lists the handout's files, one on each line. The next export into the folder removes
// what it no longer has, such as a case that has become hidden, and touches nothing else.
bool handout_write(const Export *export, const char *noun, const FileSet *files, GError **error)
{
    const char *manifest = arena_printf(export->arena, ".pegmark-%s", noun);
    GHashTable *earlier = read_manifest(export, manifest, noun, error);
    if (!earlier)
        return false;
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH_FILE (file, files) {
        g_string_append_printf(names, "%s\n", file->name);
        g_autofree char *path = g_build_filename(export->out, file->name, NULL);
        if (!g_hash_table_remove(earlier, file->name) && g_file_test(path, G_FILE_TEST_EXISTS))
            return fail(error, FAULT_CALLER,
                        "%s is no file of the earlier %s, but would be replaced; move it away",
                        path, noun);
    }
    g_autoptr(Transaction) transaction = transaction_new(export->out);
    g_autofree const char **outdated = (const char **)g_hash_table_get_keys_as_array(earlier, NULL);
    for (const char **name = outdated; *name; name++)
        if (fileset_name_is_safe(*name))
            transaction_remove(transaction, *name);
    // The manifest comes before the files, so that an export that is cut short can be repeated.
    bool written =
        transaction_write(transaction, manifest, slice_of_buffer(names), 0644, FILE_DERIVED, error);
    FOR_EACH_FILE (file, files)
        written =
            written && transaction_write(transaction, file->name, slice_of_bytes(file->content),
                                         bundle_file_mode(file), FILE_DERIVED, error);
    return written && transaction_commit(transaction, error);
}
