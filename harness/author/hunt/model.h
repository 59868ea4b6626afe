// How the inputs for one `program` are run and judged: with the settings that most of its cases
// share, and on all that those cases grade.
#pragma once

#include "author/hunt/input.h"
#include "run/outcome.h"
#include "suite/suite.h"

// Cases that a hunt adds are named with this and a number.
#define HUNT_CASE_PREFIX "hunt-"

// It borrows from the suite.
typedef struct {
    Case settings; // the suite's defaults, with the build, files and checker of most cases
    // The cases that have these settings. Another's input may mean nothing without its own.
    GPtrArray *cases;
    GPtrArray *examples; // those of them that the author wrote, or all if there is none
    GPtrArray *files;    // the names of the written files that they grade, and then NULL
    GPtrArray *explore;  // the suite's forms for this program
    bool can_judge;      // some case compares a run with the reference's, and no interactor reads
    CompareRules plain;  // those of `settings`, but that prompts are printed as they are
} Model;

// One for each program, and at least one. The first has the most cases, and gets the forms that
// name no program.
GPtrArray *models_of(const Suite *suite, Arena *arena);

// Its fields as an input's text has them, in the order of FormField. NULL unless they are text.
GStrv model_fields_of(const Model *model, const Case *test);

// The inputs of those of its cases that have one of `forms`.
GPtrArray *model_inputs(const Model *model, const GPtrArray *forms);

// A case that checks nothing yet, and whose prompts are printed as they are. It borrows `input`.
Case model_case(const Model *model, const Input *input);

// The exception that ended its call, if a case expects that very one; else NULL.
char *model_expected_exception(const Model *model, const Outcome *outcome);

// A case that asks for what the reference did. `arena` owns it, and it borrows from `answer`.
// `excerpts` (see excerpts.h) are what stdout must hold, or NULL.
Case *model_demanding_case(const Model *model, const Input *input, const Outcome *answer,
                           GStrv excerpts, Arena *arena);
