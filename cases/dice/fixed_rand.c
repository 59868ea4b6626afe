// Takes the place of the C library's rand(), so that every program rolls 4, 1, 6, 3, 3, 2 and
// again.
#include <stdlib.h>

int rand(void)
{
    static const int numbers[] = {3, 0, 5, 2, 2, 1};
    static unsigned next;
    return numbers[next++ % 6];
}

void srand(unsigned seed)
{
    (void)seed;
}
