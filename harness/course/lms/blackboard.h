// Blackboard joins the assignment's title and the username, and both may hold underscores.
#pragma once

#include "course/lms/lms.h"

// Cuts the title off each id. From the note on an attempt it takes the student's name, and which
// files are theirs under which names.
bool blackboard_refine(const Listing *listing, GPtrArray *claims, GError **error);
