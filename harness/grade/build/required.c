#include "grade/build/required.h"

#include "base/text.h"
#include "grade/submission/layout.h"
#include "grade/submission/role.h"
#include "source/language.h"

enum {
    MODULES_MAX = 50,
};

// The end of `name` that is as long as `required`, if a folder ends before it; else "".
static const char *tail_like(const char *name, const char *required)
{
    size_t extra = strlen(name) - MIN(strlen(name), strlen(required));
    return extra == 0 || name[extra - 1] == '/' ? name + extra : "";
}

static const char *first_required(const BuildSettings *settings)
{
    return settings->required_files ? settings->required_files[0] : NULL;
}

bool required_is_start(const BuildSettings *settings, const char *name)
{
    const char *first = first_required(settings);
    return first && g_str_equal(tail_like(name, first), first);
}

// From the best way of fitting a required name to the worst.
typedef enum {
    FIT_NAME,
    FIT_NAME_BUT_FOR_CASE,
    FIT_IN_A_FOLDER,
    FIT_LANGUAGE,
    FIT_NOT,
} NameFit;

static NameFit fit_of(const char *name, const char *required, const BuildSettings *settings)
{
    if (fileset_names_are_alike(name, required))
        return g_str_equal(name, required) ? FIT_NAME : FIT_NAME_BUT_FOR_CASE;
    if (fileset_names_are_alike(tail_like(name, required), required))
        return FIT_IN_A_FOLDER;
    // A file with another required name, or the name of one of the instructor's, is spoken for.
    for (char **other = settings->required_files; *other; other++)
        if (fileset_names_are_alike(tail_like(name, *other), *other))
            return FIT_NOT;
    const Language *language = language_of_file(required);
    return language && language == language_of_file(name) && !settings->has_siblings &&
                   !fileset_get(settings->files, name)
               ? FIT_LANGUAGE
               : FIT_NOT;
}

static size_t nearness(const File *file, const char *name)
{
    return slice_shared_start(slice_of_string(file->name), slice_of_string(name));
}

// NULL if none fits, or if several have only their language to show. Of other equals, it is the one
// that lies nearest to `copy`. For the first required name it is that itself, if it fits at all.
static const File *find_meant(const FileSet *files, const char *required,
                              const BuildSettings *settings, const char *copy, NameFit *fit)
{
    const File *best = NULL;
    size_t equals = 0;
    *fit = FIT_NOT;
    FOR_EACH_FILE (file, files) {
        NameFit own = fit_of(file->name, required, settings);
        if (own != FIT_NOT && required == first_required(settings) &&
            g_str_equal(file->name, copy)) {
            *fit = own;
            return file;
        }
        equals = own < *fit ? 1 : equals + (own == *fit);
        if (own < *fit || (best && own == *fit && nearness(file, copy) > nearness(best, copy)))
            best = file;
        *fit = MIN(*fit, own);
    }
    return *fit == FIT_LANGUAGE && equals > 1 ? NULL : best;
}

// A file stays beside its neighbours, unless the suite's own commands or driver look for it.
static bool may_stay_in_folder(const BuildSettings *settings)
{
    return !settings->run && !settings->is_for_shell && fileset_count(settings->files) == 0;
}

bool required_may_be(const BuildSettings *settings, const char *name)
{
    return first_required(settings) && fit_of(name, first_required(settings), settings) != FIT_NOT;
}

GPtrArray *required_copies(const FileSet *submitted, const BuildSettings *settings)
{
    GPtrArray *names = g_ptr_array_new();
    const char *first = first_required(settings);
    NameFit best = FIT_NOT;
    if (first)
        find_meant(submitted, first, settings, "", &best);
    if (best != FIT_IN_A_FOLDER)
        return names;
    bool are_all_backups = true;
    FOR_EACH_FILE (file, submitted) {
        NameFit fit = fit_of(file->name, first, settings);
        if (fit == FIT_IN_A_FOLDER)
            g_ptr_array_add(names, file->name);
        are_all_backups &= fit > FIT_IN_A_FOLDER || role_is_backup(file->name);
    }
    // Where only a backup has the name, the program itself may go by another.
    if (are_all_backups) {
        FOR_EACH_FILE (file, submitted)
            if (fit_of(file->name, first, settings) == FIT_LANGUAGE && !role_is_backup(file->name))
                g_ptr_array_add(names, file->name);
    } else if (may_stay_in_folder(settings)) {
        g_ptr_array_set_size(names, 0);
    }
    return names;
}

