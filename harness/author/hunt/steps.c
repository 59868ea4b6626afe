#include "author/hunt/steps.h"

#include "author/hunt/answers.h"
#include "base/search.h"

#include <string.h>

#define FEW_STEPS 64 // no more than this are never dull
#define SURVEYED_AT_ONCE 256
#define MAX_SLOW_STEPS 16
#define IDLE_TESTS 3
#define MAX_KINDS_TESTED 64
#define MAX_RESETS_TESTED 200
#define TRIAL_STEPS 24
// A step could undo one past by chance, but hardly this many.
#define PASTS_TO_UNDO 3
#define MAX_PASTS 12

GPtrArray *scripts_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

Input *steps_input(const Shape *form, const Picks *script)
{
    g_autoptr(Picks) picks = picks_new();
    picks_add(picks, script->len);
    return input_new(form, g_array_append_vals(picks, script->data, script->len));
}

Picks *steps_script(const Input *input)
{
    return g_array_remove_index(g_array_copy(input->picks), 0);
}

int64_t steps_any(const Steps *steps, const Picks *among)
{
    return PICK(among, search_below(steps->search, among->len));
}

static void add_exchange(GArray *transcript, int64_t step, Slice reply, bool ends)
{
    Exchange exchange = {step, gist_of(1, reply, GIST_EXACT), gist_of(0, reply, GIST_WORDS),
                         ends ? gist_of(1, reply, GIST_NUMBERLESS) : 0};
    g_array_append_val(transcript, exchange);
}

// False if the terminal shows no reply before the last step has been read.
static bool ask_terminal(Search *search, const Steps *steps, const Picks *script,
                         GArray *transcript)
{
    g_autoptr(Input) input = steps_input(steps->form, script);
    Case test = model_case(search->model, input);
    test.run.limits.cpu_ms = MIN(test.run.limits.cpu_ms, PATIENCE_SHORT_MS);
    g_autoptr(Outcome) typed = answer_on_terminal(search, test);
    if (!typed)
        return false;
    size_t count, next = 0, read = 0;
    const Turn *turns = outcome_turns(typed, &count);
    Slice output = slice_of_bytes(typed->output);
    g_autofree size_t *pauses = g_new(size_t, script->len + 1); // before each step, and after all
    for (size_t i = 0; i < count; i++) {
        bool is_past_input = turns[i].input_end == (i ? turns[i - 1].input_end : 0);
        for (; read <= script->len && (is_past_input || turns[i].input_end > next); read++) {
            pauses[read] = MIN(turns[i].output_offset, output.length);
            if (read < script->len)
                next += strlen(shape_part(shape_part(steps->list, 0), PICK(script, read))->text) +
                        strlen(steps->list->text);
        }
    }
    for (size_t i = 0; i < MIN(read, script->len); i++) {
        bool ends = i + 1 == read;
        if (!ends || answer_ends_well(search, typed))
            add_exchange(transcript, PICK(script, i),
                         (Slice){output.data + pauses[i],
                                 (ends ? output.length : pauses[i + 1]) - pauses[i]},
                         ends);
    }
    return read > 0 && (read < MAX(script->len, 3) || pauses[0] < pauses[read - 1]);
}

// What the reference prints for these steps; NULL if it fails on them.
static GBytes *output_for(Search *search, const Steps *steps, const Picks *script)
{
    g_autoptr(Input) input = steps_input(steps->form, script);
    g_autoptr(Outcome) answer = input ? answer_to(search, input) : NULL;
    return answer ? g_bytes_ref(answer->output) : NULL;
}

// A reply is what follows a prompt, up to the end of the next.
static void ask_prompts(Search *search, const Steps *steps, const Picks *script, GArray *transcript)
{
    g_autoptr(GBytes) output = output_for(search, steps, script);
    Slice rest = slice_of_bytes(output);
    size_t length = strlen(steps->prompt);
    for (guint i = 0; output && i <= script->len; i++) {
        const char *next = memmem(rest.data, rest.length, steps->prompt, length);
        Slice reply = {rest.data, next ? (size_t)(next - rest.data) + length : rest.length};
        if (i > 0)
            add_exchange(transcript, PICK(script, i - 1), reply, !next);
        if (!next)
            return;
        rest = slice_from(rest, reply.length);
    }
}

// A reply is what one more step adds to the output. The program has ended if typing the whole
// script twice adds no more.
static void ask_each_start(Search *search, const Steps *steps, const Picks *script,
                           GArray *transcript)
{
    g_autoptr(Picks) start = picks_new(), twice = g_array_copy((Picks *)script);
    g_autoptr(GBytes) before = output_for(search, steps, start);
    g_autoptr(GBytes) all =
        output_for(search, steps, g_array_append_vals(twice, script->data, script->len));
    for (bool ends = false; !ends && start->len < script->len;) {
        int64_t step = PICK(script, start->len);
        GBytes *output = output_for(search, steps, g_array_append_val(start, step));
        if (!output)
            return;
        Slice old = slice_of_bytes(before), reply = slice_of_bytes(output);
        size_t shared = slice_shared_start(old, reply);
        reply = slice_from(reply, shared);
        reply.length -= slice_shared_end(slice_from(old, shared), reply);
        ends = all && reply.length > 0 && g_bytes_equal(output, all);
        add_exchange(transcript, step, reply, ends);
        g_bytes_unref(before);
        before = output;
    }
}

