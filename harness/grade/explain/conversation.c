#include "grade/explain/conversation.h"

enum {
    FIRST_LINES = 60,
    LAST_LINES = 40,
};

typedef struct {
    Slice text;
    bool is_typed;
} SpokenLine;

typedef struct {
    Slice all;
    size_t taken;
    bool is_typed;
} Speaker;

// A line may come in several parts. It is told once, and whole, in the turn in which it began.
static void take_lines(GArray *said, Speaker *speaker, size_t end)
{
    Slice rest = slice_from(speaker->all, speaker->taken), line;
    while (speaker->taken < end && slice_next_line(&rest, &line)) {
        g_array_append_vals(said, &(SpokenLine){line, speaker->is_typed}, 1);
        speaker->taken = speaker->all.length - rest.length;
    }
}

// A prompt that is not a whole line is told as far as it had come when its reply did.
static void take_prompt(GArray *said, Speaker *program, size_t end)
{
    Slice all = program->all;
    bool is_line_end = end < all.length && all.data[end] == '\n';
    program->all.length = MAX(end + is_line_end, program->taken);
    take_lines(said, program, end);
    program->all = all;
}

GPtrArray *conversation_of(const Outcome *outcome)
{
    Speaker program = {slice_of_bytes(outcome->output), 0, false};
    Speaker interactor = {slice_of_bytes(outcome->partner->output), 0, true};
    g_autoptr(GArray) said = g_array_new(FALSE, FALSE, sizeof(SpokenLine));
    size_t count, i = 0;
    const Turn *turns = outcome_turns(outcome, &count);
    for (; i < count && turns[i].output_offset <= program.all.length; i++) {
        if (turns[i].input_end > interactor.taken)
            take_prompt(said, &program, turns[i].output_offset);
        take_lines(said, &interactor, turns[i].input_end);
        if (turns[i].input_end > interactor.all.length)
            break;
    }
    if (i == count || turns[i].input_end <= interactor.all.length)
        take_lines(said, &program, SIZE_MAX);
    if (i == count)
        take_lines(said, &interactor, SIZE_MAX);

    GPtrArray *dialogue = dialogue_new();
    for (guint number = 1; number <= said->len; number++) {
        SpokenLine line = g_array_index(said, SpokenLine, number - 1);
        if (number <= FIRST_LINES || number + LAST_LINES > said->len)
            dialogue_add(dialogue, number, line.is_typed, line.text);
    }
    return dialogue;
}
