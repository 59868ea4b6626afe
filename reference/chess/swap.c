// A breadth-first search that meets itself halfway. Moves can be undone, and the goal is the start
// with the colours exchanged. So a position is as far from the goal as its opposite, the same
// position in exchanged colours, is from the start, and one search serves both directions.
#include "swap.h"

#include <stdlib.h>

#define SUCCESSORS_MAX (8 * MASK_SQUARES) // a square is entered from at most 8 directions
#define SLOT_BITS 21
#define SLOT_COUNT (1U << SLOT_BITS)
_Static_assert(SLOT_COUNT >= 2 * SWAP_POSITIONS_MAX, "the hash table must stay half empty");

// Nodes are numbered from 1 in the order of discovery, so that 0 is "none".
typedef struct {
    Position position;
    int parent, depth;
} Node;

typedef struct {
    const Board *board;
    bool peaceful;
    Mask attacks[MASK_SQUARES];
    Mask hidden[MASK_SQUARES][MASK_SQUARES]; // from the first square, by a piece on the second
    int last_node;
    Node nodes[SWAP_POSITIONS_MAX + 1];
    int slots[SLOT_COUNT];
} Search;

static Position opposite(Position position)
{
    return (Position){.white = position.black, .black = position.white};
}

static Mask first_slot(Position position)
{
    Mask hash = position.white * 0x9E3779B97F4A7C15U;
    return ((hash ^ (hash >> 32) ^ position.black) * 0xD6E8FEB86659FD93U) >> (64 - SLOT_BITS);
}

// The slot that holds the position's node, or else the empty one where it belongs.
static int *slot_of(Search *search, Position position)
{
    for (Mask i = first_slot(position);; i = (i + 1) % SLOT_COUNT) {
        int node = search->slots[i];
        const Position *held = &search->nodes[node].position;
        if (!node || (held->white == position.white && held->black == position.black))
            return &search->slots[i];
    }
}

// False if there is no room for it.
static bool discover(Search *search, Position position, int parent)
{
    int *slot = slot_of(search, position);
    if (*slot)
        return true;
    if (search->last_node == SWAP_POSITIONS_MAX)
        return false;
    *slot = ++search->last_node;
    search->nodes[*slot] = (Node){position, parent, parent ? search->nodes[parent].depth + 1 : 0};
    return true;
}

static Mask attacked_by(const Search *search, Mask pieces)
{
    Mask attacked = 0;
    for (; pieces; pieces &= pieces - 1)
        attacked |= search->attacks[MASK_FIRST(pieces)];
    return attacked;
}

static void map_lines(Search *search, int from)
{
    const Board *board = search->board;
    const PieceRules *rules = &piece_rules[board->piece];
    search->attacks[from] = squares_mask(&board->attacks[from]);
    for (int i = 0; rules->slides && i < rules->step_count; i++) {
        Step step = rules->steps[i];
        for (int near = from; near != NO_SQUARE; near = board_step(board, near, step))
            for (int far = near; far != NO_SQUARE; far = board_step(board, far, step))
                search->hidden[from][near] |= MASK_OF(far);
    }
}

static Mask destinations(const Search *search, int from, Mask occupied)
{
    Mask reached = search->attacks[from];
    for (Mask blockers = reached & occupied; blockers; blockers &= blockers - 1)
        reached &= ~search->hidden[from][MASK_FIRST(blockers)];
    return reached & ~occupied;
}

// Lists the positions that are one move away, and returns how many there are.
static int list_successors(const Search *search, Position now, Position *successors)
{
    Mask occupied = now.white | now.black;
    Mask closed_to_white = search->peaceful ? attacked_by(search, now.black) : 0;
    Mask closed_to_black = search->peaceful ? attacked_by(search, now.white) : 0;
    int count = 0;
    for (Mask pieces = occupied; pieces; pieces &= pieces - 1) {
        int from = MASK_FIRST(pieces);
        bool is_white = now.white & MASK_OF(from);
        Mask closed = is_white ? closed_to_white : closed_to_black;
        for (Mask to = destinations(search, from, occupied) & ~closed; to; to &= to - 1) {
            Mask move = MASK_OF(from) | MASK_OF(MASK_FIRST(to));
            successors[count++] = is_white ? (Position){now.white ^ move, now.black}
                                           : (Position){now.white, now.black ^ move};
        }
    }
    return count;
}

// False if there is no room.
static bool expand(Search *search, int node)
{
    Position successors[SUCCESSORS_MAX];
    int count = list_successors(search, search->nodes[node].position, successors);
    // Most of the time goes on waiting for memory, so ask for all of it at once.
    for (int i = 0; i < count; i++)
        __builtin_prefetch(&search->nodes[search->slots[first_slot(successors[i])]]);
    for (int i = 0; i < count; i++)
        if (!discover(search, successors[i], node))
            return false;
    return true;
}

// The way from the start to `there`, and then the way from `back` to the start, in opposite
// colours.
static SwapOutcome join(const Search *search, int there, int back, SwapSolution *solution)
{
    const Node *nodes = search->nodes;
    int moves = nodes[there].depth + nodes[back].depth;
    Position *positions = calloc(moves + 1, sizeof *positions);
    if (!positions)
        return SWAP_OUT_OF_MEMORY;
    for (; there; there = nodes[there].parent)
        positions[nodes[there].depth] = nodes[there].position;
    for (; back; back = nodes[back].parent)
        positions[moves - nodes[back].depth] = opposite(nodes[back].position);
    *solution = (SwapSolution){moves, positions};
    return SWAP_SOLVED;
}

static SwapOutcome explore(Search *search, SwapSolution *solution)
{
    // Each round takes the nodes of one depth. Of their opposites, the first found is the nearest.
    for (int first = 1, last; first <= search->last_node; first = last + 1) {
        last = search->last_node;
        int there = 0, back = 0;
        for (int node = first; node <= last; node++) {
            int other = *slot_of(search, opposite(search->nodes[node].position));
            if (other && (!back || other < back)) {
                there = node;
                back = other;
            }
        }
        if (there)
            return join(search, there, back, solution);
        for (int node = first; node <= last; node++)
            if (!expand(search, node))
                return SWAP_TOO_LARGE;
    }
    return SWAP_IMPOSSIBLE;
}

// No piece leaves its region, so each region needs as many of one side as of the other.
static bool is_balanced(const Board *board, Position position)
{
    int surplus[MASK_SQUARES] = {0};
    for (Mask white = position.white; white; white &= white - 1)
        surplus[board->region[MASK_FIRST(white)]]++;
    for (Mask black = position.black; black; black &= black - 1)
        surplus[board->region[MASK_FIRST(black)]]--;
    for (int region = 0; region < board->size; region++)
        if (surplus[region] != 0)
            return false;
    return true;
}

SwapOutcome swap_solve(const Board *board, const SwapPuzzle *puzzle, SwapSolution *solution)
{
    Search *search = calloc(1, sizeof *search);
    if (!search)
        return SWAP_OUT_OF_MEMORY;
    search->board = board;
    search->peaceful = puzzle->peaceful;
    for (int square = 0; square < board->size; square++)
        map_lines(search, square);

    Position start = puzzle->start;
    bool peace_is_broken = puzzle->peaceful && (attacked_by(search, start.white) & start.black);
    SwapOutcome outcome = SWAP_IMPOSSIBLE;
    if (!peace_is_broken && is_balanced(board, start)) {
        discover(search, start, 0);
        outcome = explore(search, solution);
    }
    free(search);
    return outcome;
}
