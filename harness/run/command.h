// What to run, in terms that hold on any host.
#pragma once

#include "base/fileset.h"
#include "run/limits.h"

// Read-only folders, as a command sees them from its working folder.
#define COMMAND_PROGRAM "../program"
#define COMMAND_SHARED "../shared-files"

typedef enum {
    STREAMS_PIPES,    // all input is there at once, and then closed
    STREAMS_TERMINAL, // stdin and stdout are a terminal, typed at a word at a time
    STREAMS_LINES,    // the same, a line at a time
    STREAMS_LINKED,   // stdin gets what a partner prints, as it comes; stdout is a terminal
} Streams;

// Whether input is given only when the program waits for it, which the runner has to notice.
static inline bool streams_are_typed(Streams streams)
{
    return streams == STREAMS_TERMINAL || streams == STREAMS_LINES;
}

// Everything is borrowed, and all but `argv` and `limits` may be left empty.
// A new member also needs its row in command.c.
typedef struct Command Command;
struct Command {
    const char *const *argv;        // a name without "/" is looked up among the system's programs
    const char *name;               // what the program is told that argv[0] is, if not that
    const char *const *environment; // NAME=value, over the fixed ones
    const char *const *collect;     // the files to bring back: names, or for a build globs
    GBytes *input;
    const FileSet *files;   // the working folder's content
    const FileSet *program; // that of COMMAND_PROGRAM
    const FileSet *links;   // more names there; each holds the name of a file in the working folder
    const char *shared_folder; // a folder of the host, to show as COMMAND_SHARED
    Limits limits;
    Streams streams;
    bool unbuffered; // if the runner can, stdout keeps nothing back, so that a crash loses none
    bool is_build;   // it may write large files
    bool vast_address_space; // it reserves far more memory than it uses, as the JVM and ASan do
    bool traces_itself;      // it stops and inspects its own threads, as the search for leaks does
    const Command
        *partner; // with STREAMS_LINKED: it runs at the same time, and as far apart as any two
};

// The largest file that it may write: for a case as much as it may print, but at least 1 MB. So
// that it can add to a file that it is given, each whole half MB of the largest adds 1 MB.
int64_t command_file_bytes(const Command *command);

// For sending, without the partner. The variant is floating.
#define COMMAND_VARIANT "av"
GVariant *command_to_variant(const Command *command);

// The command borrows from `variant`, and owns the rest until command_free().
Command *command_from_variant(GVariant *variant);
void command_free(Command *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Command, command_free)

// Equal only for equal commands.
char *command_sha256(const Command *command);
