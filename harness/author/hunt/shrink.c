#include "author/hunt/shrink.h"

#define MAX_TESTS 800
#define MAX_LENGTH_FOR_PAIRS 16

typedef struct {
    Script *best;
    ScriptTest *test;
    void *state;
    size_t tests;
} Shrinking;

// Takes `candidate`, and makes it the best if it passes.
static bool attempt(Shrinking *shrinking, Script *candidate)
{
    bool passes = shrinking->tests++ < MAX_TESTS && shrinking->test(shrinking->state, candidate);
    g_array_unref(passes ? shrinking->best : candidate);
    if (passes)
        shrinking->best = candidate;
    return passes;
}

// What comes after the mistake is of no account, and bisection finds where that starts.
static void cut_end(Shrinking *shrinking)
{
    for (size_t shortest = 0; shortest < shrinking->best->len;) {
        size_t length = (shortest + shrinking->best->len) / 2;
        if (!attempt(shrinking, script_without(shrinking->best, length, SIZE_MAX)))
            shortest = length + 1;
    }
}

static bool drop_runs(Shrinking *shrinking, size_t width)
{
    size_t before = shrinking->best->len;
    for (size_t start = 0; start < shrinking->best->len;)
        if (!attempt(shrinking, script_without(shrinking->best, start, width)))
            start += width;
    return shrinking->best->len < before;
}

// Some steps can only go together, like a push and its pop.
static bool drop_a_pair(Shrinking *shrinking)
{
    size_t length = shrinking->best->len;
    for (size_t second = 1; length <= MAX_LENGTH_FOR_PAIRS && second < length; second++) {
        g_autoptr(Script) shorter = script_without(shrinking->best, second, 1);
        for (size_t first = 0; first < second; first++)
            if (attempt(shrinking, script_without(shorter, first, 1)))
                return true;
    }
    return false;
}

Script *script_shrink(const Script *script, ScriptTest *test, void *state)
{
    Shrinking shrinking = {script_copy(script), test, state, 0};
    cut_end(&shrinking);
    // Often the last few steps are enough.
    for (size_t kept = 1; kept < shrinking.best->len; kept *= 2)
        attempt(&shrinking, script_without(shrinking.best, 0, shrinking.best->len - kept));
    for (size_t width = shrinking.best->len / 2; width > 1; width /= 2)
        drop_runs(&shrinking, width);
    while (drop_runs(&shrinking, 1) || drop_a_pair(&shrinking))
        continue;
    return shrinking.best;
}
