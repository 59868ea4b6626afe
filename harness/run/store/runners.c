#include "run/store/runners.h"

#include "base/digest.h"
#include "run/implementation.h"
#include "run/store/store.h"

// No fault of the host makes a program print more, and this bounds the memory that is held.
#define HELD_OUTCOME_BYTES_MAX (256 * KB)

struct RunStore {
    char *folder, *toolchain;
    GHashTable *inputs; // from the address of a GBytes to its digest
};

typedef struct {
    Runner runner;
    RunStore *store;
    Runner *inner; // NULL for the store-only runner
    HostLoad load;
    GHashTable *held; // from keys to variants
    size_t misses;
} StoreRunner;

RunStore *run_store_open(const char *folder, const char *toolchain)
{
    RunStore *store = g_new(RunStore, 1);
    *store = (RunStore){g_strdup(folder), g_strdup(toolchain),
                        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_bytes_unref, g_free)};
    return store;
}

void run_store_close(RunStore *store)
{
    g_hash_table_unref(store->inputs);
    FREE_ALL(store->folder, store->toolchain, store);
}

static char *digest_of_input(const RunStore *store, GBytes *input)
{
    const char *known = g_hash_table_lookup(store->inputs, input);
    if (known)
        return g_strdup(known);
    Digest *digest = digest_new();
    digest_add(digest, slice_of_bytes(input));
    return digest_finish(digest);
}

void run_store_expect(RunStore *store, GBytes *input)
{
    g_hash_table_insert(store->inputs, g_bytes_ref(input), digest_of_input(store, input));
}

static char *key_of(const RunStore *store, Command command)
{
    g_autofree char *input = digest_of_input(store, command.input);
    g_autoptr(GBytes) stand_in =
        g_string_free_to_bytes(g_string_append(g_string_new(input), store->toolchain));
    command.input = stand_in;
    return command_sha256(&command);
}

static Outcome *run(Runner *runner, const Command *command)
{
    StoreRunner *self = (StoreRunner *)runner;
    g_autofree char *key = key_of(self->store, *command);
    g_autoptr(GVariant) stored = store_get(self->store->folder, key, OUTCOME_VARIANT);
    GVariant *known = stored ?: g_hash_table_lookup(self->held, key);
    if (known)
        return outcome_from_variant(known);
    self->misses++;
    if (!self->inner)
        return outcome_new(END_UNAVAILABLE, "this work has not been done yet");

    g_autoptr(Outcome) outcome = runner_run(self->inner, command);
    if (self->load == HOST_BUSY && outcome_may_be_load(outcome))
        return g_steal_pointer(&outcome);
    g_autoptr(GVariant) value = g_variant_ref_sink(outcome_to_variant(outcome));
    g_autoptr(GError) error = NULL;
    if (!outcome_exited(outcome, 0) && g_variant_get_size(value) <= HELD_OUTCOME_BYTES_MAX)
        g_hash_table_insert(self->held, g_steal_pointer(&key), g_steal_pointer(&value));
    else if (!store_put(self->store->folder, key, value, &error))
        return outcome_new(END_UNAVAILABLE, error->message);
    return g_steal_pointer(&outcome);
}

static void clear(Runner *runner)
{
    g_hash_table_unref(((StoreRunner *)runner)->held);
}

Runner *caching_runner_new(RunStore *store, Runner *inner, HostLoad load)
{
    StoreRunner *self = g_new(StoreRunner, 1);
    *self = (StoreRunner){{.run = run, .clear = clear},
                          store,
                          inner,
                          load,
                          .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)g_variant_unref)};
    return &self->runner;
}

bool caching_runner_settle(Runner *runner, bool led_to_score, GError **error)
{
    StoreRunner *self = (StoreRunner *)runner;
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->held);
    bool stored = true;
    for (void *key, *value; led_to_score && stored && g_hash_table_iter_next(&each, &key, &value);)
        stored = store_put(self->store->folder, key, value, error);
    g_hash_table_remove_all(self->held);
    return stored;
}

Runner *store_only_runner_new(RunStore *store)
{
    return caching_runner_new(store, NULL, HOST_QUIET);
}

size_t store_only_runner_misses(const Runner *runner)
{
    return ((const StoreRunner *)runner)->misses;
}
