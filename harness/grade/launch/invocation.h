// The command that starts a built program for one case.
#pragma once

#include "grade/build/program.h"

typedef struct {
    Command command; // it borrows from the rest, and from the program and the case
    GStrv argv, environment, collected;
    char *name;
    const char *test; // the id of the unit test, borrowed; or NULL
    FileSet *files, *links;
} Invocation;

Invocation invocation_of(const Program *program, const Case *test);
void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

// On a laptop a script may write beside itself. If `outcome` may have come of that, this changes
// the command to start a copy in the working folder, and returns true. Others get no such copy,
// since it would show in a list of that folder.
bool invocation_move_script(Invocation *invocation, const Program *program, const Outcome *outcome);

// What the program's runtime needs on top of a case's limits.
Allowance program_allowance(const Program *program);

// The `run` line that starts it, or NULL.
const char *invocation_shell_line(const Program *program, const Case *test);
