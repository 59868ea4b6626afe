// Sample: looks for the source peg before it checks the line.
#include <cctype>
#include <cstdio>
#include <cstring>

struct Holes {
    int a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 0, h = 1, i = 1, j = 1, k = 1, l = 1, m = 1;
} now;

// The two ends of each line that runs through a position.
const char *endsAround(char middle)
{
    const char *ends[] = {"",      "ae", "ag bd", "ai",    "",   "bj eg", "bl ck dj fh",
                          "dl gi", "",   "em",    "gm jl", "im", ""};
    return middle >= 'a' && middle <= 'm' ? ends[middle - 'a'] : "";
}

int *hole(char x)
{
    if (x <= 'd')
        return x == 'a' ? &now.a : x == 'b' ? &now.b : x == 'c' ? &now.c : &now.d;
    if (x <= 'h')
        return x == 'e' ? &now.e : x == 'f' ? &now.f : x == 'g' ? &now.g : &now.h;
    if (x <= 'l')
        return x == 'i' ? &now.i : x == 'j' ? &now.j : x == 'k' ? &now.k : &now.l;
    return &now.m;
}

void output()
{
    printf("\n     Board    Position\n");
    for (const char *p = "       a          A\n     b c d      B C D\n   e f g h i  E F G H I\n"
                         "     j k l      J K L\n       m          M\n\n";
         *p; p++)
        putchar(!islower(*p) ? *p : *hole(*p) ? '#' : '.');
}

char input()
{
    int key = getchar();
    while (isspace(key))
        key = getchar();
    return key == EOF ? 'x' : (char)tolower(key);
}

bool inLine(char p, char q, char r)
{
    const char forth[] = {p, r, 0}, back[] = {r, p, 0};
    return strstr(endsAround(q), forth) || strstr(endsAround(q), back);
}

int main()
{
    int played = 0;
    printf("*** Great 13 ***\n");
    output();
    while (played != 11) {
        printf("%d. Enter positions from, jump, and to (e.g. EFG): ", played + 1);
        char p = input();
        if (p == 'x')
            break;
        if (p == 'r') {
            printf("\n   *** Restarting\n");
            now = Holes();
            played = 0;
            output();
            continue;
        }
        char q = input();
        char r = input();
        const char *error = !*hole(p)          ? "Source must have a piece. Please retry"
                            : !inLine(p, q, r) ? "Pieces must be adjacent. Please retry"
                            : !*hole(q)        ? "Must jump a piece. Please retry"
                            : *hole(r)         ? "Destination must be blank. Retry"
                                               : nullptr;
        if (error) {
            printf("\n   *** %s\n\n", error);
        } else {
            *hole(p) = *hole(q) = 0;
            *hole(r) = 1;
            played++;
            output();
        }
    }
    printf(played == 11 ? "\nCongratulations, you did it!\n"
                        : "Exiting\n\nBetter luck next time.\n");
    printf("Done.\n");
}
