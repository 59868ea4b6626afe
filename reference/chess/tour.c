// A depth-first search that goes first where the fewest ways lead on (Warnsdorff's rule). From a
// bad start it can wander for ages, so each start gets a budget of steps, which grows until one
// start succeeds or every start has been searched to the end.
#include "tour.h"

#define FIRST_BUDGET 256
#define BUDGET_GROWTH 4

typedef struct {
    const Board *board;
    Squares stops; // the squares to visit
    Squares path;
    bool visited[SQUARES_MAX];
    int exits[SQUARES_MAX]; // how many unvisited squares are one move away
    long budget;
} Search;

static void set_visited(Search *search, int square, bool visited)
{
    const Squares *around = &search->board->attacks[square];
    search->visited[square] = visited;
    for (int i = 0; i < around->count; i++)
        search->exits[around->at[i]] += visited ? -1 : 1;
}

// The unvisited squares one move away, by rising number of exits.
static Squares next_stops(const Search *search, int from)
{
    const Squares *around = &search->board->attacks[from];
    Squares next = {0};
    for (int i = 0; i < around->count; i++) {
        int square = around->at[i];
        if (search->visited[square])
            continue;
        int place = next.count++;
        for (; place > 0 && search->exits[next.at[place - 1]] > search->exits[square]; place--)
            next.at[place] = next.at[place - 1];
        next.at[place] = square;
    }
    return next;
}

// Only the two ends of the remaining path can make do with one exit.
static bool has_too_many_ends(const Search *search)
{
    int ends = 0;
    for (int i = 0; i < search->stops.count; i++) {
        int square = search->stops.at[i];
        ends += !search->visited[square] && search->exits[square] <= 1;
    }
    return ends > 2;
}

static bool go_on_from(Search *search, int square)
{
    if (--search->budget < 0)
        return false;
    squares_add(&search->path, square);
    if (search->path.count == search->stops.count)
        return true;

    set_visited(search, square, true);
    if (!has_too_many_ends(search)) {
        Squares next = next_stops(search, square);
        for (int i = 0; i < next.count; i++)
            if (go_on_from(search, next.at[i]))
                return true;
    }
    set_visited(search, square, false);
    search->path.count--;
    return false;
}

Squares tour_find(const Board *board)
{
    Search search = {.board = board};
    for (int square = 0; square < board->size; square++) {
        if (board->piece == BISHOP && !board_is_dark(board, square))
            continue;
        if (board->region[square] != board->region[0])
            return (Squares){0};
        squares_add(&search.stops, square);
        search.exits[square] = board->attacks[square].count;
    }

    bool cut_short = true;
    for (long budget = FIRST_BUDGET; cut_short; budget *= BUDGET_GROWTH) {
        cut_short = false;
        for (int i = 0; i < search.stops.count; i++) {
            search.budget = budget;
            if (go_on_from(&search, search.stops.at[i]))
                return search.path;
            cut_short |= search.budget < 0;
        }
    }
    return (Squares){0};
}
