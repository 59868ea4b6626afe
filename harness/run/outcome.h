// What came of a command.
#pragma once

#include "base/fileset.h"

#include <stdint.h>

typedef enum {
    END_EXIT,
    END_CRASH,
    END_NOT_FOUND,   // the file is missing, or the interpreter that it names
    END_NOT_STARTED, // it is there, but this host cannot start it
    END_CPU_LIMIT,
    END_WALL_LIMIT,
    END_MEMORY_LIMIT,
    END_OUTPUT_LIMIT,
    END_FILE_LIMIT,
    END_UNAVAILABLE, // the runner did not run it, which says nothing about the program
} End;

typedef enum {
    CRASH_OTHER,
    CRASH_BAD_ACCESS,
    CRASH_BUS,
    CRASH_ARITHMETIC,
    CRASH_ABORT,
    CRASH_BAD_INSTRUCTION,
    CRASH_KILLED,
} Crash;

// On a terminal, the program waited after `output_offset` bytes of output, and was then given its
// input up to `input_end`. When `input_end` does not advance, it was told that input had ended.
typedef struct {
    uint32_t output_offset, input_end;
} Turn;

#define REFUSED_PROCESS "fork"

typedef struct Outcome Outcome;
struct Outcome {
    End end;
    int exit_code; // with END_EXIT, else 0
    Crash crash;   // with END_CRASH
    int signal;    // the host's number for that crash, or 0; only for showing
    char *reason;  // the host's words for a crash, or for why the command did not run; else NULL
    // On a terminal: the system calls that were refused, each after a space, or NULL. A process or
    // thread beyond the limit is REFUSED_PROCESS.
    char *refused;
    int64_t cpu_ms, peak_memory_bytes;
    GBytes *output, *errors; // stdout and stderr; of a run that hit a limit, only their starts
    FileSet *files;          // what `collect` matched
    GBytes *turns;           // an array of Turn; empty without a terminal
    bool has_all_warnings;   // of a build: no second run of the compiler would find more

    // With STREAMS_LINKED, what the partner printed is the input that `turns` count in.
    Outcome *partner;
    bool outlived_partner;

    // Once `output` has been made a transcript with free prompts: what was really printed, and the
    // same transcript in the program's own words. Else NULL. Neither is sent or stored.
    GBytes *raw_output, *own_transcript;
    bool has_caught_all; // its runtime says that no exception ended it; likewise
};

// Of a command that printed nothing. `reason` may be NULL.
Outcome *outcome_new(End end, const char *reason);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

// Makes it the crash that a POSIX signal stands for.
void outcome_set_signal(Outcome *outcome, int signal);

// Whether it exited by itself with this code.
bool outcome_exited(const Outcome *outcome, int code);
bool outcome_crashed(const Outcome *outcome, Crash crash);
bool outcome_started(const Outcome *outcome);

// Its `turns`, borrowed.
const Turn *outcome_turns(const Outcome *outcome, size_t *count);

// Whether a busy host could be the cause: the wall limit, or the kernel's out-of-memory killer.
bool outcome_may_be_load(const Outcome *outcome);

// For sending and storing. The variant is floating.
#define OUTCOME_VARIANT "(iiiimsmsxxayay" FILESET_VARIANT "aymvbb)"
GVariant *outcome_to_variant(const Outcome *outcome);
Outcome *outcome_from_variant(GVariant *variant);
