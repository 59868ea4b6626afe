// What to run, and what came of it.
#pragma once

#include "base/fileset.h"
#include "sandbox/limits.h"

// Everything is borrowed, and all but `argv` and `limits` may be left empty.
typedef struct {
    const char *const *argv;        // a name without "/" is looked up among the system's programs
    const char *const *environment; // NAME=value, beyond the fixed ones
    GBytes *input;
    const FileSet *files;       // the working folder's content
    const char *const *collect; // names or globs of the files to bring back from there
    Limits limits;
    int64_t file_bytes;      // the largest file that it may write; 0 for limits_file_bytes()
    bool vast_address_space; // no backstop on reserved memory, which the JVM and ASan need
} Command;

typedef enum {
    END_EXIT,        // `code` is the exit code
    END_SIGNAL,      // `code` is the signal
    END_NOT_STARTED, // the file is missing or is no program; `code` is errno
    END_CPU_LIMIT,
    END_WALL_LIMIT,
    END_MEMORY_LIMIT,
    END_OUTPUT_LIMIT,
    END_FILE_LIMIT,
} End;

// On a terminal, the program waited after `output_offset` bytes of output, and was then given its
// input up to `input_end`. When `input_end` does not advance, it was told that input had ended.
typedef struct {
    uint32_t output_offset, input_end;
} Turn;

typedef struct {
    End end;
    int code;
    int64_t cpu_ms, peak_memory_bytes;
    GBytes *output, *errors; // stdout and stderr, cut at the limit
    FileSet *files;          // what `collect` matched
    GBytes *turns;           // an array of Turn; empty without a terminal
} Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

// Whether it exited by itself with this code.
bool outcome_exited(const Outcome *outcome, int code);

// Whether a busy host could be the cause: the wall limit, or the kernel's out-of-memory killer.
bool outcome_may_be_load(const Outcome *outcome);

// For sending and storing. The variant is floating.
#define OUTCOME_VARIANT "(iixxayay" FILESET_VARIANT "ay)"
GVariant *outcome_to_variant(const Outcome *outcome);
Outcome *outcome_from_variant(GVariant *variant);

// How long a program that uses no CPU is waited for. Time that it spends queueing for a CPU is
// added to this, so that a busy host fails nobody.
int64_t limits_wall_ms(const Limits *limits);

// The largest file that a case may write: as much as it may print, but at least 1 MB.
int64_t limits_file_bytes(const Limits *limits);
