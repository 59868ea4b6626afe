// Sample: R puts the pegs back, but the move number keeps counting.
#include <iostream>
using namespace std;

char a, b, c, d, e, f, g, h, i, j, k, l, m;
int turn = 1;
int pegsLeft;

void show()
{
    cout << "\n     Board    Position \n"
         << "       " << a << "          A    \n"
         << "     " << b << ' ' << c << ' ' << d << "      B C D  \n"
         << "   " << e << ' ' << f << ' ' << g << ' ' << h << ' ' << i << "  E F G H I\n"
         << "     " << j << ' ' << k << ' ' << l << "      J K L  \n"
         << "       " << m << "          M    \n\n";
}

void setUp()
{
    a = b = c = d = e = f = h = i = j = k = l = m = '#';
    g = '.';
    pegsLeft = 12;
    show();
}

void jump(char &source, char &middle, char &target)
{
    if (source == '.') {
        cout << "\n   *** Source must have a piece. Please retry\n\n";
    } else if (middle == '.') {
        cout << "\n   *** Must jump a piece. Please retry\n\n";
    } else if (target == '#') {
        cout << "\n   *** Destination must be blank. Retry\n\n";
    } else {
        source = middle = '.';
        target = '#';
        pegsLeft--;
        turn++;
        show();
    }
}

// Plays the move if it runs along this line, one way or the other.
bool along(const string &typed, const string &line, char &first, char &middle, char &last)
{
    if (typed == line)
        jump(first, middle, last);
    else if (typed == string(line.rbegin(), line.rend()))
        jump(last, middle, first);
    else
        return false;
    return true;
}

int main()
{
    cout << "Welcome to Great 13! Leave a single peg to win.\n";
    setUp();
    while (pegsLeft > 1) {
        cout << turn << ". Enter positions from, jump, and to (e.g. EFG): ";
        char one, two, three;
        cin >> one;
        if (one == 'x' || one == 'X') {
            cout << "Exiting\n\nBetter luck next time.\nDone.\n";
            return 0;
        }
        if (one == 'r' || one == 'R') {
            cout << "\n   *** Restarting\n";
            setUp();
            continue;
        }
        cin >> two >> three;
        const string s = {(char)tolower(one), (char)tolower(two), (char)tolower(three)};
        if (!(along(s, "abe", a, b, e) || along(s, "acg", a, c, g) || along(s, "adi", a, d, i) ||
              along(s, "bcd", b, c, d) || along(s, "bfj", b, f, j) || along(s, "bgl", b, g, l) ||
              along(s, "cgk", c, g, k) || along(s, "dgj", d, g, j) || along(s, "dhl", d, h, l) ||
              along(s, "efg", e, f, g) || along(s, "ejm", e, j, m) || along(s, "fgh", f, g, h) ||
              along(s, "ghi", g, h, i) || along(s, "gkm", g, k, m) || along(s, "ilm", i, l, m) ||
              along(s, "jkl", j, k, l)))
            cout << "\n   *** Pieces must be adjacent. Please retry\n\n";
    }
    cout << "\nCongratulations, you did it!\nDone.\n";
}
