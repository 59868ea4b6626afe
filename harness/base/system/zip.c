#include "base/system/zip.h"

#include <minizip/zip.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MADE_ON_UNIX (3 << 8)
#define NAMES_ARE_UTF8 (1 << 11)

static bool add_file(zipFile zip, const File *file, int mode)
{
    zip_fileinfo info = {
        .tmz_date = {.tm_year = 2000, .tm_mday = 1},
        .external_fa = (uLong)(S_IFREG | mode) << 16,
    };
    Slice content = slice_of_bytes(file->content);
    return zipOpenNewFileInZip4(zip, file->name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_BEST_SPEED, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                                NULL, 0, MADE_ON_UNIX, NAMES_ARE_UTF8) == ZIP_OK &&
           zipWriteInFileInZip(zip, content.data, (unsigned)content.length) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

static bool write_zip(const FileSet *files, FileMode *mode_of, int descriptor)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    zipFile zip = zipOpen64(path, APPEND_STATUS_CREATE);
    bool written = zip != NULL;
    for (size_t i = 0; written && i < fileset_count(files); i++)
        written =
            add_file(zip, fileset_at(files, i), mode_of ? mode_of(fileset_at(files, i)) : 0644);
    return zip && zipClose(zip, NULL) == ZIP_OK && written;
}

GBytes *zip_of_files(const FileSet *files, FileMode *mode_of, GError **error)
{
    int memory = memfd_create("zip", MFD_CLOEXEC);
    g_autoptr(GMappedFile) mapped = NULL;
    if (memory >= 0 && write_zip(files, mode_of, memory))
        mapped = g_mapped_file_new_from_fd(memory, FALSE, error);
    else
        fail_errno(error, FAULT_HOST, "cannot put the zip together");
    if (memory >= 0)
        close(memory);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}
