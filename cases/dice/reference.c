// Rolls some dice, and prints each and their total.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int count, total = 0;
    if (scanf("%d", &count) != 1)
        return 1;
    srand((unsigned)time(NULL));
    for (int i = 0; i < count; i++) {
        int roll = rand() % 6 + 1;
        printf("%d ", roll);
        total += roll;
    }
    if (count == 0)
        puts("none");
    else
        printf("total %d\n", total);
    return 0;
}
