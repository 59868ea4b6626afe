// Cases that cover what the reference does, as far as the suite's own cases do not:
//
//   Steps    each lively step where it is accepted and with each way of being refused, and each
//            line that the reference can print.
//   Endings  a run to each way in which it ends by itself, after refusals and a reset.
//   Slips    the dull steps that are most like lively ones.
//
// They catch the mistakes that no change to the reference's source would make, such as one wrong
// entry in a table that it does not have.
#pragma once

#include "author/hunt/atlas.h"
#include "author/hunt/proposal.h"

// Adds a Proposal for each case. `notes` gets a sentence if that is not enough to cover it all.
void cover_propose(const Atlas *atlas, GPtrArray *proposals, GPtrArray *notes);
