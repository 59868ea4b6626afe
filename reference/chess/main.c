// Solves mathematical chess problems, one request a line. docs/examples.md has the assignment.
#include "domination.h"
#include "independence.h"
#include "print.h"
#include "request.h"
#include "tour.h"

#include <stdlib.h>
#include <string.h>

#define EXIT_USAGE 2

typedef enum {
    ANSWERS_ONLY,
    WITH_DIAGRAMS,
} Style;

static void print_usage(FILE *stream)
{
    fprintf(stream,
            "Usage: chess [--draw] < REQUESTS\n"
            "\n"
            "Answers one request a line. --draw adds diagrams.\n"
            "PIECE is king, queen, rook, bishop or knight.\n"
            "\n"
            "On boards of up to %dx%d:\n"
            "  independence PIECE ROWS COLS      the most pieces with none attacked\n"
            "  tour PIECE ROWS COLS              a path that stops once on every square\n"
            "On boards of up to %dx%d:\n"
            "  count PIECE ROWS COLS             how many ways there are to place the most\n"
            "  domination PIECE ROWS COLS        the fewest that attack every free square\n"
            "  total-domination PIECE ROWS COLS  the fewest that attack every square\n"
            "  swap PIECE ROWS COLS WHITE BLACK [peaceful]\n"
            "                                    the fewest moves that exchange two sides,\n"
            "                                    such as a1,c1 and a3,c3\n",
            SIDE_MAX, SIDE_MAX, MASK_SIDE_MAX, MASK_SIDE_MAX);
}

static int compare_squares(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static void answer_placement(const Board *board, Squares pieces, Style style)
{
    qsort(pieces.at, pieces.count, sizeof pieces.at[0], compare_squares);
    print_squares(board, &pieces);
    if (style == WITH_DIAGRAMS && pieces.count > 0)
        draw_pieces(board, &pieces);
}

static void answer_count(const Board *board, Style style)
{
    printf("%ld\n", independence_count(board));
    if (style == WITH_DIAGRAMS) {
        Squares example = independence_find(board);
        draw_pieces(board, &example);
    }
}

static void answer_tour(const Board *board, Style style)
{
    Squares path = tour_find(board);
    print_squares(board, &path);
    if (style == WITH_DIAGRAMS && path.count > 0)
        draw_tour(board, &path);
}

static bool answer_swap(Request *request, Style style)
{
    SwapSolution solution;
    switch (swap_solve(&request->board, &request->puzzle, &solution)) {
    case SWAP_TOO_LARGE:
        return request_refuse(request, "this swap needs a search of more than %d positions",
                              SWAP_POSITIONS_MAX);
    case SWAP_OUT_OF_MEMORY:
        return request_refuse(request, "there is not enough memory for this swap");
    case SWAP_IMPOSSIBLE:
        puts("none");
        break;
    case SWAP_SOLVED:
        print_moves(&request->board, &solution);
        if (style == WITH_DIAGRAMS)
            draw_moves(&request->board, &solution);
        free(solution.positions);
        break;
    }
    return true;
}

// False if the request is refused.
static bool answer(Request *request, Style style)
{
    const Board *board = &request->board;
    switch (request->problem) {
    case INDEPENDENCE:
        answer_placement(board, independence_find(board), style);
        break;
    case COUNT:
        answer_count(board, style);
        break;
    case DOMINATION:
        answer_placement(board, domination_find(board, DOMINATE_FREE_SQUARES), style);
        break;
    case TOTAL_DOMINATION:
        answer_placement(board, domination_find(board, DOMINATE_ALL_SQUARES), style);
        break;
    case TOUR:
        answer_tour(board, style);
        break;
    default:
        return answer_swap(request, style);
    }
    return true;
}

static int answer_all(Style style)
{
    int status = EXIT_SUCCESS;
    Request request;
    ReadOutcome outcome;
    for (long line = 1; (outcome = request_read(stdin, &request)) != READ_END; line++) {
        if (outcome == READ_REFUSED || (outcome == READ_REQUEST && !answer(&request, style))) {
            fprintf(stderr, "chess: line %ld: %s\n", line, request.refusal);
            status = EXIT_FAILURE;
        }
        if (fflush(stdout) != 0) {
            perror("chess: cannot write the answer");
            return EXIT_FAILURE;
        }
    }
    if (ferror(stdin)) {
        perror("chess: cannot read the requests");
        return EXIT_FAILURE;
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc == 1)
        return answer_all(ANSWERS_ONLY);
    if (argc == 2 && strcmp(argv[1], "--draw") == 0)
        return answer_all(WITH_DIAGRAMS);
    bool wants_help = argc == 2 && strcmp(argv[1], "--help") == 0;
    print_usage(wants_help ? stdout : stderr);
    return wants_help ? EXIT_SUCCESS : EXIT_USAGE;
}
