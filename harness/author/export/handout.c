#include "author/export/handout.h"

#include "author/export/leaks.h"
#include "base/disk.h"
#include "base/system/transaction.h"
#include "base/text.h"

#define MANIFEST_MAX_BYTES (64 * MB)
#define LEAKS_LISTED_MAX 10

static bool check_for_leaks(const Bundle *kit, const char *noun, bool allow_leaks, GError **error)
{
    g_autoptr(GPtrArray) leaks = bundle_find_leaks(kit, error);
    if (!leaks)
        return false;
    if (leaks->len == 0 || allow_leaks) {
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

// It lists the handout's files, one on each line. The next export into the folder removes what it
// no longer has, such as a case that has become hidden, and touches nothing else.
static char *manifest_name(const char *noun)
{
    return g_strconcat(".pegmark-", noun, NULL);
}

// The names of the files that the last export wrote into `folder`; none if it is new or empty.
static GStrv read_manifest(const char *folder, const char *noun, GError **error)
{
    g_autofree char *manifest = manifest_name(noun);
    g_autofree char *path = g_build_filename(folder, manifest, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(GBytes) content = disk_read(path, MANIFEST_MAX_BYTES, error);
        Slice names = slice_of_bytes(content);
        g_autofree char *text = g_strndup(names.data, names.length);
        return content ? g_strsplit_set(text, "\r\n", -1) : NULL;
    }
    if (!g_file_test(folder, G_FILE_TEST_EXISTS) || transaction_left_only_debris(folder))
        return g_new0(char *, 1);
    fail(error, FAULT_CALLER, "%s is neither an empty folder nor an earlier %s; name a new folder",
         folder, noun);
    return NULL;
}

static bool refuse_to_overwrite(const FileSet *files, const char *folder, const char *noun,
                                GStrv earlier, GError **error)
{
    g_autoptr(GHashTable) ours = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *earlier; earlier++)
        g_hash_table_add(ours, *earlier);
    for (size_t i = 0; i < fileset_count(files); i++) {
        const char *name = fileset_at(files, i)->name;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_hash_table_contains(ours, name) && g_file_test(path, G_FILE_TEST_EXISTS))
            return fail(error, FAULT_CALLER,
                        "%s is no file of the earlier %s, but would be replaced; move it away",
                        path, noun);
    }
    return true;
}

// The manifest comes before the files, so that an export that is cut short can be repeated.
static bool write_files(const Handout *handout, const FileSet *files, GStrv earlier, GError **error)
{
    g_autoptr(Transaction) transaction = transaction_new(handout->folder);
    for (; *earlier; earlier++)
        if (fileset_name_is_safe(*earlier) && !fileset_get(files, *earlier))
            transaction_remove(transaction, *earlier);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < fileset_count(files); i++)
        g_string_append_printf(names, "%s\n", fileset_at(files, i)->name);
    g_autofree char *manifest = manifest_name(handout->noun);
    bool written = transaction_write(transaction, manifest, (Slice){names->str, names->len}, 0644,
                                     FILE_DERIVED, error);
    for (size_t i = 0; written && i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        written = transaction_write(transaction, file->name, slice_of_bytes(file->content),
                                    bundle_file_mode(file), FILE_DERIVED, error);
    }
    return written && transaction_commit(transaction, error);
}

static void remark_on_content(const Bundle *kit, const char *noun)
{
    g_autoptr(FileSet) given = bundle_build_files(kit);
    for (size_t i = 0; i < fileset_count(given); i++) {
        const char *name = fileset_at(given, i)->name;
        if (!language_is_header(name))
            g_ptr_array_add(kit->export->remarks,
                            g_strdup_printf("students can read %s, from build.files", name));
    }
    if (kit->cases->len == 0)
        g_ptr_array_add(kit->export->remarks,
                        g_strdup_printf("the %s has no case that students can run", noun));
}

bool handout_review(const Handout *handout, const Bundle *kit, GError **error)
{
    if (!check_for_leaks(kit, handout->noun, handout->allow_leaks, error))
        return false;
    remark_on_content(kit, handout->noun);
    return true;
}

bool handout_write(const Handout *handout, const FileSet *files, GError **error)
{
    g_auto(GStrv) earlier = read_manifest(handout->folder, handout->noun, error);
    return earlier && refuse_to_overwrite(files, handout->folder, handout->noun, earlier, error) &&
           write_files(handout, files, earlier, error);
}
