// apps/ calls all the rest. cli/ is the command line, page/ is the same grader in a browser, and
// packaging/ has what `make install` and `make deb` add.
//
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

extern const Subcommand check_command, grade_command, add_command, record_command, verify_command,
    hunt_command, init_command, export_command, doctor_command;
