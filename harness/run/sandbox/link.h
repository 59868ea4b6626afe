// One end of the socket between the supervisors of two programs that talk to each other.
//
// A supervisor takes all that its program prints and all that the other sends, so neither program
// is ever blocked by the other, or killed for writing to one that has gone. It closes its end only
// when its program has ended, which is how the other knows who ended first.
//
// On a second socket each tells the other how long its side has been busy. A program that waits for
// a partner that is at work, or queueing for a CPU, is not idle by its own choice.
#pragma once

#include "run/outcome.h"

typedef struct {
    int socket, pulse;
    int64_t partner_busy_ms;
    GByteArray *heard;
    size_t told;   // how much of the program's output has been sent
    bool is_over;  // the partner has ended
    GArray *turns; // of Turn
} Link;

Link link_open(int socket, int pulse);

// Tells of this side's busy time, and takes in the partner's.
void link_exchange_busy_time(Link *link, int64_t busy_ms);

// Takes in what has come. `output_offset` is how much the program has printed so far.
void link_listen(Link *link, size_t output_offset);

// Sends as much of the rest of `output` as there is room for.
void link_tell(Link *link, const GByteArray *output);

// Sends all the rest, closes the socket, and returns the turns.
GBytes *link_finish(Link *link, const GByteArray *output);
