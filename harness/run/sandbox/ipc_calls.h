// System V queues, semaphores and shared memory, without a namespace for them. The supervisor makes
// each as a private one, knows it by the program's key, and lets the program use no other.
#pragma once

#include "run/sandbox/calls.h"

// Sets `reply` if `name` is one of those calls.
void ipc_calls_answer(Calls *calls, const char *name, Reply *reply);

void ipc_calls_finish(Calls *calls);