static bool is_imported_by(const GPtrArray *sources, const char *name)
{
    g_autofree char *module = g_strndup(name, strcspn(name, "/."));
    g_autofree char *members = g_strconcat(module, ".*", NULL);
    FOR_EACH (const Source *, source, sources)
        if (source_import_like(source, module) || source_import_like(source, members))
            return true;
    return false;
}

// A script finds its modules beside itself, so copies of those leave its folder with it.
static void take_modules_along(FileSet *files, const char *name, const char *required)
{
    g_autofree char *path = g_strndup(name, (size_t)(tail_like(name, required) - name));
    g_autoptr(FileSet) folder = fileset_new();
    FOR_EACH_FILE (file, files)
        if (g_str_has_prefix(file->name, path) && language_of_file(file->name) &&
            fileset_count(folder) < MODULES_MAX)
            fileset_put(folder, file->name + strlen(path), file->content);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    FOR_EACH_FILE (file, folder) {
        Source *source = source_read(file, NULL);
        if (source)
            g_ptr_array_add(sources, source);
    }
    FOR_EACH_FILE (file, folder)
        if (!g_str_equal(file->name, required) && layout_has_room_for(files, file->name) &&
            is_imported_by(sources, file->name))
            fileset_put(files, file->name, file->content);
}

static char *describe_missing(const GPtrArray *missing, const FileSet *submitted)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH_FILE (file, submitted)
        g_ptr_array_add(all, file->name);
    g_autofree char *wanted = text_list(missing), *found = text_list(all);
    return g_strdup_printf("This assignment needs %s, but what was handed in is %s.", wanted,
                           found);
}

FileSet *required_files_settle(const FileSet *submitted, const BuildSettings *settings,
                               const char *copy, GPtrArray *notes, char **problem)
{
    FileSet *files = fileset_overlay(submitted, NULL);
    g_autoptr(GPtrArray) missing = g_ptr_array_new(), copies = required_copies(submitted, settings);
    FOR_EACH (const char *, other, copies)
        if (copies->len > 1 && !g_str_equal(other, copy) &&
            fit_of(other, first_required(settings), settings) == FIT_IN_A_FOLDER)
            fileset_remove(files, other);
    for (char **required = settings->required_files; required && *required; required++) {
        NameFit fit;
        const File *meant = find_meant(files, *required, settings, copy, &fit);
        if (!meant) {
            g_ptr_array_add(missing, *required);
            continue;
        }
        bool stays = fit == FIT_IN_A_FOLDER && may_stay_in_folder(settings);
        int folder_length = stays ? (int)(tail_like(meant->name, *required) - meant->name) : 0;
        g_autofree char *old_name = g_strdup(meant->name);
        g_autofree char *name = g_strdup_printf("%.*s%s", folder_length, old_name, *required);
        if (g_str_equal(name, old_name))
            continue;
        g_autoptr(GBytes) content = g_bytes_ref(meant->content);
        const Language *language = language_of_file(old_name);
        if (language && language->is_script && fit == FIT_IN_A_FOLDER && !stays)
            take_modules_along(files, old_name, *required);
        // A script may be imported under its old name, where a second copy does no harm.
        if (!language || !language->is_script || fit != FIT_NAME_BUT_FOR_CASE ||
            required == settings->required_files)
            fileset_remove(files, old_name);
        fileset_put(files, name, content);
        g_autofree char *label = text_label(old_name);
        g_ptr_array_add(
            notes, g_strdup_printf("%s was taken for %s, the name that this assignment asks for.",
                                   label, *required));
    }
    *problem = missing->len > 0 ? describe_missing(missing, submitted) : NULL;
    return files;
}
