// A world of its own for a supervisor: a root folder that holds only the system's programs and the
// box, no network, and no other process.
#pragma once

#include "run/sandbox/box.h"

// Like fork(), but the child is process 1 of new namespaces, and its `box` has their user ids.
pid_t namespaces_fork(Box *box);

// Builds the root folder, moves into it, and enters the box.
bool namespaces_enter_root(Box *box);

// Makes the root folder read-only, once the box has its folders.
bool namespaces_seal(void);

// Puts a new, empty file system on program/, and has work/ renewed before the next run. Sealing
// makes it read-only.
bool namespaces_renew_program(Box *box);
bool namespaces_seal_program(void);

// Whether work/ has this size, and nothing has touched it since it was made.
bool namespaces_work_is_pristine(const Box *box, int64_t bytes);

// Puts a new, empty file system of this size on work/.
bool namespaces_renew_work(Box *box, int64_t bytes);

// Makes the next process get the same id as the first one did, where the kernel allows.
void namespaces_reset_process_ids(void);
