// Asks in other words, and on a line of its own.
#include <stdio.h>

int main(void)
{
    int height = 0;
    while (height < 1 || height > 8) {
        puts("How tall should it be?");
        if (scanf("%d", &height) != 1)
            return 1;
    }
    for (int row = 1; row <= height; row++)
        printf("%*s%.*s\n", height - row, "", row, "########");
    return 0;
}
