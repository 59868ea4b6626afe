// Sample in three files: prints "Exiting." where the assignment has "Exiting".
#include "game.h"

#include <iostream>

static char capital()
{
    char key;
    return std::cin >> key ? (char)toupper(key) : 'X';
}

int main()
{
    Game game;
    int number = 1;
    std::cout << "This is Great 13. Try to end with one peg.\n";
    game.print();
    do {
        std::cout << number << ". Enter positions from, jump, and to (e.g. EFG): ";
        char first = capital();
        if (first == 'X') {
            std::cout << "Exiting.\n";
            break;
        } else if (first == 'R') {
            std::cout << "\n   *** Restarting\n";
            game = Game();
            number = 1;
            game.print();
        } else {
            char second = capital();
            number += game.move(first, second, capital());
        }
    } while (!game.won());
    std::cout << (game.won() ? "\nCongratulations, you did it!" : "\nBetter luck next time.");
    std::cout << "\nDone.\n";
}
