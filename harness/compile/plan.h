// Decides, from the files alone, how a submission is built and started.
#pragma once

#include "language/language.h"
#include "suite/suite.h"

// `settings` must outlive the recipe.
Recipe *plan_recipe(const FileSet *submitted, const BuildSettings *settings);
