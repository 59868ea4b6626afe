// How a submission is to be built and started. grade/build/plan.h makes them, with its language's
// help.
#pragma once

#include "source/source.h"

#define RECIPE_NO_MAIN "No file has a main, where a program starts."

typedef enum {
    RECIPE_SOURCES,    // in one of the known languages
    RECIPE_EXECUTABLE, // taken as it is
    RECIPE_COMMAND,    // by the suite's `build.command` and `run`
    RECIPE_REFUSED,    // there is a program, but `problem` stands in its way
    RECIPE_NOTHING,    // there is no program; see `problem`
} RecipeKind;

// One candidate for a submission's program. Strings for the student are safe text.
typedef struct {
    RecipeKind kind;
    const Language *language; // with RECIPE_SOURCES
    const FileSet *given;     // the instructor's files
    FileSet *own_files;       // the student's, as they were handed in, less those that gave way
    FileSet *files;           // both, as the compiler gets them
    GPtrArray *sources;       // the names to give to the compiler
    GPtrArray *members;       // the files that those stand for, as they were handed in
    char *start;              // the file in which it starts; NULL where that is up to the linker
    guint entry;              // which of the entries of that file
    char *main;               // the executable, script or class to start
    char *copy;               // the one that it takes, if submitted files compete for a name
    bool is_narrowed;         // it has only the sources that its start needs
    GPtrArray *emptied;       // the members that do not compile, and count as empty
    char *problem;
    GPtrArray *notes; // on what was renamed or mended
    GHashTable *read; // the Sources that have been read, shared with the recipes like it
} Recipe;

// Takes `problem`.
void recipe_refuse(Recipe *recipe, char *problem);

// The student's or the instructor's file of this name, as it came. Its content is NULL if none.
File recipe_file(const Recipe *recipe, const char *name);

// What the reader makes of a file in the recipe's language. It is borrowed, and read only once.
const Source *recipe_read(const Recipe *recipe, const File *file);

// The same for the file of this name as the compiler gets it.
const Source *recipe_read_as_built(const Recipe *recipe, const char *name);

// Has the compiler get this text, which it takes, for the file of this name.
void recipe_put_text(Recipe *recipe, const char *name, GString *text);

// Whether the file defines the start of a program.
bool recipe_has_main(const Recipe *recipe, const File *file);

// Whether a compiler of the recipe's language may read a file of this name.
bool recipe_is_code(const Recipe *recipe, const char *name);

// Whether some other file of the recipe uses this one.
bool recipe_file_is_used(const Recipe *recipe, const File *file);

// Readies it for the compiler, once `sources` are all the files that it may compile.
void recipe_prepare(Recipe *recipe);

// The names, borrowed, of the student's sources that the program is made of: its start comes first.
GPtrArray *recipe_own_sources(const Recipe *recipe);

// The same with the headers, and with the instructor's files.
GPtrArray *recipe_files_in_use(const Recipe *recipe);

// Whether one of the instructor's files has the main.
bool recipe_has_driver(const Recipe *recipe);

// A recipe with the same language, files and notes, and nothing decided.
Recipe *recipe_new_like(const Recipe *model);

// A copy that is ready for the compiler, as `model` is.
Recipe *recipe_copy(const Recipe *model);

// Adds a file, and has it compiled if it is a source.
void recipe_add_source(Recipe *recipe, const char *name, GBytes *content);

// A recipe is counted: g_rc_box_acquire() shares it.
Recipe *recipe_new(const FileSet *given);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)
