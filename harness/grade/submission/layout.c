#include "grade/submission/layout.h"

#include "base/disk.h"
#include "grade/submission/role.h"

size_t layout_folder_length(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? (size_t)(slash + 1 - name) : 0;
}

void layout_narrow(char *folder, const char *name)
{
    size_t shared = 0;
    while (folder[shared] && folder[shared] == name[shared])
        shared++;
    folder[shared] = '\0';
    folder[layout_folder_length(folder)] = '\0';
}

bool layout_has_room_for(const FileSet *files, const char *name)
{
    FOR_EACH_FILE (file, files) {
        const char *other = file->name;
        if (disk_is_within(name, other) || disk_is_within(other, name))
            return false;
    }
    return true;
}

FileSet *layout_unwrap(const FileSet *files)
{
    g_autofree char *wrapper = NULL;
    for (size_t i = 0; i < fileset_count(files); i++) {
        const char *name = fileset_at(files, i)->name;
        if (role_of(name) == ROLE_PROSE)
            continue;
        if (!wrapper)
            wrapper = g_strndup(name, layout_folder_length(name));
        layout_narrow(wrapper, name);
    }

    FileSet *unwrapped = fileset_new();
    for (size_t i = 0; wrapper && i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        if (g_str_has_prefix(file->name, wrapper))
            fileset_put(unwrapped, file->name + strlen(wrapper), file->content);
    }
    FOR_EACH_FILE (file, files) {
        bool is_outside = !wrapper || !g_str_has_prefix(file->name, wrapper);
        if (is_outside && layout_has_room_for(unwrapped, file->name))
            fileset_put(unwrapped, file->name, file->content);
    }
    return unwrapped;
}
