// How a submission is to be built and started. compile/plan.h makes one, with its language's help.
#pragma once

#include "base/fileset.h"

#define RECIPE_NO_MAIN "No file has a main, where a program starts."

typedef struct Language Language;

typedef enum {
    RECIPE_SOURCES,    // in one of the known languages
    RECIPE_EXECUTABLE, // taken as it is
    RECIPE_COMMAND,    // by the suite's `build.command` and `run`
    RECIPE_REFUSED,    // there is a program, but `problem` stands in its way
    RECIPE_NOTHING,    // there is no program; see `problem`
} RecipeKind;

typedef struct {
    RecipeKind kind;
    const Language *language; // with RECIPE_SOURCES
    FileSet *files;           // the student's, with the instructor's laid over them
    const FileSet *given;     // the instructor's
    FileSet *own_files;       // those of `files` that are the student's
    GPtrArray *sources;       // the names to give to the compiler
    char *main;               // the executable, script or class to start
    char *problem;            // safe text for the student
    char *note;               // safe text on a choice that the student may not expect, or NULL
} Recipe;

// Takes `problem`.
void recipe_refuse(Recipe *recipe, char *problem);

// The names, borrowed, of the code among `files` that passes the test.
typedef bool FileTest(const Recipe *recipe, const File *file);
GPtrArray *recipe_find(const Recipe *recipe, const FileSet *files, FileTest *test);
FileTest recipe_file_has_main;

// Why a program cannot have all of `mains`, the names of two files or more.
char *recipe_describe_rivals(const GPtrArray *mains);

// The only one of `mains`. Where there is none or several, the recipe is refused.
const char *recipe_choose_main(Recipe *recipe, const GPtrArray *mains);

// A recipe is counted: g_rc_box_acquire() shares it.
Recipe *recipe_new(const FileSet *given);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)
