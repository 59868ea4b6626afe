// Asks for a height from 1 to 8 until it gets one, and draws a pyramid.
#include <stdio.h>

int main(void)
{
    int height = 0;
    while (height < 1 || height > 8) {
        printf("Height: ");
        if (scanf("%d", &height) != 1)
            return 1;
    }
    for (int row = 1; row <= height; row++)
        printf("%*s%.*s\n", height - row, "", row, "########");
    return 0;
}
