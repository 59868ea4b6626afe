// The board is cut into groups of squares that all attack each other, so a group holds at most one
// piece. The search tries to fill every group, then all but one, and so on: its first success is a
// largest arrangement. Regions cannot disturb each other, and are searched one at a time.
#include "independence.h"

#include <limits.h>

typedef struct {
    const Board *board;
    int group_of[SQUARES_MAX]; // a group is named by a number below SQUARES_MAX
    Squares members[SQUARES_MAX];
    int safe_members[SQUARES_MAX]; // by group: those that no placed piece attacks
    int attackers[SQUARES_MAX];    // by square
    Squares open;                  // the groups that are still to be decided
    Squares placed;
    long found, wanted;
} Search;

// Looks for a partner for a dark square, moving other pairs aside if it must (Kuhn's matching).
// A light square joins the group of its partner.
static bool find_partner(Search *search, int dark, bool *tried)
{
    const Squares *lights = &search->board->attacks[dark];
    for (int i = 0; i < lights->count; i++) {
        int light = lights->at[i];
        if (tried[light])
            continue;
        tried[light] = true;
        int partner = search->group_of[light];
        if (partner == light || find_partner(search, partner, tried)) {
            search->group_of[light] = dark;
            return true;
        }
    }
    return false;
}

static int first_group(const Board *board, int square)
{
    int row = square / board->columns, column = square % board->columns;
    switch (board->piece) {
    case KING:
        return (row - row % 2) * board->columns + column - column % 2;
    case QUEEN:
    case ROOK:
        return board->rows <= board->columns ? row : column;
    case BISHOP:
        return row + column;
    default:
        return square;
    }
}

// Kings get blocks of 2x2, sliding pieces lines, and knights as many pairs as there can be.
static void make_groups(Search *search)
{
    const Board *board = search->board;
    for (int square = 0; square < board->size; square++)
        search->group_of[square] = first_group(board, square);
    for (int square = 0; square < board->size; square++)
        if (board->piece == KNIGHT && board_is_dark(board, square))
            find_partner(search, square, (bool[SQUARES_MAX]){false});
    for (int square = 0; square < board->size; square++) {
        squares_add(&search->members[search->group_of[square]], square);
        search->safe_members[search->group_of[square]]++;
    }
}

static void place(Search *search, int square)
{
    const Squares *attacked = &search->board->attacks[square];
    for (int i = 0; i < attacked->count; i++)
        if (search->attackers[attacked->at[i]]++ == 0)
            search->safe_members[search->group_of[attacked->at[i]]]--;
    squares_add(&search->placed, square);
}

static void take_back(Search *search)
{
    const Squares *attacked = &search->board->attacks[search->placed.at[--search->placed.count]];
    for (int i = 0; i < attacked->count; i++)
        if (--search->attackers[attacked->at[i]] == 0)
            search->safe_members[search->group_of[attacked->at[i]]]++;
}

// Takes the group with the fewest safe squares out of `open`.
static int take_tightest_group(Search *search)
{
    int *open = search->open.at, tightest = 0;
    for (int i = 1; i < search->open.count; i++)
        if (search->safe_members[open[i]] < search->safe_members[open[tightest]])
            tightest = i;
    int group = open[tightest];
    open[tightest] = open[--search->open.count];
    return group;
}

// Fills all the open groups but `spare`. Once enough arrangements are found it returns true, and
// leaves the last of them on the board.
static bool fill(Search *search, int spare)
{
    if (search->open.count == 0)
        return ++search->found == search->wanted;

    int group = take_tightest_group(search);
    const Squares *members = &search->members[group];
    for (int i = 0; i < members->count; i++) {
        if (search->attackers[members->at[i]] > 0)
            continue;
        place(search, members->at[i]);
        if (fill(search, spare))
            return true;
        take_back(search);
    }
    if (spare > 0 && fill(search, spare - 1))
        return true;
    squares_add(&search->open, group);
    return false;
}

// Returns how many largest arrangements it saw; `wanted` is the most to look for in each region.
static long fill_regions(Search *search)
{
    const Board *board = search->board;
    make_groups(search);
    long arrangements = 1;
    for (int region = 0; region < board->size; region++) {
        search->open.count = 0;
        for (int group = 0; group < SQUARES_MAX; group++) {
            const Squares *members = &search->members[group];
            if (members->count > 0 && board->region[members->at[0]] == region)
                squares_add(&search->open, group);
        }
        search->found = 0;
        for (int spare = 0; search->found == 0; spare++)
            fill(search, spare);
        arrangements *= search->found;
    }
    return arrangements;
}

Squares independence_find(const Board *board)
{
    Search search = {.board = board, .wanted = 1};
    fill_regions(&search);
    return search.placed;
}

long independence_count(const Board *board)
{
    Search search = {.board = board, .wanted = LONG_MAX};
    return fill_regions(&search);
}
