// A set cover, found by branch and bound with one more piece at a time. Covering is mutual: the
// squares that a piece covers from a square are also those from which a piece covers that square.
#include "domination.h"

// Keeps the rounding of a sum of fractions from ruling out a cover that just fits.
#define ROUNDING_SLACK 1e-9

typedef struct {
    Mask covers[MASK_SQUARES];
    Squares placed;
} Search;

// A piece that would cover n more squares pays 1/n for each. Every square costs at least the lowest
// price that is on offer for it, so their sum is a lower bound on the pieces needed.
static double pieces_needed(const Search *search, Mask uncovered, Mask allowed)
{
    Mask offered[MASK_SQUARES + 1] = {0};
    int best_gain = 0;
    for (; allowed; allowed &= allowed - 1) {
        Mask gained = search->covers[MASK_FIRST(allowed)] & uncovered;
        int gain = MASK_SIZE(gained);
        offered[gain] |= gained;
        if (gain > best_gain)
            best_gain = gain;
    }
    double needed = 0;
    for (int gain = best_gain; gain > 0; gain--) {
        needed += (double)MASK_SIZE(offered[gain] & uncovered) / gain;
        uncovered &= ~offered[gain];
    }
    return needed;
}

// The places for a piece that covers the uncovered square which has the fewest.
static Mask fewest_choices(const Search *search, Mask uncovered, Mask allowed)
{
    Mask fewest = allowed;
    for (; uncovered; uncovered &= uncovered - 1) {
        Mask choices = search->covers[MASK_FIRST(uncovered)] & allowed;
        if (MASK_SIZE(choices) < MASK_SIZE(fewest))
            fewest = choices;
    }
    return fewest;
}

// On success the pieces are added to `placed`.
static bool cover(Search *search, Mask uncovered, Mask allowed, int pieces)
{
    if (!uncovered)
        return true;
    if (pieces_needed(search, uncovered, allowed) > pieces + ROUNDING_SLACK)
        return false;
    for (Mask left = fewest_choices(search, uncovered, allowed); left; left &= left - 1) {
        int square = MASK_FIRST(left);
        // Every cover with this square is tried now, so the later choices can do without it.
        allowed &= ~MASK_OF(square);
        if (cover(search, uncovered & ~search->covers[square], allowed, pieces - 1)) {
            squares_add(&search->placed, square);
            return true;
        }
    }
    return false;
}

static Mask covered_from(const Search *search, Mask squares)
{
    Mask covered = 0;
    for (; squares; squares &= squares - 1)
        covered |= search->covers[MASK_FIRST(squares)];
    return covered;
}

// The smallest set around `square` that shares no covering piece with the rest of the board, and so
// can be solved alone: one colour, for bishops and for the total domination of knights.
static Mask part_around(const Search *search, int square)
{
    Mask part = 0, grown = MASK_OF(square);
    while (grown != part) {
        part = grown;
        grown |= covered_from(search, covered_from(search, part));
    }
    return part;
}

// With fewer rooks than the shorter side has squares, some row and some column are both empty, and
// nothing attacks their crossing. That many along the shorter side attack everything, each other
// too. The search would take long to prove the same.
static Squares line_of_rooks(const Board *board)
{
    Squares rooks = {0};
    Step step = board->rows < board->columns ? (Step){.rows = 1} : (Step){.columns = 1};
    for (int square = 0; square != NO_SQUARE; square = board_step(board, square, step))
        squares_add(&rooks, square);
    return rooks;
}

Squares domination_find(const Board *board, Domination kind)
{
    if (board->piece == ROOK && board->rows > 1 && board->columns > 1)
        return line_of_rooks(board);

    Search search = {0};
    Mask uncovered = 0;
    for (int square = 0; square < board->size; square++) {
        search.covers[square] = squares_mask(&board->attacks[square]);
        if (kind == DOMINATE_FREE_SQUARES)
            search.covers[square] |= MASK_OF(square);
        if (!search.covers[square])
            return (Squares){0};
        uncovered |= MASK_OF(square);
    }
    while (uncovered) {
        Mask part = part_around(&search, MASK_FIRST(uncovered));
        int pieces = 1;
        while (!cover(&search, part, covered_from(&search, part), pieces))
            pieces++;
        uncovered &= ~part;
    }
    return search.placed;
}
