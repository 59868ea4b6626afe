// `prompts: ignore`. A run that was typed at a line at a time becomes a transcript:
//
//     Height: «-1»
//     Height: «2»
//      #
//     ##
//
// What stands before the input on its line is the prompt, even if the program ended it with a
// newline. Every other line is output, and is compared as usual.
#pragma once

#include "run/outcome.h"
#include "suite/compare_rules.h"

// Both are the caller's, and they have the same lines but for the prompts.
typedef struct {
    GBytes *to_compare; // in the words of the expected one, so that only where it asks can differ
    GBytes *to_show;    // in the program's own
} Transcripts;

// `expected` is an earlier transcript. Without one, `to_compare` is the transcript to record.
Transcripts prompts_transcribe(const CompareRules *rules, const Outcome *outcome, Slice input,
                               GBytes *expected);

// The input on a line of a transcript, with its marks; empty if there is none.
Slice prompts_typed_in(Slice line);
