#include "author/hunt/novelty.h"

#include "author/hunt/shape.h"

// How many lines make a context, and in how many contexts a line is seen before it is common.
#define CONTEXT_LINES 10
#define COMMON_CONTEXTS 10

typedef enum {
    SEEN_REPLY,
    SEEN_LINE,
    SEEN_CONTEXT,
    SEEN_KINDS,
} Seen;

struct Novelty {
    const Novelty *earlier;
    GHashTable *counts[SEEN_KINDS]; // by shape; a line is counted once for each context
};

Novelty *novelty_new(const Novelty *earlier)
{
    Novelty *novelty = g_new(Novelty, 1);
    novelty->earlier = earlier;
    for (Seen kind = 0; kind < SEEN_KINDS; kind++)
        novelty->counts[kind] = g_hash_table_new(NULL, NULL);
    return novelty;
}

void novelty_free(Novelty *novelty)
{
    for (Seen kind = 0; kind < SEEN_KINDS; kind++)
        g_hash_table_unref(novelty->counts[kind]);
    g_free(novelty);
}

static size_t count_of(const Novelty *novelty, Seen kind, uint64_t shape)
{
    gpointer count = NULL;
    for (; novelty && !count; novelty = novelty->earlier)
        count = g_hash_table_lookup(novelty->counts[kind], GSIZE_TO_POINTER(shape));
    return GPOINTER_TO_SIZE(count);
}

// True the first time.
static bool see(Novelty *novelty, Seen kind, uint64_t shape)
{
    size_t count = count_of(novelty, kind, shape);
    g_hash_table_insert(novelty->counts[kind], GSIZE_TO_POINTER(shape),
                        GSIZE_TO_POINTER(count + 1));
    return count == 0;
}

bool novelty_of_reply(Novelty *novelty, uint64_t reply)
{
    return see(novelty, SEEN_REPLY, reply);
}

bool novelty_of_output(Novelty *novelty, Slice output)
{
    bool novel = false;
    uint64_t recent[CONTEXT_LINES] = {0};
    Slice text;
    for (size_t number = 0; slice_next_line(&output, &text); number++) {
        uint64_t shape = shape_add(SHAPE_EMPTY, text, SHAPE_NUMBERLESS);
        recent[number % CONTEXT_LINES] = shape;
        if (count_of(novelty, SEEN_LINE, shape) == COMMON_CONTEXTS)
            continue;

        uint64_t context = SHAPE_EMPTY;
        for (size_t i = 1; i <= CONTEXT_LINES; i++) {
            Slice earlier = {(const char *)&recent[(number + i) % CONTEXT_LINES], sizeof *recent};
            context = shape_add(context, earlier, SHAPE_EXACT);
        }
        if (see(novelty, SEEN_CONTEXT, context)) {
            see(novelty, SEEN_LINE, shape);
            novel = true;
        }
    }
    return novel;
}
