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

// With `expected`, an earlier transcript, each prompt is given the wording that it has there, so
// that only where the program asks can differ. Without, this is the transcript to record.
GBytes *prompts_transcribe(const CompareRules *rules, const Outcome *outcome, Slice input,
                           GBytes *expected);

// The input on a line of a transcript, with its marks; empty if there is none.
Slice prompts_typed_in(Slice line);
