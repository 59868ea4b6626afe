// A Gradescope export names its folders by number, and says in one file who handed each in.
#pragma once

#include "course/lms/lms.h"

#define GRADESCOPE_INDEX "submission_metadata.yml"

// Replaces the claim on each folder with one for each of its submitters, whose id is their
// student id, else their email address. A folder that the index lacks keeps its own name.
bool gradescope_refine(const Listing *listing, GPtrArray *claims, GError **error);