static GArray *transcribe(Search *search, const Steps *steps, const Picks *script)
{
    GArray *transcript = g_array_new(FALSE, FALSE, sizeof(Exchange));
    if (!search_goes_on(search))
        return transcript;
    if (steps->prompt)
        ask_prompts(search, steps, script, transcript);
    else if (steps->is_slow)
        ask_each_start(search, steps, script, transcript);
    else
        ask_terminal(search, steps, script, transcript);
    return transcript;
}

// For a reference that reads ahead. Its prompt is what it prints last before the first step makes a
// difference, short of any number; and it must come once for each step of `trial`.
static void find_prompt(Steps *steps, const Picks *trial)
{
    g_autoptr(GBytes) bare = output_for(steps->search, steps, &(Picks){NULL, 0});
    g_autoptr(GBytes) full = output_for(steps->search, steps, trial);
    Slice greeting = slice_of_bytes(bare);
    greeting.length = slice_shared_start(greeting, slice_of_bytes(full));
    g_autofree char *text = slice_to_string(greeting);
    steps->prompt =
        arena_keep(steps->search->arena, search_first("([^\\d\\n]+\\n?)\\z", text, NULL), g_free);
    g_autoptr(GArray) transcript = steps->prompt ? transcribe(steps->search, steps, trial) : NULL;
    steps->is_slow = !transcript || transcript->len < MAX(trial->len, 2);
    steps->prompt = steps->is_slow ? NULL : steps->prompt;
}

// Whether `transcript` ends with the replies of `ending`.
static bool ends_alike(const GArray *transcript, const GArray *ending, size_t length)
{
    bool is_so = transcript->len == length;
    for (guint i = 1; is_so && i <= ending->len; i++)
        is_so = EXCHANGE(transcript, length - i)->reply == EXCHANGE(ending, ending->len - i)->reply;
    return is_so;
}

static void test_idleness(Steps *steps, const GArray *transcript, guint first)
{
    gpointer kind = GSIZE_TO_POINTER(EXCHANGE(transcript, first)->kind);
    int passed = GPOINTER_TO_INT(g_hash_table_lookup(steps->idle, kind));
    if (passed < 0 || passed == IDLE_TESTS ||
        (!passed && g_hash_table_size(steps->idle) == MAX_KINDS_TESTED))
        return;
    g_autoptr(Picks) rest = picks_new();
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Exchange));
    for (guint i = 0; i < transcript->len; i++) {
        bool is_other = GSIZE_TO_POINTER(EXCHANGE(transcript, i)->kind) != kind;
        g_array_append_vals(rest, &EXCHANGE(transcript, i)->step, is_other);
        g_array_append_vals(others, EXCHANGE(transcript, i), is_other);
    }
    g_autoptr(GArray) without = others->len > first ? transcribe(steps->search, steps, rest) : NULL;
    if (without)
        g_hash_table_insert(
            steps->idle, kind,
            GINT_TO_POINTER(ends_alike(without, others, others->len) ? passed + 1 : -1));
}

typedef struct {
    const Steps *steps;
    const GPtrArray *scripts;
} Transcribing;

typedef struct {
    guint length;
    Exchange exchanges[SHAPE_MAX_LENGTH];
} Transcribed;

static void transcribe_job(Search *search, const void *state, size_t index, void *result)
{
    const Transcribing *all = state;
    g_autoptr(GArray) transcript = transcribe(search, all->steps, all->scripts->pdata[index]);
    for (Transcribed *copy = result; copy->length < transcript->len; copy->length++)
        copy->exchanges[copy->length] = *EXCHANGE(transcript, copy->length);
}

GPtrArray *steps_transcribe(Steps *steps, const GPtrArray *scripts)
{
    Jobs jobs = {"Trying the steps", scripts->len, transcribe_job, &(Transcribing){steps, scripts},
                 sizeof(Transcribed)};
    g_autofree Transcribed *results = search_map(steps->search, jobs);
    GPtrArray *transcripts = scripts_new();
    for (guint i = 0; i < scripts->len; i++) {
        GArray *transcript = g_array_new(FALSE, FALSE, sizeof(Exchange));
        g_ptr_array_add(transcripts,
                        g_array_append_vals(transcript, results[i].exchanges, results[i].length));
        g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
        for (guint j = 0; j < transcript->len; j++)
            if (gists_add(kinds, EXCHANGE(transcript, j)->kind))
                test_idleness(steps, transcript, j);
    }
    return transcripts;
}

