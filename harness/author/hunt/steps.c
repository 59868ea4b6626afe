#include "author/hunt/steps.h"

#include "author/hunt/answers.h"

#include <string.h>

#define FEW_STEPS 64 // no more than this are never dull
#define SURVEYED_AT_ONCE 256
#define MAX_STEPS_READ_AHEAD 16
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

Input *steps_input(const Steps *steps, const Picks *script)
{
    g_autoptr(Picks) picks = picks_new();
    picks_add(picks, script->len);
    return input_new(steps->form, g_array_append_vals(picks, script->data, script->len));
}

int64_t steps_any(const Steps *steps, const Picks *among)
{
    return PICK(among, search_below(steps->search, among->len));
}

static void add_exchange(GArray *transcript, int64_t step, Slice reply, bool ends)
{
    Exchange exchange = {step, gist_of(0, reply, GIST_EXACT), gist_of(0, reply, GIST_NUMBERLESS),
                         gist_of(0, reply, GIST_WORDS), ends};
    g_array_append_val(transcript, exchange);
}

// False if the terminal shows no reply before the last step has been read.
static bool ask_terminal(Search *search, const Steps *steps, const Picks *script,
                         GArray *transcript)
{
    g_autoptr(Input) input = steps_input(steps, script);
    g_autoptr(Outcome) typed = answer_on_terminal(search, input);
    size_t size = 0, next = 0, read = 0;
    const Turn *turns = typed ? g_bytes_get_data(typed->turns, &size) : NULL;
    Slice output = slice_of_bytes(typed ? typed->output : NULL);
    g_autofree size_t *pauses = g_new(size_t, script->len + 1); // before each step, and after all
    const char *parting = shape_part(shape_part(steps->form, FIELD_INPUT), 0)->text;
    for (size_t i = 0; i < size / sizeof(Turn); i++) {
        bool is_past_input = turns[i].input_end == (i ? turns[i - 1].input_end : 0);
        for (; read <= script->len && (is_past_input || turns[i].input_end > next); read++) {
            pauses[read] = MIN(turns[i].output_offset, output.length);
            if (read < script->len)
                next +=
                    strlen(shape_part(steps->choice, PICK(script, read))->text) + strlen(parting);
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

// A reply is what one more step adds to the output.
static void ask_each_start(Search *search, const Steps *steps, const Picks *script,
                           GArray *transcript)
{
    g_autoptr(Picks) start = picks_new();
    g_autoptr(GBytes) before = NULL;
    for (guint i = 0; i <= script->len; i++) {
        g_autoptr(Input) input = steps_input(steps, start);
        g_autoptr(Outcome) answer = answer_to(search, input);
        if (!answer && i > 0)
            return;
        Slice old = slice_of_bytes(before), reply = slice_of_bytes(answer ? answer->output : NULL);
        size_t shared = slice_shared_start(old, reply);
        reply = slice_from(reply, shared);
        reply.length -= slice_shared_end(slice_from(old, shared), reply);
        if (i > 0)
            add_exchange(transcript, PICK(script, i - 1), reply, false);
        g_bytes_unref(before);
        before = answer ? g_bytes_ref(answer->output) : NULL;
        g_array_append_vals(start, &PICK(script, i), i < script->len);
    }
}

typedef struct {
    const Steps *steps;
    const GPtrArray *scripts;
} Transcribing;

static void transcribe_job(Search *search, const void *state, size_t index, GArray *transcript)
{
    const Transcribing *all = state;
    if (search_goes_on(search) && all->steps->reads_ahead)
        ask_each_start(search, all->steps, all->scripts->pdata[index], transcript);
    else if (search_goes_on(search))
        ask_terminal(search, all->steps, all->scripts->pdata[index], transcript);
}

static GArray *transcribe(const Steps *steps, const Picks *script)
{
    GArray *transcript = g_array_new(FALSE, FALSE, sizeof(Exchange));
    GPtrArray scripts = {(gpointer *)&script, 1};
    transcribe_job(steps->search, &(Transcribing){steps, &scripts}, 0, transcript);
    return transcript;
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
    g_autoptr(GArray) without = others->len > first ? transcribe(steps, rest) : NULL;
    if (without)
        g_hash_table_insert(
            steps->idle, kind,
            GINT_TO_POINTER(ends_alike(without, others, others->len) ? passed + 1 : -1));
}

GPtrArray *steps_transcribe(Steps *steps, const GPtrArray *scripts)
{
    Jobs jobs = {"Trying the steps", scripts->len, transcribe_job, &(Transcribing){steps, scripts},
                 sizeof(Exchange)};
    GPtrArray *transcripts = search_map(steps->search, jobs);
    for (guint i = 0; i < transcripts->len; i++) {
        const GArray *transcript = transcripts->pdata[i];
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

// Types every step, many to a run, and sets aside those with the commonest reply if that is idle.
static void find_dull(Steps *steps)
{
    guint count = steps->lively->len, most = 0;
    guint at_once =
        MIN(steps->max_length, steps->reads_ahead ? MAX_STEPS_READ_AHEAD : SURVEYED_AT_ONCE);
    g_autofree Exchange *replies = g_new0(Exchange, count);
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) scripts = scripts_new();
    for (guint i = 0; i < count; i += at_once)
        g_ptr_array_add(scripts, g_array_append_vals(picks_new(), &PICK(steps->lively, i),
                                                     MIN(at_once, count - i)));
    g_autoptr(GPtrArray) transcripts = steps_transcribe(steps, scripts);
    Exchange commonest = {0};
    for (guint i = 0; i < transcripts->len; i++) {
        const GArray *transcript = transcripts->pdata[i];
        for (const Exchange *each = EXCHANGE(transcript, 0);
             each < EXCHANGE(transcript, transcript->len); each++) {
            guint own =
                GPOINTER_TO_UINT(g_hash_table_lookup(votes, GSIZE_TO_POINTER(each->kind))) + 1;
            g_hash_table_insert(votes, GSIZE_TO_POINTER(each->kind), GUINT_TO_POINTER(own));
            commonest = own > most ? *each : commonest;
            most = MAX(most, own);
            replies[each->step] = *each;
        }
    }
    if (most <= FEW_STEPS || most == count || !steps_is_idle(steps, &commonest))
        return;
    g_array_set_size(steps->lively, 0);
    for (guint i = 0; i < count; i++)
        picks_add(replies[i].step == i && replies[i].kind == commonest.kind ? steps->dull
                                                                            : steps->lively,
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
        transcribe(steps, g_array_append_vals(script, future->data, future->len));
    return ends_alike(transcript, fresh, length);
}

// Left among the others, a step such as "restart" would keep a random walk from ever getting far.
static void find_resets(Steps *steps)
{
    Picks *resets = g_array_append_vals(steps->resets, steps->lively->data,
                                        MIN(steps->lively->len, MAX_RESETS_TESTED));
    size_t undone = 0, length = MIN(steps->reads_ahead ? MAX_STEPS_READ_AHEAD / 2 : TRIAL_STEPS,
                                    (steps->max_length - 1) / 2);
    for (size_t i = 0; i < MAX_PASTS && undone < PASTS_TO_UNDO && resets->len > 0; i++) {
        g_autoptr(Picks) past = random_script(steps, length), future = random_script(steps, length);
        g_autoptr(GArray) fresh = transcribe(steps, future);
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
    const Shape *list = shape_part(shape_part(form, FIELD_INPUT), 0);
    Steps steps = {
        search,      form,        shape_part(list, 0), (guint)list->high,           false,
        picks_new(), picks_new(), picks_new(),         g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < steps.choice->parts->len; i++)
        picks_add(steps.lively, i);
    g_autoptr(Picks) trial = random_script(&steps, MIN(steps.max_length, SURVEYED_AT_ONCE));
    g_autoptr(GArray) ignored = g_array_new(FALSE, FALSE, sizeof(Exchange));
    steps.reads_ahead = !ask_terminal(search, &steps, trial, ignored);
    if (steps.lively->len > FEW_STEPS)
        find_dull(&steps);
    find_resets(&steps);
    return steps;
}

void steps_clear(Steps *steps)
{
    g_array_unref(steps->dull);
    g_array_unref(steps->resets);
    g_array_unref(steps->lively);
    g_hash_table_unref(steps->idle);
}
