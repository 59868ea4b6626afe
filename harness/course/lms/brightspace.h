// Brightspace names each attempt USERID-ASSIGNMENTID - FULL NAME - TIME.
#pragma once

#include "course/lms/lms.h"

// "Sep 20, 2024 1035 PM", also with 10:35 or 10_35.
#define BRIGHTSPACE_TIME                                                                           \
    "([A-Z][a-z]{2})[a-z.]* (\\d\\d?), (\\d{4}),? (\\d\\d?)[:_]?(\\d\\d)(?: "                      \
    "|\\xe2\\x80\\xaf)?([AP])M"

// Reads the time of each attempt. It fails where it cannot tell which of a student's is the newest.
bool brightspace_refine(const Listing *listing, GPtrArray *claims, GError **error);
