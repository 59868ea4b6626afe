// Turns entries into a submission: what is kept, what is unpacked, and under which limits.
//
// Each kind of file has a budget of its own, so that nothing irrelevant can crowd out the sources.
// Sources win over what is probably an older copy of them: beside them an archive stays packed,
// and a compiled program is left out.
#pragma once

#include "grade/submission/entry.h"
#include "grade/submission/submission.h"

enum {
    SUBMISSION_SOURCES_MAX_MB = 8,
    SUBMISSION_PACKED_MAX_MB = 128, // archives and compiled programs
    SUBMISSION_OTHER_MAX_MB = 16,
    SUBMISSION_OTHER_FILE_MAX_MB = 2,
    SUBMISSION_MAX_FILES = 1000,       // of each of those three kinds
    SUBMISSION_MAX_ENTRIES = 50000,    // kept or not
    SUBMISSION_UNPACKED_MAX_MB = 1024, // kept or not
    SUBMISSION_MAX_NESTING = 3,        // archives within archives
    SUBMISSION_MAX_NOTES = 20,
};

typedef struct Intake Intake;

Intake *intake_new(void);

// A Visitor whose context is an Intake.
Walk intake_visit(const Entry *entry, void *context);

// How much of a file's start tells whether it is a program.
#define MAGIC_BYTES 4

// Whether an intake may read more of a file than `magic`, its first MAGIC_BYTES.
bool intake_may_read(const char *name, int64_t size, const GByteArray *magic);

void intake_note(Intake *intake, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Frees `intake`. It fails if the host would not let it read something that may have mattered.
Submission *intake_finish(Intake *intake, const char *label, GError **error);
