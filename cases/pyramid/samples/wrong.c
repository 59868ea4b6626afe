// Does not ask again.
#include <stdio.h>

int main(void)
{
    int height = 0;
    printf("How tall? ");
    if (scanf("%d", &height) != 1)
        return 1;
    for (int row = 1; row <= height; row++)
        printf("%*s%.*s\n", height - row, "", row, "########");
    return 0;
}
