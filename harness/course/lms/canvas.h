// Canvas names a file NAME[_LATE]_USERID_ATTACHMENTID_FILE. A group's NAME may end in a number and
// a FILE may start with one, so such a name can be read in several ways.
#pragma once

#include "course/lms/lms.h"

// Gives each claim the reading whose two ids look like those of the rest of the class.
void canvas_reread(const Listing *listing, GPtrArray *claims);

// NULL for a text entry, which has no attachment to answer.
char *canvas_feedback_name(const Claim *claim, const char *entry);
