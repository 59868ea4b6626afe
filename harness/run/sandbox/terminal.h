// Plays the user at a terminal, who types the next word or line only when the program waits for it.
#pragma once

#include "run/sandbox/calls.h"

typedef struct {
    int user_side, program_side;
    Slice input;
    bool types_lines;
    size_t typed;
    bool told_of_end;
    GArray *turns; // of Turn
} Terminal;

// A raw terminal: no echo, and every byte passes unchanged.
bool terminal_open(Terminal *terminal, Slice input, Streams streams);

// The reply to a read by the process `reader`, typing first if there is nothing left for it to
// read. `output_offset` is how much the program has printed so far.
Reply terminal_answer_read(Terminal *terminal, pid_t reader, size_t output_offset);

// Closes the program's side, and returns the turns.
GBytes *terminal_finish(Terminal *terminal);
