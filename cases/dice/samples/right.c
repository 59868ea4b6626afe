// Has other words, and leaves out the extra credit.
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
        printf("You rolled a %d.\n", roll);
        total += roll;
    }
    printf("That makes %d!\n", total);
    return 0;
}
