// Plays the user at a terminal, who types the next word only when the program waits for it.
#pragma once

#include "sandbox/box.h"

// Sets the box's `read_listener`. From then on the supervisor must not read its own stdin.
bool terminal_intercept_reads(Box *box, GError **error);

typedef struct {
    int user_side, program_side;
    Slice input;
    size_t typed;
    bool told_of_end;
    GArray *turns; // of Turn
} Terminal;

// A raw terminal: no echo, and every byte passes unchanged.
bool terminal_open(Terminal *terminal, Slice input);

// Lets one waiting read go on, typing first if there is nothing left for it to read.
// `output_offset` is how much the program has printed so far.
void terminal_answer_read(Terminal *terminal, const Box *box, size_t output_offset);

// Closes the program's side, and returns the turns.
GBytes *terminal_finish(Terminal *terminal);
