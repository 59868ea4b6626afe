// Errors, sorted by whose fault they are. A student's mistake is never an error: it is a verdict.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PEGMARK_ERROR pegmark_error_quark()
GQuark pegmark_error_quark(void);

// The code of a PEGMARK_ERROR, which is also the exit status that it leads to.
typedef enum {
    FAULT_CALLER = 2, // the suite's author, or whoever typed the command
    FAULT_HOST = 3,   // the machine or pegmark itself
} Fault;

// Sets `error` and returns false. A message says what is wrong, then, after "; ", how to fix it.
bool fail(GError **error, Fault fault, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Like fail(), with ": " and the text of errno appended.
bool fail_errno(GError **error, Fault fault, const char *format, ...) G_GNUC_PRINTF(3, 4);

// For a function that returns a pointer: `return no_result(fail(…));`
static inline void *no_result(bool failure G_GNUC_UNUSED)
{
    return NULL;
}

// Errors from other domains count as the host's.
Fault error_fault(const GError *error);
