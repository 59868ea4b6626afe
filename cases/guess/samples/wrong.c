// Takes a tenth off the range each time.
#include <stdio.h>

int main(void)
{
    char reply[16] = "";
    for (int low = 1, high = 100; reply[0] != 'r';) {
        int guess = low + (high - low) / 10;
        printf("%d\n", guess);
        if (scanf("%15s", reply) != 1)
            return 1;
        low = reply[0] == 'h' ? guess + 1 : low;
        high = reply[0] == 'l' ? guess - 1 : high;
    }
    return 0;
}
