// What every command of `pegmark` is made of. main.c lists them.
#pragma once

#include "base/error.h"

enum {
    STATUS_OK = 0,
    STATUS_FINDINGS = 1, // lost points, or something found; the other statuses are Faults
};

typedef struct {
    const char *name;
    const char *arguments; // for the usage line: "[SUBMISSION...]"
    const char *summary;   // one line, without a full stop
    const char *example;   // one or more command lines

    // `argv` starts with the command's name. Returns the exit status. If it sets `error`, main()
    // prints that and exits with its Fault instead.
    int (*run)(char **argv, GError **error);
} Subcommand;

extern const Subcommand check_command, doctor_command;
// Until each of these is written.
extern const Subcommand grade_command __attribute__((weak)), add_command __attribute__((weak)),
    record_command __attribute__((weak)), verify_command __attribute__((weak)),
    hunt_command __attribute__((weak)), init_command __attribute__((weak)),
    export_command __attribute__((weak));
