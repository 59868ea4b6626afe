// Starts a command's first process, with every layer and limit in force.
#pragma once

#include "run/sandbox/box.h"

typedef struct {
    pid_t process;   // or -1, with an error
    int listener;    // for calls.h, or -1
    int not_started; // errno if the program itself cannot be executed; the process then exits
} Launched;

// `streams` become its stdin, stdout and stderr.
Launched launch(const Box *box, const Command *command, const int streams[3], GError **error);
