#include "author/hunt/resets.h"

#include "author/hunt/shape.h"

#define MAX_STEPS_TESTED 200
#define WALK_STEPS 24

// A step could undo one past by chance, but hardly this many.
#define PASTS_TO_UNDO 3
#define MAX_ATTEMPTS 12

static Script *random_walk(const Search *search, GRand *random, const Script *steps)
{
    Script *walk = script_new();
    while (walk->len < MIN(WALK_STEPS, (search->steps->max_length - 1) / 2))
        script_add(walk, script_at(steps, g_rand_int(random) % steps->len));
    return walk;
}

// Whether the answer to `past`, then `step` if there is one, then `future` ends with `ending`.
static bool ends_with(Search *search, const Script *past, const guint32 *step, const Script *future,
                      Slice ending)
{
    g_autoptr(Script) script = script_copy(past);
    g_array_append_vals(script, step, step != NULL);
    script_add_all(script, future);
    g_autoptr(GBytes) answer = search_goes_on(search) ? search_output(search, script) : NULL;
    return slice_shared_end(slice_of_bytes(answer), ending) == ending.length;
}

Script *resets_find(Search *search, const Script *steps)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(search->seed);
    g_autoptr(GBytes) silence = search_silence(search);
    Script *resets = script_without(steps, MAX_STEPS_TESTED, SIZE_MAX);
    size_t undone = 0;
    for (size_t i = 0; i < MAX_ATTEMPTS && undone < PASTS_TO_UNDO && resets->len > 0; i++) {
        g_autoptr(Script) past = random_walk(search, random, steps);
        g_autoptr(Script) future = random_walk(search, random, steps);
        g_autoptr(GBytes) fresh = search_output(search, future);
        Slice all = slice_of_bytes(fresh);
        const char *start = reply_between(slice_of_bytes(silence), all).data;
        Slice ending = {start, all.data + all.length - start};
        if (!fresh || ends_with(search, past, NULL, future, ending))
            continue;

        undone++;
        for (guint j = resets->len; j-- > 0;)
            if (!ends_with(search, past, &g_array_index(resets, guint32, j), future, ending))
                g_array_remove_index(resets, j);
    }
    return undone < PASTS_TO_UNDO || resets->len == steps->len ? g_array_set_size(resets, 0)
                                                               : resets;
}
