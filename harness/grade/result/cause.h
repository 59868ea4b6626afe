// Why a case failed, as data. Failures are folded, grouped and linked by this alone, and the
// sentence that people read is made from it last.
//
// To add a kind, name it here and give it a row in cause.c.
#pragma once

#include "base/memory.h"

#include <stdbool.h>

#define CAUSE_ON_FILE_NAMES "on Linux, letter case counts and folders end in /"
#define CAUSE_GUARD_IT "remove it, or indent it under `if __name__ == \"__main__\":`"

typedef enum {
    CAUSE_UNKNOWN, // as in the results of releases before 1.2.0

    // A text differs from the expected one. The Difference words these, with its line numbers.
    CAUSE_WRONG_LINE,
    CAUSE_MISSING_LINE,
    CAUSE_EXTRA_LINE,
    CAUSE_SPACING,
    CAUSE_TRAILING_BLANKS,
    CAUSE_NO_NEWLINE,
    CAUSE_BLANK_LAST_LINE,
    CAUSE_WRONG_ORDER,
    CAUSE_NOTHING_PRINTED,
    CAUSE_NOTHING_WRITTEN,

    CAUSE_TEXT_NOT_FOUND,
    CAUSE_WRONG_TEXT,
    CAUSE_WRONG_END,
    CAUSE_WRONG_WORDS,
    CAUSE_WRONG_NUMBERS,
    CAUSE_NO_MATCH,
    CAUSE_WRONG_BYTES,
    CAUSE_WRONG_EXIT,
    CAUSE_FILE_NOT_WRITTEN,
    CAUSE_FILE_MISNAMED,
    CAUSE_WENT_TO_STDERR,
    CAUSE_INPUT_LOST,
    CAUSE_NO_PROMPT,
    CAUSE_DOES_NOT_ASK,
    CAUSE_ASKS_TOO_SOON,

    CAUSE_CHECKER_MESSAGE,
    CAUSE_REJECTED,
    CAUSE_PARTLY_ACCEPTED,

    CAUSE_WRONG_VALUE,
    CAUSE_NO_VALUE,
    CAUSE_VALUE_PRINTED,
    CAUSE_VALUE_AS_TEXT,
    CAUSE_VALUE_NOT_TEXT,
    CAUSE_TEXTLESS_VALUE,
    CAUSE_ENDLESS_VALUE,
    CAUSE_FUNCTION_MISSING,
    CAUSE_FUNCTION_OUT_OF_REACH,
    CAUSE_PARAMETERS,
    CAUSE_EXCEPTION_IN_CALL,
    CAUSE_CALL_READS,
    CAUSE_EXIT_IN_CALL,
    CAUSE_INPUT_ON_LOAD,
    CAUSE_EXIT_ON_LOAD,
    CAUSE_EXCEPTION_ON_LOAD,

    CAUSE_ASSERTION,
    CAUSE_EXCEPTION_IN_TEST,
    CAUSE_TEST_NOT_STARTED,
    CAUSE_TEST_NOT_RUN,
    CAUSE_TEST_SKIPPED,
    CAUSE_TESTS_BYPASSED,
    CAUSE_EXIT_IN_TEST,
    CAUSE_UNDEFINED,

    CAUSE_EXCEPTION,
    CAUSE_SYNTAX_ERROR,
    CAUSE_READ_PAST_END,
    CAUSE_SEGMENTATION_FAULT,
    CAUSE_BUS_ERROR,
    CAUSE_ARITHMETIC_ERROR,
    CAUSE_ABORT,
    CAUSE_ILLEGAL_INSTRUCTION,
    CAUSE_KILLED,
    CAUSE_SIGNAL,

    CAUSE_LEAK,
    CAUSE_HEAP_OVERFLOW,
    CAUSE_BAD_INDEX,
    CAUSE_EMPTY_CONTAINER,
    CAUSE_USE_AFTER_FREE,
    CAUSE_USE_AFTER_SCOPE,
    CAUSE_DOUBLE_FREE,
    CAUSE_BAD_FREE,
    CAUSE_MISMATCHED_FREE,
    CAUSE_STACK_OVERFLOW,
    CAUSE_NULL_POINTER,
    CAUSE_OVERLAP,
    CAUSE_BAD_ACCESS,
    CAUSE_MEMORY_REPORT_LOST,
    CAUSE_MEMORY_CHECK_BYPASSED,

    CAUSE_TOO_SLOW,
    CAUSE_SLOW_OR_READING,
    CAUSE_READING_LOOP,
    CAUSE_PRINTING_LOOP,
    CAUSE_ENDLESS_DIALOGUE,
    CAUSE_WAITING,
    CAUSE_BOTH_WAITING,
    CAUSE_MEMORY_LIMIT,
    CAUSE_OUTPUT_LIMIT,
    CAUSE_FILE_LIMIT,

    CAUSE_NO_INTERPRETER,
    CAUSE_NO_LIBRARIES,
    CAUSE_NOT_STARTED,
    CAUSE_BUILD_ERROR,
    CAUSE_BUILD_MISTAKE,
    CAUSE_BLOCKED,

    CAUSE_KINDS
} CauseKind;

// Strings are its own, and are safe text or NULL.
typedef struct {
    CauseKind kind;

    // With the kind, these two say which failure it is: the expected and the printed line, an
    // exception's type, or a test and its assertion.
    char *subject, *detail;

    // These say more about one occurrence of it.
    char *remark; // such as an exception's message
    char *place;  // "main.c:12", in the student's own files
    char *origin; // where the memory was freed that is used at `place`
} Cause;

Cause cause_copy(const Cause *cause);
void cause_clear(Cause *cause);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cause, cause_clear)

// As in JSON: "wrong-line". A name that no kind has gives CAUSE_UNKNOWN.
const char *cause_kind_name(CauseKind kind);
CauseKind cause_kind_named(const char *name);

bool cause_is_difference(const Cause *cause);

typedef enum {
    CAUSE_IN_ONE_PROGRAM,
    CAUSE_IN_ANY_PROGRAM, // without what differs from student to student
} CauseScope;

// Equal just for failures that are the same. NULL for an unknown cause, which is like no other.
char *cause_key(const Cause *cause, CauseScope scope);

// One sentence of safe text. NULL for an unknown cause, and for one that only its line can tell.
char *cause_describe(const Cause *cause, CauseScope scope);
