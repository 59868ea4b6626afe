// Starts its total afresh at the third die.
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
        printf("%d\n", roll);
        total = i < 2 ? total + roll : roll;
    }
    printf("Total: %d\n", total);
    return 0;
}
