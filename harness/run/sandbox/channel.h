// The messages between pegmark and a supervisor.
//
// Pegmark sends a plan and then requests, and each is answered with an outcome. That of the plan
// has the layers in force as its exit code. After END_UNAVAILABLE the supervisor exits.
#pragma once

#include "run/runner.h"

#define CHANNEL_DESCRIPTOR 3 // in the supervisor

// layers, system call filter, and a model of the commands
#define PLAN_VARIANT "(uay" COMMAND_VARIANT ")"
#define PLAN_FORMAT "(u@ay@" COMMAND_VARIANT ")"
// a Request, and its command
#define REQUEST_VARIANT "(u" COMMAND_VARIANT ")"
#define REQUEST_FORMAT "(u@" COMMAND_VARIANT ")"

typedef enum {
    REQUEST_FURNISH, // the command is not run: its program and links serve those that follow
    REQUEST_RUN,
    REQUEST_RUN_INTO_SINK, // whose descriptor follows
} Request;

// Consumes `message` if it is floating. These two fail once the other side is gone.
bool channel_send(int channel, GVariant *message);
GVariant *channel_receive(int channel, const char *type);

// A command with STREAMS_LINKED is followed by its end of the link. `flags` are for recvmsg(), and
// -1 means that nothing came.
bool channel_send_descriptor(int channel, int descriptor);
int channel_receive_descriptor(int channel, int flags);