bool steps_is_idle(const Steps *steps, const Exchange *exchange)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(steps->idle, GSIZE_TO_POINTER(exchange->kind))) > 0;
}

// Types every step, many to a run, and sets aside those with the reply of most if that is idle.
static void find_dull(Steps *steps)
{
    guint count = steps->lively->len, lead = 0;
    guint at_once =
        MIN((guint)steps->list->high, steps->is_slow ? MAX_SLOW_STEPS : SURVEYED_AT_ONCE);
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < count; i += at_once)
        g_ptr_array_add(scripts, g_array_append_vals(picks_new(), &PICK(steps->lively, i),
                                                     MIN(at_once, count - i)));
    g_autoptr(GPtrArray) transcripts = steps_transcribe(steps, scripts);
    g_autofree Exchange *replies = g_new0(Exchange, count);
    Exchange usual = {0};
    for (guint i = 0; i < count; i++) {
        const GArray *transcript = transcripts->pdata[i / at_once];
        if (i % at_once >= transcript->len)
            continue;
        replies[i] = *EXCHANGE(transcript, i % at_once);
        usual = lead == 0 ? replies[i] : usual;
        lead += replies[i].kind == usual.kind ? 1 : -1;
    }
    if (lead <= FEW_STEPS || lead == count || !steps_is_idle(steps, &usual))
        return;
    g_array_set_size(steps->lively, 0);
    for (guint i = 0; i < count; i++)
        picks_add(replies[i].reply && replies[i].kind == usual.kind ? steps->dull : steps->lively,
                  i);
}

static Picks *random_script(const Steps *steps, size_t length)
{
    Picks *script = picks_new();
    while (script->len < length)
        picks_add(script, steps_any(steps, steps->lively));
    return script;
}

// Whether the replies to `future` are `fresh` after `past` and then `step`, if that is not NULL.
static bool forgets(const Steps *steps, const Picks *past, const int64_t *step, const Picks *future,
                    const GArray *fresh)
{
    g_autoptr(Picks) script = g_array_append_vals(g_array_copy((Picks *)past), step, step != NULL);
    size_t length = script->len + fresh->len;
    g_autoptr(GArray) transcript =
        transcribe(steps->search, steps, g_array_append_vals(script, future->data, future->len));
    return ends_alike(transcript, fresh, length);
}

// Left among the others, a step such as "restart" would keep a random walk from ever getting far.
static void find_resets(Steps *steps)
{
    Picks *resets = g_array_append_vals(steps->search->resets, steps->lively->data,
                                        MIN(steps->lively->len, MAX_RESETS_TESTED));
    size_t undone = 0, length = MIN(steps->is_slow ? MAX_SLOW_STEPS / 2 : TRIAL_STEPS,
                                    (steps->list->high - 1) / 2);
    for (size_t i = 0; i < MAX_PASTS && undone < PASTS_TO_UNDO && resets->len > 0; i++) {
        g_autoptr(Picks) past = random_script(steps, length), future = random_script(steps, length);
        g_autoptr(GArray) fresh = transcribe(steps->search, steps, future);
        if (fresh->len == 0 || forgets(steps, past, NULL, future, fresh))
            continue;
        undone++;
        for (guint j = resets->len; j-- > 0;)
            if (!forgets(steps, past, &PICK(resets, j), future, fresh))
                g_array_remove_index(resets, j);
    }
    if (undone < PASTS_TO_UNDO || resets->len == steps->lively->len)
        g_array_set_size(resets, 0);
    for (guint i = steps->lively->len, j = resets->len; i-- > 0 && j > 0;)
        if (PICK(steps->lively, i) == PICK(resets, j - 1) && j--)
            g_array_remove_index(steps->lively, i);
}

Steps steps_survey(Search *search, const Shape *form)
{
    Arena *arena = search->arena;
    const Shape *list = shape_part(shape_part(form, FIELD_INPUT), 0);
    Steps steps = {search,
                   form,
                   list,
                   .dull = ARENA_VALUES(arena, int64_t),
                   .lively = ARENA_VALUES(arena, int64_t),
                   .idle = arena_keep(arena, g_hash_table_new(NULL, NULL),
                                      (GDestroyNotify)g_hash_table_unref)};
    for (guint i = 0; i < shape_part(list, 0)->parts->len; i++)
        picks_add(steps.lively, i);
    g_autoptr(Picks) trial = random_script(&steps, MIN(list->high, SURVEYED_AT_ONCE));
    g_autoptr(GArray) ignored = g_array_new(FALSE, FALSE, sizeof(Exchange));
    if (!ask_terminal(search, &steps, trial, ignored))
        find_prompt(&steps, trial);
    if (steps.lively->len > FEW_STEPS)
        find_dull(&steps);
    find_resets(&steps);
    return steps;
}
