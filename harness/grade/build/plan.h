// Lists, from the files alone, the ways in which a submission might be built and started.
#pragma once

#include "source/language.h"
#include "suite/suite.h"

enum {
    CANDIDATES_MAX = 8,
};

// Recipes, the likeliest first: at least one, and at most CANDIDATES_MAX. `settings` must outlive
// them. `named` is a file that staff ask for, or NULL.
GPtrArray *plan_recipes(const FileSet *submitted, const BuildSettings *settings, const char *named);

// Puts names of the recipe's files in order, from the likeliest to be meant to the least.
void plan_sort_by_likelihood(const Recipe *recipe, const BuildSettings *settings, GPtrArray *names);
