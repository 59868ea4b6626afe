// Sample: plays perfectly, but keeps the board in an array, behind a typedef.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>

typedef char Pegs[14];

const int ROW[13] = {0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4};
const int COL[13] = {2, 1, 2, 3, 0, 1, 2, 3, 4, 1, 2, 3, 2};

void draw(const Pegs p)
{
    printf("\n     Board    Position \n       %c          A    \n", p[0]);
    printf("     %c %c %c      B C D  \n", p[1], p[2], p[3]);
    printf("   %c %c %c %c %c  E F G H I\n", p[4], p[5], p[6], p[7], p[8]);
    printf("     %c %c %c      J K L  \n       %c          M    \n\n", p[9], p[10], p[11], p[12]);
}

int readIndex()
{
    char letter = 'X';
    std::cin >> letter;
    return toupper(letter) - 'A';
}

bool straight(unsigned x, unsigned y, unsigned z)
{
    if (x > 12 || y > 12 || z > 12 || x == z)
        return false;
    return ROW[x] + ROW[z] == 2 * ROW[y] && COL[x] + COL[z] == 2 * COL[y] &&
           abs(ROW[x] - ROW[y]) < 2 && abs(COL[x] - COL[y]) < 2;
}

int main()
{
    Pegs board = "######.######";
    int count = 1;
    puts("GREAT 13");
    draw(board);
    while (strchr(board, '#') != strrchr(board, '#')) {
        printf("%d. Enter positions from, jump, and to (e.g. EFG): ", count);
        int x = readIndex();
        if (x == 'X' - 'A') {
            puts("Exiting\n\nBetter luck next time.\nDone.");
            return 0;
        } else if (x == 'R' - 'A') {
            puts("\n   *** Restarting");
            memcpy(board, "######.######", sizeof board);
            count = 1;
            draw(board);
            continue;
        }
        int y = readIndex();
        int z = readIndex();
        if (!straight(x, y, z))
            puts("\n   *** Pieces must be adjacent. Please retry\n");
        else if (board[x] != '#')
            puts("\n   *** Source must have a piece. Please retry\n");
        else if (board[y] != '#')
            puts("\n   *** Must jump a piece. Please retry\n");
        else if (board[z] == '#')
            puts("\n   *** Destination must be blank. Retry\n");
        else {
            board[x] = board[y] = '.';
            board[z] = '#';
            count++;
            draw(board);
        }
    }
    puts("\nCongratulations, you did it!\nDone.");
}
