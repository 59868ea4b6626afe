// Landlock: the kernel refuses to open any path that was not listed.
#pragma once

#include "run/sandbox/box.h"

// From these versions on, Landlock lets a file move to another folder, and keeps signals inside.
#define LANDLOCK_WITH_MOVES 2
#define LANDLOCK_WITH_SIGNALS 6

// Below 1 if the host has no Landlock.
int landlock_version(void);

// Replaces the box's `path_rules`: read the system and the box, write work/.
bool landlock_make_rules(Box *box);

// In a command's process: puts those rules in force.
bool landlock_enforce(const Box *box);
