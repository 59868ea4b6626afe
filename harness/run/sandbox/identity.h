// When pegmark is root, commands run under a user id that owns nothing and that nobody else uses.
#pragma once

#include "run/sandbox/box.h"

// Sets the box's user and group to an id that stays reserved until this process ends. False if
// this process cannot change ids.
bool identity_borrow(Box *box);

// In a command's process: takes the box's user, and gives up every capability.
bool identity_assume(const Box *box);

// Removes what the box's user left in the host's world-writable folders.
void identity_remove_leftovers(const Box *box);
