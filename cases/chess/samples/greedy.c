// A sample with a typical mistake: it always takes the square that looks best now, and never takes
// a piece back. Its placements are valid, but not always the best. It solves nothing else.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char piece[16];
static int rows, columns;

static bool attacks(int from, int to)
{
    int dx = abs(from % columns - to % columns), dy = abs(from / columns - to / columns);
    if (strcmp(piece, "king") == 0)
        return from != to && dx <= 1 && dy <= 1;
    if (strcmp(piece, "knight") == 0)
        return dx * dy == 2;
    return from != to && ((piece[0] != 'b' && dx * dy == 0) || (piece[0] != 'r' && dx == dy));
}

static void place(bool independent, bool total)
{
    bool covered[144] = {false};
    int placed[144], count = 0, size = rows * columns;
    for (;;) {
        int best = -1, best_gain = 0;
        for (int from = 0; from < size; from++) {
            int gain = !total && !covered[from];
            for (int to = 0; to < size && !independent; to++)
                gain += attacks(from, to) && !covered[to];
            if (gain > best_gain) {
                best = from;
                best_gain = gain;
            }
        }
        if (best < 0)
            break;
        placed[count++] = best;
        for (int to = 0; to < size; to++)
            covered[to] |= attacks(best, to) || (to == best && !total);
    }
    if (memchr(covered, false, size)) {
        puts("none");
        return;
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++)
        printf("%c%d ", 'a' + placed[i] % columns, placed[i] / columns + 1);
    puts("");
}

int main(void)
{
    char line[200], problem[20];
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%19s %15s %d %d", problem, piece, &rows, &columns) != 4)
            continue;
        if (strcmp(problem, "independence") == 0 || strstr(problem, "domination"))
            place(problem[0] == 'i', problem[0] == 't');
        else
            puts("none");
    }
    return 0;
}
