// Sample: its list of lines has one that bends, B-F-K.
#include <iostream>
#include <set>
#include <string>
using namespace std;

const set<string> lines = {"ABE", "ACG", "ADI", "BCD", "BFJ", "BFK", "BGL", "CGK", "DGJ",
                           "DHL", "EFG", "EJM", "FGH", "GHI", "GKM", "ILM", "JKL"};
set<char> blanks = {'G'};

void printRow(int indent, const string &letters, const char *legend)
{
    cout << string(indent, ' ');
    for (char letter : letters)
        cout << (blanks.count(letter) ? " ." : " #");
    cout << legend << endl;
}

void printAll()
{
    cout << endl << "     Board    Position" << endl;
    printRow(6, "A", "          A");
    printRow(4, "BCD", "      B C D");
    printRow(2, "EFGHI", "  E F G H I");
    printRow(4, "JKL", "      J K L");
    printRow(6, "M", "          M");
    cout << endl;
}

void announce(const char *news)
{
    cout << endl << "   *** " << news << endl;
}

int main()
{
    cout << "Great 13, the peg puzzle" << endl;
    printAll();
    while (blanks.size() < 12) {
        cout << blanks.size() << ". Enter positions from, jump, and to (e.g. EFG): ";
        string keyboardInput;
        char key;
        while (keyboardInput.size() < 3 && keyboardInput != "X" && keyboardInput != "R" &&
               cin >> key)
            keyboardInput += (char)toupper(key);

        if (keyboardInput == "R") {
            announce("Restarting");
            blanks = {'G'};
            printAll();
            continue;
        }
        if (keyboardInput.size() < 3) {
            cout << "Exiting" << endl
                 << endl
                 << "Better luck next time." << endl
                 << "Done." << endl;
            return 0;
        }

        char from = keyboardInput[0], over = keyboardInput[1], to = keyboardInput[2];
        if (!lines.count({from, over, to}) && !lines.count({to, over, from}))
            announce("Pieces must be adjacent. Please retry");
        else if (blanks.count(from))
            announce("Source must have a piece. Please retry");
        else if (blanks.count(over))
            announce("Must jump a piece. Please retry");
        else if (!blanks.erase(to))
            announce("Destination must be blank. Retry");
        else {
            blanks.insert({from, over});
            printAll();
            continue;
        }
        cout << endl;
    }
    cout << endl << "Congratulations, you did it!" << endl << "Done." << endl;
}
