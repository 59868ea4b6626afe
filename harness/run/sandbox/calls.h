// Answers the system calls that a run's filter hands to the supervisor. There are three reasons to:
//
// - On a terminal, a read of stdin shows that the program waits for input (terminal.h).
// - On a terminal, a forbidden call is noted, so that a failure can name it.
// - Without namespaces, the supervisor does for the program what it may not do on the host, such as
//   making a file in /tmp, in a way that reaches nothing but the run's own (file_calls.h,
//   ipc_calls.h).
//
// A program can change its memory while it waits. So a call is let through only on the strength of
// its registers, or where the kernel's own checks still stand behind it.
#pragma once

#include "run/sandbox/box.h"

#include <linux/seccomp.h>

// A value, a negative errno, or this, which lets the kernel carry the call out.
typedef int64_t Reply;
#define REPLY_PROCEED INT64_MIN

typedef struct {
    const Box *box;
    const Command *command;
    int listener;
    pid_t first;
    struct seccomp_notif call; // the one at hand

    GString *refused; // see Outcome
    size_t files_made;
    GArray *ipc_objects;
} Calls;

// Takes the next call. False if its process has gone.
bool calls_receive(Calls *calls);
bool calls_is_read_of_stdin(const Calls *calls);

// For any other call.
Reply calls_decide(Calls *calls);

void calls_reply(const Calls *calls, Reply reply);

// Closes the listener and removes what was made for the run. Returns the calls that were refused.
char *calls_finish(Calls *calls);
