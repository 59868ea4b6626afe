// Where WASI's C library and Linux's differ in what ordinary programs print, this does as Linux's.
// Each function is weak, since a program may have its own of that name.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WEAK __attribute__((weak))

// Each number is the sum of those 3 and 31 before it.
enum {
    SHORT_LAG = 3,
    LONG_LAG = 31,
    DISCARDED = 310,
    SEED_MULTIPLIER = 16807,
};
static uint32_t history[LONG_LAG];
static int oldest = -1;

static void seed_numbers(unsigned seed);

static int next_number(void)
{
    if (oldest < 0)
        seed_numbers(1);
    uint32_t sum = history[(oldest + SHORT_LAG) % LONG_LAG] += history[oldest];
    oldest = (oldest + 1) % LONG_LAG;
    return (int)(sum >> 1);
}

static void seed_numbers(unsigned seed)
{
    int64_t word = (int32_t)(seed ? seed : 1);
    for (int i = 0; i < LONG_LAG; i++) {
        history[i] = (uint32_t)word;
        word = (word * SEED_MULTIPLIER % INT32_MAX + INT32_MAX) % INT32_MAX;
    }
    oldest = 0;
    for (int i = 0; i < DISCARDED; i++)
        next_number();
}

WEAK void srand(unsigned seed)
{
    seed_numbers(seed);
}

WEAK void srandom(unsigned seed)
{
    seed_numbers(seed);
}

WEAK int rand(void)
{
    return next_number();
}

WEAK long random(void)
{
    return next_number();
}

typedef int Comparison(const void *, const void *);

static void merge_sort(char *items, char *spare, size_t count, size_t size, Comparison *compare)
{
    if (count < 2)
        return;
    char *left = items, *middle = items + count / 2 * size, *right = middle;
    merge_sort(left, spare, count / 2, size, compare);
    merge_sort(right, spare, count - count / 2, size, compare);
    char *out = spare;
    for (; left < middle; out += size) {
        char **next = right == items + count * size || compare(left, right) <= 0 ? &left : &right;
        memcpy(out, *next, size);
        *next += size;
    }
    memcpy(items, spare, out - spare);
}

// Equal items keep their order.
WEAK void qsort(void *items, size_t count, size_t size, Comparison *compare)
{
    char *spare = malloc(count * size);
    merge_sort(items, spare, count, size, compare);
    free(spare);
}

// A true answer is the bit of its class, and so `isalpha(c) == 1` never holds.
#define CLASS(name, bit, holds)                                                                    \
    WEAK int name(int c)                                                                           \
    {                                                                                              \
        return (holds) ? (bit) : 0;                                                                \
    }
#define WITHIN(first, last) (c >= (first) && c <= (last))
#define IS_ALNUM (WITHIN('A', 'Z') || WITHIN('a', 'z') || WITHIN('0', '9'))
CLASS(iscntrl, 2, WITHIN(0, 31) || c == 127)
CLASS(ispunct, 4, WITHIN('!', '~') && !IS_ALNUM)
CLASS(isalnum, 8, IS_ALNUM)
CLASS(isupper, 256, WITHIN('A', 'Z'))
CLASS(islower, 512, WITHIN('a', 'z'))
CLASS(isalpha, 1024, WITHIN('A', 'Z') || WITHIN('a', 'z'))
CLASS(isxdigit, 4096, WITHIN('A', 'F') || WITHIN('a', 'f') || WITHIN('0', '9'))
CLASS(isspace, 8192, WITHIN('\t', '\r') || c == ' ')
CLASS(isprint, 16384, WITHIN(' ', '~'))
CLASS(isgraph, 32768, WITHIN('!', '~'))

// As a shell that does not know the command, which on Linux is true of "pause" and "cls".
WEAK int system(const char *command)
{
    return command ? 127 << 8 : 0;
}

// No header declares it any more, but glibc has it.
WEAK char *gets(char *line)
{
    int next = getchar();
    if (next == EOF)
        return NULL;
    char *end = line;
    for (; next != EOF && next != '\n'; next = getchar())
        *end++ = (char)next;
    *end = '\0';
    return line;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap
int __real_fflush(FILE *stream);
int __wrap_fflush(FILE *stream);

// Input that was read ahead from a pipe or a terminal stays.
int __wrap_fflush(FILE *stream)
{
    return stream == stdin ? 0 : __real_fflush(stream);
}
// NOLINTEND(bugprone-reserved-identifier)
