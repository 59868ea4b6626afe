#include "chessboard.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define RANK_CEILING 1000 // off every board, and far from overflow

static const char *const names[] = {"king", "queen", "rook", "bishop", "knight"};

PieceKind piece_named(const char *name)
{
    PieceKind piece = PIECE_KING;
    while (piece != PIECE_UNKNOWN && strcasecmp(name, names[piece]) != 0)
        piece++;
    return piece;
}

const char *piece_name(PieceKind piece)
{
    return names[piece];
}

const char *square_scan(const char *text, Square *square)
{
    if (!isalpha((unsigned char)text[0]) || !isdigit((unsigned char)text[1]))
        return NULL;
    char *rest;
    long number = strtol(text + 1, &rest, 10);
    square->file = tolower((unsigned char)text[0]) - 'a';
    square->rank = number < RANK_CEILING ? (int)number - 1 : RANK_CEILING;
    return rest;
}

SquareName square_name(Square square)
{
    SquareName name;
    snprintf(name.text, sizeof name.text, "%c%d", 'a' + square.file, square.rank + 1);
    return name;
}

bool is_on_board(const Chessboard *board, Square square)
{
    return square.file < board->files && square.rank >= 0 && square.rank < board->ranks;
}

bool is_move(PieceKind piece, Square from, Square to)
{
    int across = abs(to.file - from.file), along = abs(to.rank - from.rank);
    if (across == 0 && along == 0)
        return false;
    bool straight = across == 0 || along == 0, diagonal = across == along;
    switch (piece) {
    case PIECE_KING:
        return across <= 1 && along <= 1;
    case PIECE_QUEEN:
        return straight || diagonal;
    case PIECE_ROOK:
        return straight;
    case PIECE_BISHOP:
        return diagonal;
    default:
        return across * along == 2;
    }
}

static int toward(int from, int to)
{
    return from + (to > from) - (to < from);
}

bool find_obstacle(const Chessboard *board, Square from, Square to, Square *obstacle)
{
    if (board->piece == PIECE_KNIGHT)
        return false;
    for (*obstacle = from;;) {
        *obstacle = (Square){toward(obstacle->file, to.file), toward(obstacle->rank, to.rank)};
        if (obstacle->file == to.file && obstacle->rank == to.rank)
            return false;
        if (OCCUPANT(board, *obstacle) != NOBODY)
            return true;
    }
}

bool find_attacker(const Chessboard *board, Square target, Occupant side, Square *attacker)
{
    FOR_EACH_SQUARE(square, board)
    {
        Square obstacle;
        if (OCCUPANT(board, square) == side && is_move(board->piece, square, target) &&
            !find_obstacle(board, square, target, &obstacle)) {
            *attacker = square;
            return true;
        }
    }
    return false;
}
