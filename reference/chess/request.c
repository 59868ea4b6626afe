#include "request.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\v\f"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define WORDS_MAX 8 // one more than the longest request has
#define QUOTED "\"%.24s\""

static const struct {
    const char *name;
    int side_max;
} problems[PROBLEM_COUNT] = {
    [INDEPENDENCE] = {"independence", SIDE_MAX},
    [COUNT] = {"count", MASK_SIDE_MAX},
    [DOMINATION] = {"domination", MASK_SIDE_MAX},
    [TOTAL_DOMINATION] = {"total-domination", MASK_SIDE_MAX},
    [TOUR] = {"tour", SIDE_MAX},
    [SWAP] = {"swap", MASK_SIDE_MAX},
};

bool request_refuse(Request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request->refusal, sizeof request->refusal, format, arguments);
    va_end(arguments);
    for (char *letter = request->refusal; *letter; letter++)
        if (!isprint((unsigned char)*letter))
            *letter = '?';
    return false;
}

// 0 unless the text is a whole number from 1 to `most`.
static int parse_number(const char *text, int most)
{
    char *end;
    long number = strtol(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && number <= most ? (int)number : 0;
}

static bool parse_side(Request *request, char *list, Mask *side)
{
    const Board *board = &request->board;
    const Position *start = &request->puzzle.start;
    for (char *name; (name = strsep(&list, ","));) {
        int column = name[0] - 'a';
        int row = column >= 0 && column < board->columns ? parse_number(name + 1, board->rows) : 0;
        if (!row)
            return request_refuse(request, QUOTED " is not a square from a1 to %c%d", name,
                                  'a' + board->columns - 1, board->rows);
        Mask square = MASK_OF((row - 1) * board->columns + column);
        if ((start->white | start->black) & square)
            return request_refuse(request, "there are two pieces on %.24s", name);
        *side |= square;
    }
    return true;
}

static bool parse_puzzle(Request *request, char **words, int count)
{
    SwapPuzzle *puzzle = &request->puzzle;
    *puzzle = (SwapPuzzle){.peaceful = count == 3 && strcmp(words[2], "peaceful") == 0};
    if (count != 2 && !puzzle->peaceful)
        return request_refuse(request, "write swap PIECE ROWS COLS WHITE BLACK [peaceful], "
                                       "with each side like a1,c1");
    return parse_side(request, words[0], &puzzle->start.white) &&
           parse_side(request, words[1], &puzzle->start.black);
}

static bool parse_words(Request *request, char **words, int count)
{
    Problem problem = 0;
    while (problem < PROBLEM_COUNT && strcmp(words[0], problems[problem].name) != 0)
        problem++;
    if (problem == PROBLEM_COUNT)
        return request_refuse(request,
                              QUOTED
                              " is not independence, count, domination, total-domination, tour "
                              "or swap",
                              words[0]);
    if (count < 4)
        return request_refuse(request, "%s needs a piece, the rows and the columns", words[0]);

    Piece piece = 0;
    while (piece < PIECE_COUNT && strcmp(words[1], piece_rules[piece].name) != 0)
        piece++;
    if (piece == PIECE_COUNT)
        return request_refuse(request, QUOTED " is not king, queen, rook, bishop or knight",
                              words[1]);

    int side_max = problems[problem].side_max;
    int rows = parse_number(words[2], side_max), columns = parse_number(words[3], side_max);
    if (!rows || !columns)
        return request_refuse(request, "%s takes 1 to %d %s, not " QUOTED, words[0], side_max,
                              rows ? "columns" : "rows", rows ? words[3] : words[2]);

    request->problem = problem;
    board_init(&request->board, piece, rows, columns);
    if (problem == SWAP)
        return parse_puzzle(request, words + 4, count - 4);
    return count == 4 ||
           request_refuse(request, "unexpected " QUOTED " after the columns", words[4]);
}

ReadOutcome request_read(FILE *input, Request *request)
{
    char line[REQUEST_BYTES_MAX + 1] = "";
    size_t length = 0;
    int letter;
    for (; (letter = getc(input)) != EOF && letter != '\n'; length++)
        if (length < REQUEST_BYTES_MAX)
            line[length] = (char)(letter ? tolower(letter) : '?');
    if (letter == EOF && length == 0)
        return READ_END;
    if (length > REQUEST_BYTES_MAX) {
        request_refuse(request, "a request has at most %d bytes", REQUEST_BYTES_MAX);
        return READ_REFUSED;
    }

    char *text = line, *words[WORDS_MAX];
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    int count = 0;
    for (char *word; count < WORDS_MAX && (word = strsep(&text, BLANKS));)
        if (*word)
            words[count++] = word;
    if (count == 0)
        return READ_BLANK;
    return parse_words(request, words, count) ? READ_REQUEST : READ_REFUSED;
}
