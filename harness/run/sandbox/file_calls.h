// Calls on files that Landlock cannot allow without allowing too much.
//
// - A file right in /tmp or /dev/shm is kept in the box instead, and /etc/passwd is the box's.
// - Modes and dates can be changed, and files moved, within the working folder.
#pragma once

#include "run/sandbox/calls.h"

// False if `name` is none of those calls.
bool file_calls_answer(Calls *calls, const char *name, Reply *reply);
