// The messages between pegmark and a supervisor.
//
// Pegmark sends a plan, which is answered with the layers in force, and then commands, each
// answered with an outcome. In place of any answer the supervisor may send an error.
#pragma once

#include "base/error.h"
#include "base/fileset.h"

#define CHANNEL_DESCRIPTOR 3 // in the supervisor

// layers, streams, shared folder, system call filter, program
#define PLAN_VARIANT "(uuayay" FILESET_VARIANT ")"
#define PLAN_FORMAT(path) "(uu" path "@ay@" FILESET_VARIANT ")"

// argv, environment, collect, input, files, limits, file size, vast address space
#define COMMAND_VARIANT "(aayaayaayay" FILESET_VARIANT "xxxxxb)"
#define COMMAND_FORMAT(list) "(" list list list "@ay@" FILESET_VARIANT "xxxxxb)"

// Consumes `message` if it is floating.
bool channel_send(int channel, GVariant *message, GError **error);
void channel_send_error(int channel, const GError *error);

// The next message, which has the given type. An error that was sent becomes `error`.
GVariant *channel_receive(int channel, const char *type, GError **error);
