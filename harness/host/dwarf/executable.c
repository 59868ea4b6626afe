// A student's source decides every byte of the executable, debugging sections included. So libdw
// reads it in a child with a CPU limit, where a crash or an endless loop costs only the answer.
#include "host/dwarf/executable.h"
#include "host/dwarf/declarations.h"

#include "base/sizes.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_READING_CPU_S 5

// libdw needs up to a hundred bytes of memory for each byte of this section.
#define MAX_LINE_TABLE_BYTES (4 * MB)

// False for what would make libdw open another file, or take memory out of all proportion.
static bool is_safe_to_read(Elf *elf)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0)
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name || header.sh_flags & SHF_COMPRESSED)
            return false;
        Slice text = slice_of_string(name);
        if (slice_contains(text, "zdebug") || slice_contains(text, "debugaltlink") ||
            slice_contains(text, "debug_sup") ||
            (slice_contains(text, "debug_line") && header.sh_size > MAX_LINE_TABLE_BYTES))
            return false;
    }
    return true;
}

static GBytes *read_here(GBytes *executable, const FileSet *submitted)
{
    Slice image = slice_of_bytes(executable);
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)image.data, image.length);
    Dwarf *dwarf = elf && is_safe_to_read(elf) ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    g_autoptr(GVariant) found =
        dwarf ? g_variant_ref_sink(declarations_collect(dwarf, submitted)) : NULL;
    dwarf_end(dwarf);
    elf_end(elf);
    return found ? g_variant_get_data_as_bytes(found) : g_bytes_new(NULL, 0);
}

static _Noreturn void answer_as_child(int channel, GBytes *executable, const FileSet *submitted)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_READING_CPU_S, MAX_READING_CPU_S});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    Slice answer = slice_of_bytes(read_here(executable, submitted));
    FILE *stream = fdopen(channel, "w");
    _exit(!stream || fwrite(answer.data, 1, answer.length, stream) < answer.length ||
          fclose(stream) != 0);
}

static GBytes *receive_answer(int channel, pid_t child)
{
    GByteArray *received = g_byte_array_new();
    guint8 block[16384];
    ssize_t length;
    while ((length = TEMP_FAILURE_RETRY(read(channel, block, sizeof block))) > 0)
        g_byte_array_append(received, block, (guint)length);
    g_autoptr(GBytes) answer = g_byte_array_free_to_bytes(received);

    int status;
    bool is_whole = TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
    return is_whole ? g_steal_pointer(&answer) : g_bytes_new(NULL, 0);
}

GBytes *executable_declarations(GBytes *executable, const FileSet *submitted)
{
    // A host that is short of processes must not change a grade, so then the work is done here.
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return read_here(executable, submitted);
    pid_t child = fork();
    if (child == 0)
        answer_as_child(ends[1], executable, submitted);
    close(ends[1]);
    GBytes *declarations =
        child > 0 ? receive_answer(ends[0], child) : read_here(executable, submitted);
    close(ends[0]);
    return declarations;
}
