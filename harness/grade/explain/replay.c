#include "grade/explain/replay.h"

#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/launch/launch.h"

#define INPUT_BYTES_MAX (64 * KB)
#define BUFFERED_BYTES_MAX (64 * KB)
enum {
    // Replays get a fixed share of the time limit: a program that spins is not waited for twice.
    TIME_DIVISOR = 8,
    CPU_MS_MIN = 250,
    DIALOGUE_LINES_MAX = 14,
    WORD_BYTES_MAX = 60,
};

bool replay_reproduces(const Outcome *scored, const Outcome *replay)
{
    Slice before = slice_of_bytes(scored->output);
    Slice again = slice_of_bytes(replay->output);
    if (scored->end == END_EXIT)
        return replay->end == END_EXIT && slice_equal(before, again);
    // A program that waits for input by polling is never typed at, and just sits there.
    bool asked_for_input = g_bytes_get_size(replay->turns) > 0;
    return replay->end == scored->end && replay->crash == scored->crash &&
           slice_shared_start(again, before) == before.length &&
           (asked_for_input || scored->end != END_WALL_LIMIT);
}

Outcome *replay_run(const FailedCase *failed)
{
    const Outcome *scored = failed->outcome;
    if (g_bytes_get_size(failed->test->run.input) > INPUT_BYTES_MAX)
        return NULL;

    Case again = *failed->test;
    again.run.unbuffered = scored->end != END_EXIT;
    again.run.streams = STREAMS_TERMINAL;
    const Expectation *expected = again.checks.expect;
    Limits *limits = &again.run.limits;
    limits->output_bytes =
        MIN(limits->output_bytes,
            (int64_t)MAX(g_bytes_get_size(scored->output),
                         slice_of_bytes(expected ? expected->text : NULL).length) +
                BUFFERED_BYTES_MAX);
    if (failed->judgement->verdict == VERDICT_TIMEOUT || scored->cpu_ms < CPU_MS_MIN / 4)
        limits->cpu_ms = MIN(limits->cpu_ms, MAX(limits->cpu_ms / TIME_DIVISOR, CPU_MS_MIN));

    return program_run(failed->judge->runner, failed->program, &again, NULL);
}

// Whether it asked for input after that had all been read, and had by then printed so much.
static bool reached_end(const Outcome *replay, size_t printed)
{
    size_t count = 0;
    const Turn *turns = replay ? outcome_turns(replay, &count) : NULL;
    return count > 0 && turns[count - 1].output_offset >= printed &&
           turns[count - 1].input_end == (count > 1 ? turns[count - 2].input_end : 0);
}

bool replay_reached_end(const Outcome *replay)
{
    return reached_end(replay, 0);
}

// A read looks past the last word to see where that ends, and so meets the end of an input that has
// no last newline. Only a run that is given one shows whether the program wants more.
ReadingPastEnd replay_find_reading(const FailedCase *failed, const Outcome *replay)
{
    Slice input = slice_of_bytes(failed->test->run.input);
    g_autoptr(Outcome) probe = NULL;
    if (reached_end(replay, 0) && input.length > 0 &&
        !g_ascii_isspace(input.data[input.length - 1])) {
        g_autoptr(GBytes) ended = input_as_typed(input);
        Case test = *failed->test;
        test.run.input = ended;
        FailedCase again = *failed;
        again.test = &test;
        probe = replay_run(&again);
    }
    if ((probe && probe->end == END_EXIT) || reached_end(probe ?: replay, 1))
        return READING_PAST_END;
    return reached_end(probe ?: replay, 0) ? READING_UP_TO_END : READING_NOT_AT_END;
}

static size_t offset_of_line(Slice output, size_t number)
{
    Slice rest = output;
    Slice line;
    while (number-- > 1 && slice_next_line(&rest, &line))
        continue;
    return output.length - rest.length;
}

// A prompt and the reply to it share a line, so the column decides which input came before.
static size_t offset_of_difference(const Case *test, Slice output, size_t line)
{
    size_t offset = offset_of_line(output, line);
    Mismatch mismatch;
    if (!compare_find_mismatch(test->checks.compare, slice_of_bytes(test->checks.expect->text),
                               output, &mismatch) ||
        mismatch.actual_number != line)
        return offset;
    return offset + slice_shared_start(mismatch.expected, mismatch.actual);
}

