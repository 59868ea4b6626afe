#include "base/fileset.h"

#include "base/digest.h"

struct FileSet {
    GArray *files;
    char *sha256; // or NULL
};

static void file_clear(void *data)
{
    File *file = data;
    g_free(file->name);
    g_bytes_unref(file->content);
}

FileSet *fileset_new(void)
{
    FileSet *files = g_new0(FileSet, 1);
    files->files = g_array_new(FALSE, FALSE, sizeof(File));
    g_array_set_clear_func(files->files, file_clear);
    return files;
}

void fileset_free(FileSet *files)
{
    if (!files)
        return;
    g_array_unref(files->files);
    g_free(files->sha256);
    g_free(files);
}

size_t fileset_count(const FileSet *files)
{
    return files ? files->files->len : 0;
}

const File *fileset_at(const FileSet *files, size_t index)
{
    return &g_array_index(files->files, File, index);
}

const File *fileset_next(const FileSet *files, const File *file)
{
    size_t index = file ? (size_t)(file - fileset_at(files, 0)) + 1 : 0;
    return index < fileset_count(files) ? fileset_at(files, index) : NULL;
}

// Whether `name` is present; `index` is where it is or belongs.
static bool locate(const FileSet *files, const char *name, size_t *index)
{
    size_t low = 0;
    for (size_t high = fileset_count(files); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(fileset_at(files, middle)->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < fileset_count(files) && g_str_equal(fileset_at(files, low)->name, name);
}

void fileset_put(FileSet *files, const char *name, GBytes *content)
{
    File file = {g_strdup(name), g_bytes_ref(content)};
    g_autofree char *path = g_strconcat(name, "/", NULL);
    size_t index;
    locate(files, path, &index);
    while (index < fileset_count(files) && g_str_has_prefix(fileset_at(files, index)->name, path))
        g_array_remove_index(files->files, (guint)index);
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        fileset_remove(files, path);
    }
    locate(files, file.name, &index);
    g_array_insert_val(files->files, (guint)index, file);
}

void fileset_put_all(FileSet *files, const FileSet *more)
{
    for (size_t i = 0; i < fileset_count(more); i++)
        fileset_put(files, fileset_at(more, i)->name, fileset_at(more, i)->content);
}

void fileset_remove(FileSet *files, const char *name)
{
    size_t index;
    if (locate(files, name, &index))
        g_array_remove_index(files->files, (guint)index);
    g_clear_pointer(&files->sha256, g_free);
}

FileSet *fileset_overlay(const FileSet *below, const FileSet *above)
{
    FileSet *files = fileset_new();
    fileset_put_all(files, below);
    fileset_put_all(files, above);
    return files;
}

GBytes *fileset_get(const FileSet *files, const char *name)
{
    size_t index;
    return locate(files, name, &index) ? fileset_at(files, index)->content : NULL;
}

bool fileset_name_is_safe(const char *name)
{
    g_autofree char *framed = g_strconcat("/", name, "/", NULL);
    return !strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../");
}

bool fileset_names_are_alike(const char *a, const char *b)
{
    for (; *a && *b; a++, b++)
        if (g_ascii_tolower(*a) != g_ascii_tolower(*b) && !(strchr("/\\", *a) && strchr("/\\", *b)))
            return false;
    return *a == *b;
}

bool fileset_equal(const FileSet *a, const FileSet *b)
{
    bool same = fileset_count(a) == fileset_count(b);
    for (size_t i = 0; same && i < fileset_count(a); i++) {
        const File *left = fileset_at(a, i), *right = fileset_at(b, i);
        same = g_str_equal(left->name, right->name) &&
               (left->content == right->content || g_bytes_equal(left->content, right->content));
    }
    return same;
}

const char *fileset_sha256(const FileSet *files)
{
    if (!files)
        return "af5570f5a1810b7af78caf4bc70a660f0df51e42baf91d4de5b2328de0e83dfc"; // of a count of
                                                                                   // 0
    if (files->sha256)
        return files->sha256;
    Digest *digest = digest_new();
    digest_add_number(digest, (int64_t)fileset_count(files));
    for (size_t i = 0; i < fileset_count(files); i++) {
        digest_add_string(digest, fileset_at(files, i)->name);
        digest_add(digest, slice_of_bytes(fileset_at(files, i)->content));
    }
    return ((FileSet *)files)->sha256 = digest_finish(digest);
}

GVariant *bytes_to_variant(GBytes *bytes)
{
    if (!bytes)
        return g_variant_new_array(G_VARIANT_TYPE_BYTE, NULL, 0);
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}

GVariant *fileset_to_variant(const FileSet *files)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE(FILESET_VARIANT));
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        g_variant_builder_add(&builder, "(^ay@ay)", file->name, bytes_to_variant(file->content));
    }
    return g_variant_builder_end(&builder);
}

FileSet *fileset_from_variant(GVariant *variant)
{
    FileSet *files = fileset_new();
    for (size_t i = 0; i < g_variant_n_children(variant); i++) {
        const char *name;
        g_autoptr(GVariant) content = NULL;
        g_variant_get_child(variant, i, "(^&ay@ay)", &name, &content);
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(content);
        fileset_put(files, name, bytes);
    }
    return files;
}
