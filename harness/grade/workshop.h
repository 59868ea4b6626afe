// Where programs are built and run: the host's compilers and isolation, and the store, if any.
#pragma once

#include "compile/toolchain.h"

typedef enum {
    // Whatever is not stored is done, and then stored.
    WORK_ALONE,
    // The same, but what a busy host may have caused is not stored, so that it is done again alone.
    WORK_IN_PARALLEL,
    // Nothing is built or run. What would have to be is an error of the domain NOT_STORED_ERROR.
    WORK_FROM_STORE,
} WorkMode;

#define NOT_STORED_ERROR not_stored_error_quark()
GQuark not_stored_error_quark(void);

typedef struct {
    Toolchain *toolchain;
    char *store; // a folder, or NULL
    WorkMode mode;
} Workshop;

// Sets `value` to what is stored under `key`, or to NULL if the work is still to be done. A NULL
// key is never stored.
bool workshop_recall(const Workshop *workshop, const char *key, const char *type, GVariant **value,
                     GError **error);

// Consumes `value` if it is floating.
bool workshop_remember(const Workshop *workshop, const char *key, GVariant *value, GError **error);

// Whether a result that a busy host may or may not have caused is fit to be remembered.
bool workshop_trusts(const Workshop *workshop, bool may_be_load);
