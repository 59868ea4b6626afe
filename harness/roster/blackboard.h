// Blackboard joins the assignment's title and the username, and both may hold underscores.
#pragma once

#include "roster/lms.h"

// Cuts the title off each id, and takes the student's name from the note on an attempt.
bool blackboard_refine(const Listing *listing, GPtrArray *claims, GError **error);
