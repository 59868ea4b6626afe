// Sample: a correct solution, which looks moves up in a constant table.
#include <cctype>
#include <iostream>
using namespace std;

const char LINES[16][4] = {"ABE", "ACG", "ADI", "BCD", "BFJ", "BGL", "CGK", "DGJ",
                           "DHL", "EFG", "EJM", "FGH", "GHI", "GKM", "ILM", "JKL"};

char pA, pB, pC, pD, pE, pF, pG, pH, pI, pJ, pK, pL, pM;
int moveNumber;

// clang-format off
char &peg(char name)
{
    if (name == 'A') return pA;
    if (name == 'B') return pB;
    if (name == 'C') return pC;
    if (name == 'D') return pD;
    if (name == 'E') return pE;
    if (name == 'F') return pF;
    if (name == 'G') return pG;
    if (name == 'H') return pH;
    if (name == 'I') return pI;
    if (name == 'J') return pJ;
    if (name == 'K') return pK;
    if (name == 'L') return pL;
    return pM;
}
// clang-format on

void displayBoard()
{
    cout << endl << "     Board    Position " << endl;
    cout << "       " << pA << "          A    " << endl;
    cout << "     " << pB << " " << pC << " " << pD << "      B C D  " << endl;
    cout << "   " << pE << " " << pF << " " << pG << " " << pH << " " << pI;
    cout << "  E F G H I" << endl;
    cout << "     " << pJ << " " << pK << " " << pL << "      J K L  " << endl;
    cout << "       " << pM << "          M    " << endl << endl;
}

void newGame()
{
    pA = pB = pC = pD = pE = pF = pH = pI = pJ = pK = pL = pM = '#';
    pG = '.';
    moveNumber = 1;
    displayBoard();
}

bool adjacent(char from, char jump, char to)
{
    for (int n = 0; n < 16; n++) {
        bool forwards = LINES[n][0] == from && LINES[n][2] == to;
        bool backwards = LINES[n][2] == from && LINES[n][0] == to;
        if (LINES[n][1] == jump && (forwards || backwards))
            return true;
    }
    return false;
}

// Gives 0 when there is no more input.
char nextLetter()
{
    char letter = 0;
    cin >> letter;
    return (char)toupper(letter);
}

int main()
{
    cout << "Great 13: jump the pegs until only one is left." << endl;
    newGame();

    // Every move takes one of the 12 pegs, so the game is won after 11.
    while (moveNumber <= 11) {
        cout << moveNumber << ". Enter positions from, jump, and to (e.g. EFG): ";
        char from = nextLetter();
        if (from == 'X') {
            cout << "Exiting" << endl;
            break;
        }
        if (from == 'R') {
            cout << endl << "   *** Restarting" << endl;
            newGame();
            continue;
        }
        char jump = nextLetter();
        char to = nextLetter();
        if (!cin)
            break;

        if (!adjacent(from, jump, to)) {
            cout << endl << "   *** Pieces must be adjacent. Please retry" << endl << endl;
        } else if (peg(from) != '#') {
            cout << endl << "   *** Source must have a piece. Please retry" << endl << endl;
        } else if (peg(jump) != '#') {
            cout << endl << "   *** Must jump a piece. Please retry" << endl << endl;
        } else if (peg(to) != '.') {
            cout << endl << "   *** Destination must be blank. Retry" << endl << endl;
        } else {
            peg(from) = '.';
            peg(jump) = '.';
            peg(to) = '#';
            moveNumber++;
            displayBoard();
        }
    }

    if (moveNumber > 11)
        cout << endl << "Congratulations, you did it!" << endl;
    else
        cout << endl << "Better luck next time." << endl;
    cout << "Done." << endl;
    return 0;
}
