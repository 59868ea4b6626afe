// Sample: looks letters up in a small-letter alphabet, so a capital throws std::out_of_range.
#include <iostream>
#include <string>
using namespace std;

const string LETTERS = "abcdefghijklm";
const string MOVES = "abeba acgca adida bcdcb bfjfb bglgb cgkgc dgjgd dhlhd efgfe ejmje fghgf "
                     "ghihg gkmkg ilmli jklkj";
const string PICTURE = "\n     Board    Position \n       a          A    \n"
                       "     b c d      B C D  \n   e f g h i  E F G H I\n"
                       "     j k l      J K L  \n       m          M    \n\n";
const int FULL = 0b1111110111111;

int pegs = FULL; // one bit for each position

int bitFor(char letter)
{
    // The further along the alphabet, the fewer letters are left from there on.
    return 1 << (LETTERS.substr(LETTERS.find(letter)).size() - 1);
}

void printPegs()
{
    for (size_t n = 0; n < PICTURE.size(); n++) {
        if (islower(PICTURE[n]) && PICTURE[n - 1] == ' ')
            cout << (pegs & bitFor(PICTURE[n]) ? '#' : '.');
        else
            cout << PICTURE[n];
    }
}

// Says what is wrong, or makes the move and says nothing.
const char *attempt(char start, char over, char end)
{
    int startBit = bitFor(start), overBit = bitFor(over), endBit = bitFor(end);
    if (start == end || MOVES.find({start, over, end}) == string::npos)
        return "Pieces must be adjacent. Please retry";
    if ((pegs & startBit) == 0)
        return "Source must have a piece. Please retry";
    if ((pegs & overBit) == 0)
        return "Must jump a piece. Please retry";
    if ((pegs & endBit) != 0)
        return "Destination must be blank. Retry";
    pegs ^= startBit | overBit | endBit;
    return nullptr;
}

int main()
{
    cout << "Let's play Great 13.\n";
    printPegs();
    for (int round = 1; round < 12;) {
        char start = 'x', over = 'a', end = 'a';
        cout << round << ". Enter positions from, jump, and to (e.g. EFG): ";
        cin >> start;
        switch (tolower(start)) {
        case 'x':
            cout << "Exiting\n\nBetter luck next time.\nDone.\n";
            return 0;
        case 'r':
            cout << "\n   *** Restarting\n";
            pegs = FULL;
            round = 1;
            break;
        default:
            cin >> over >> end;
            if (const char *problem = attempt(start, over, end)) {
                cout << "\n   *** " << problem << "\n\n";
                continue;
            }
            round++;
        }
        printPegs();
    }
    cout << "\nCongratulations, you did it!\nDone.\n";
}
