// Decides, from the files alone, how a submission is built and started.
#pragma once

#include "language/language.h"
#include "suite/suite.h"

typedef enum {
    RECIPE_SOURCES,    // in one of the known languages
    RECIPE_EXECUTABLE, // taken as it is
    RECIPE_COMMAND,    // by the suite's `build.command` and `run`
    RECIPE_REFUSED,    // there is a program, but `problem` stands in its way
    RECIPE_NOTHING,    // there is no program; see `problem`
} RecipeKind;

typedef struct {
    RecipeKind kind;
    const BuildSettings *settings;
    const Language *language; // with RECIPE_SOURCES
    FileSet *files;           // the student's, with the instructor's laid over them
    FileSet *own_files;       // those of `files` that are the student's
    GPtrArray *sources;       // the names to give to the compiler
    char *main;               // the executable, script or class to start
    char *problem;            // safe text for the student
    char *note;               // safe text on a choice that the student may not expect, or NULL
} Recipe;

// `settings` must outlive the recipe.
Recipe *recipe_new(const FileSet *submitted, const BuildSettings *settings);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)
