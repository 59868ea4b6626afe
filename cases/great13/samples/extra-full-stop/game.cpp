#include "game.h"

#include <cstdlib>
#include <cstring>
#include <iostream>

const char *const NAMES[] = {"  A    ", "B C D  ", "E F G H I", "J K L  ", "  M    "};
const char GRID[] = "  A   BCD EFGHI JKL   M  ";

bool *Game::find(int row, int column)
{
    if (row == 0 || row == 4)
        return row == 0 ? &top : &bottom;
    if (row == 1)
        return column == 1 ? &upperLeft : column == 2 ? &upper : &upperRight;
    if (row == 3)
        return column == 1 ? &lowerLeft : column == 2 ? &lower : &lowerRight;
    if (column < 2)
        return column == 0 ? &farLeft : &left;
    return column == 2 ? &centre : column == 3 ? &right : &farRight;
}

void Game::print()
{
    std::cout << "\n     Board    Position \n";
    for (int row = 0; row < 5; row++) {
        std::cout << "  ";
        for (int column = 0; column < 5; column++) {
            if (GRID[row * 5 + column] == ' ')
                std::cout << "  ";
            else
                std::cout << (*find(row, column) ? " #" : " .");
        }
        std::cout << (row == 2 ? "  " : "    ") << NAMES[row] << '\n';
    }
    std::cout << '\n';
}

static bool refuse(const char *why)
{
    std::cout << "\n   *** " << why << "\n\n";
    return false;
}

bool Game::move(char from, char over, char to)
{
    int x = (int)strcspn(GRID, std::string(1, from).c_str());
    int y = (int)strcspn(GRID, std::string(1, over).c_str());
    int z = (int)strcspn(GRID, std::string(1, to).c_str());
    bool touching = x != y && abs(x / 5 - y / 5) <= 1 && abs(x % 5 - y % 5) <= 1;
    bool straight = x / 5 + z / 5 == y / 5 * 2 && x % 5 + z % 5 == y % 5 * 2;
    if (x == 25 || y == 25 || z == 25 || !touching || !straight)
        return refuse("Pieces must be adjacent. Please retry");

    bool *source = find(x / 5, x % 5), *jumped = find(y / 5, y % 5), *landing = find(z / 5, z % 5);
    if (!*source)
        return refuse("Source must have a piece. Please retry");
    if (!*jumped)
        return refuse("Must jump a piece. Please retry");
    if (*landing)
        return refuse("Destination must be blank. Retry");
    *source = *jumped = false;
    *landing = true;
    taken++;
    print();
    return true;
}

bool Game::won() const
{
    return taken == 11;
}
