// Sample: an unfinished solution. displayBoard is declared with one spelling and defined with
// another, so the linker cannot find it.
#include <iostream>
using namespace std;

void displayBoard();

int main()
{
    cout << "Welcome to Great 13" << endl;
    displayBoard();
    cout << "Done." << endl;
    return 0;
}

void displayboard()
{
    cout << "     Board    Position " << endl;
}