static char *last_word_before(const Outcome *replay, Slice input, size_t output_offset)
{
    size_t count;
    const Turn *turns = outcome_turns(replay, &count);
    size_t typed = 0;
    for (size_t i = 0; i < count && turns[i].output_offset <= output_offset; i++)
        typed = MIN(turns[i].input_end, input.length);
    Slice all = slice_trim((Slice){input.data, typed});
    size_t start = all.length;
    while (start > 0 && !g_ascii_isspace(all.data[start - 1]))
        start--;
    Slice word = slice_from(all, start);
    return word.length ? text_from_bytes(word, WORD_BYTES_MAX) : NULL;
}

typedef struct {
    Slice input, output;
    const Turn *turn, *end;
    size_t typed;
} Cursor;

// All the words that were typed with no output between them.
static Slice take_typing(Cursor *cursor)
{
    size_t start = cursor->typed;
    for (size_t offset = cursor->turn->output_offset;
         cursor->turn < cursor->end && cursor->turn->output_offset == offset; cursor->turn++)
        cursor->typed = CLAMP(cursor->turn->input_end, start, cursor->input.length);
    return slice_trim((Slice){cursor->input.data + start, cursor->typed - start});
}

// With no `dialogue`, only moves the cursor past the line.
static void add_line(GPtrArray *dialogue, Cursor *cursor, size_t number, Slice line)
{
    size_t start = (size_t)(line.data - cursor->output.data);
    size_t end = start + line.length;
    guint pieces_before = dialogue ? dialogue->len : 0;
    while (cursor->turn < cursor->end && cursor->turn->output_offset <= end) {
        size_t offset = MAX(cursor->turn->output_offset, start);
        Slice typing = take_typing(cursor);
        if (dialogue && offset > start)
            dialogue_add(dialogue, number, false,
                         (Slice){cursor->output.data + start, offset - start});
        if (dialogue && typing.length)
            dialogue_add(dialogue, number, true, typing);
        start = offset;
    }
    bool is_past_output = line.data == cursor->output.data + cursor->output.length;
    if (dialogue && (end > start || (dialogue->len == pieces_before && !is_past_output)))
        dialogue_add(dialogue, number, false, (Slice){cursor->output.data + start, end - start});
}

static GPtrArray *dialogue_up_to(const Outcome *replay, Slice input, size_t last_line)
{
    size_t count;
    Cursor cursor = {input, slice_of_bytes(replay->output), outcome_turns(replay, &count), NULL, 0};
    cursor.end = count ? cursor.turn + count : cursor.turn;
    // Input may have been typed on the line that has begun after a final newline.
    bool has_begun_line =
        cursor.output.length == 0 || cursor.output.data[cursor.output.length - 1] == '\n';
    last_line = MIN(last_line, slice_count_lines(cursor.output) + has_begun_line);

    GPtrArray *dialogue = dialogue_new();
    Slice rest = cursor.output;
    for (size_t number = 1; number <= last_line; number++) {
        Slice line = rest;
        slice_next_line(&rest, &line);
        add_line(number + DIALOGUE_LINES_MAX > last_line ? dialogue : NULL, &cursor, number, line);
    }
    return dialogue;
}

// A missing line belongs before the printed line of its number, and so before what was typed there
// in answer to a prompt.
static void end_before_prompt(GPtrArray *dialogue, size_t line)
{
    DialoguePiece *const *pieces = (DialoguePiece *const *)dialogue->pdata;
    guint first = 0;
    while (first < dialogue->len && pieces[first]->line < line)
        first++;
    if (first < dialogue->len && !pieces[first]->typed)
        g_ptr_array_set_size(dialogue, (int)first);
}

void replay_add_dialogue(Failure *failure, const FailedCase *failed, const Outcome *replay)
{
    Slice input = slice_of_bytes(failed->test->run.input);
    Difference *difference = failure->difference;
    if (difference) {
        size_t offset =
            offset_of_difference(failed->test, slice_of_bytes(replay->output), difference->line);
        difference->after_input = last_word_before(replay, input, offset);
    }
    bool up_to_the_end = !difference || failed->judgement->verdict == VERDICT_CRASH;
    failure->dialogue = dialogue_up_to(replay, input, up_to_the_end ? SIZE_MAX : difference->line);
    if (!up_to_the_end && !difference->actual)
        end_before_prompt(failure->dialogue, difference->line);
}
