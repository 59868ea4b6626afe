#include "grade/compare/prompts.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/compare/lines.h"

#define END_OF_INPUT TYPED_OPEN "end of input" TYPED_CLOSE
#define A_QUESTION "(?i)[:?>]$|^(please|enter|type|input|choose|give|what|which|how)\\b"
enum {
    SHOWN_INPUT_BYTES_MAX = 200,
};

// What is printed between two reads.
typedef struct {
    Slice reply, prompt;
} TextBetweenReads;

static bool is_empty(Slice text)
{
    return slice_trim(text).length == 0;
}

static bool ends_with(Slice text, Slice end)
{
    return text.length >= end.length &&
           slice_equal(slice_from(text, text.length - end.length), end);
}

static bool ends_line(Slice text)
{
    const char *newline = memrchr(text.data, '\n', text.length);
    return newline && is_empty(slice_from(text, (size_t)(newline - text.data)));
}

// Without the blank lines at its end, which belong to the prompt that follows.
static Slice without_blank_end(Slice text)
{
    Slice trimmed = slice_trim(text);
    size_t end = trimmed.length ? (size_t)(trimmed.data + trimmed.length - text.data) : 0;
    while (end > 0 && end < text.length && text.data[end] != '\n')
        end++;
    return (Slice){text.data, end};
}

// Takes the last line that is not blank for the prompt.
static TextBetweenReads split_off_line(Slice text)
{
    text = without_blank_end(text);
    const char *newline = memrchr(text.data, '\n', text.length);
    size_t start = newline ? (size_t)(newline + 1 - text.data) : 0;
    return (TextBetweenReads){{text.data, start}, slice_from(text, start)};
}

static bool is_a_question(Slice line)
{
    line = slice_trim(line);
    g_autofree char *text = g_strndup(line.data, line.length);
    return search_has(A_QUESTION, text);
}

static size_t count_filled_lines(Slice text)
{
    size_t count = 0;
    for (Slice line; slice_next_line(&text, &line);)
        count += !is_empty(line);
    return count;
}

// A whole line of the reference's may be an answer as well as a prompt, and an answer must never be
// freed. So it is a prompt only before any input, in the words of that one, or if it plainly asks.
static TextBetweenReads split_for_recording(Slice text, bool is_first, Slice first_prompt)
{
    TextBetweenReads speech = split_off_line(text);
    Slice words = slice_trim(speech.prompt);
    // As in "Too low. Guess: "
    if (first_prompt.length > 0 && ends_with(words, first_prompt) &&
        words.length > first_prompt.length) {
        size_t start = (size_t)(words.data + words.length - first_prompt.length - text.data);
        if (!g_ascii_isalnum(text.data[start - 1]))
            return (TextBetweenReads){{text.data, start},
                                      slice_from(without_blank_end(text), start)};
    }
    bool is_prompt =
        !ends_line(text) || is_first || slice_equal(words, first_prompt) || is_a_question(words);
    return is_prompt ? speech : (TextBetweenReads){text, slice_of_string("")};
}

static bool is_only_a_sign(Slice prompt)
{
    for (size_t i = 0; i < prompt.length; i++)
        if (g_ascii_isalnum(prompt.data[i]) || (guchar)prompt.data[i] >= 0x80)
            return false;
    return true;
}

static bool has_reply(const CompareRules *rules, TextBetweenReads speech, TextBetweenReads model)
{
    CompareRules for_part = *rules;
    for_part.skip_until = NULL;
    return compare_matches(&for_part, without_blank_end(model.reply),
                           without_blank_end(speech.reply));
}

static size_t end_of_word(Slice text, size_t offset)
{
    while (offset < text.length && g_ascii_isspace(text.data[offset]))
        offset++;
    while (offset < text.length && !g_ascii_isspace(text.data[offset]))
        offset++;
    return offset;
}

// Takes the last line for as many words of reply as the model's last line has, and then the prompt.
static TextBetweenReads split_within_line(Slice text, TextBetweenReads model)
{
    Slice words = slice_trim(split_off_line(model.reply).prompt);
    size_t end = split_off_line(text).reply.length;
    for (size_t at = 0; at < words.length; at = end_of_word(words, at))
        end = end_of_word(text, end);
    return (TextBetweenReads){{text.data, end}, slice_from(text, end)};
}

// `opening` is what the program printed before its first read.
static TextBetweenReads split_like(const CompareRules *rules, Slice text, TextBetweenReads model,
                                   Slice opening)
{
    TextBetweenReads speech = split_off_line(text), none = {text, slice_of_string("")};
    TextBetweenReads shared = split_within_line(text, model);
    if (!ends_line(text) && !is_empty(shared.prompt) && !has_reply(rules, speech, model) &&
        has_reply(rules, shared, model))
        return shared;
    bool counts_lines = !rules->skip_until && !rules->ignore_lines && !rules->ignore_line_breaks;
    size_t lines = count_filled_lines(text), replies = count_filled_lines(model.reply);
    if (counts_lines && lines <= replies) {
        Slice reply = slice_trim(split_off_line(model.reply).prompt);
        return ends_line(text) || slice_equal(slice_trim(speech.prompt), reply) ? none : speech;
    }
    if (is_empty(model.prompt) && ends_line(text) && !is_a_question(speech.prompt))
        return none;
    // As in "Enter a height:\n> "
    TextBetweenReads longer = split_off_line(speech.reply);
    bool takes_two_lines = !ends_line(text) && is_only_a_sign(speech.prompt) &&
                           (is_a_question(longer.prompt) ||
                            ends_with(opening, slice_from(text, longer.reply.length))) &&
                           (counts_lines ? lines == replies + 2 : has_reply(rules, longer, model));
    return takes_two_lines ? longer : speech;
}

// Moves `rest` past the next line that ends with `typed`. False if there is none.
static bool take_model(Slice *rest, Slice typed, TextBetweenReads *model)
{
    Slice ahead = *rest;
    for (Slice line; slice_next_line(&ahead, &line);) {
        line = trim_end(line);
        if (ends_with(line, typed)) {
            *model = (TextBetweenReads){{rest->data, (size_t)(line.data - rest->data)},
                                        {line.data, line.length - typed.length}};
            *rest = ahead;
            return true;
        }
    }
    *rest = ahead;
    return false;
}

static char *mark_typed(Slice rest)
{
    Slice line;
    if (!slice_next_line(&rest, &line))
        return g_strdup(END_OF_INPUT);
    g_autofree char *shown = text_from_bytes(trim_end(line), SHOWN_INPUT_BYTES_MAX);
    g_autoptr(GString) marked = g_string_new(shown);
    g_string_replace(marked, "{{", "{ {", 0);
    return g_strconcat(TYPED_OPEN, marked->str, TYPED_CLOSE, NULL);
}

static void append(GString *transcript, Slice text)
{
    g_string_append_len(transcript, text.data, (gssize)text.length);
}

static void append_speech(GString *transcript, TextBetweenReads speech, const char *typed)
{
    Slice reply = without_blank_end(speech.reply);
    append(transcript, reply);
    g_string_append(transcript, reply.length ? "\n" : "");
    append(transcript, speech.prompt);
    g_string_append_printf(transcript, "%s\n", typed);
}

// A prompt of two lines is put on one, unless it is compared as it stands.
static void append_own_speech(GString *transcript, TextBetweenReads speech, Slice compared,
                              const char *typed)
{
    g_autoptr(GString) prompt = g_string_new_len(speech.prompt.data, (gssize)speech.prompt.length);
    for (size_t i = 0; i < prompt->len && !slice_equal(compared, speech.prompt); i++)
        prompt->str[i] = (char)(prompt->str[i] == '\n' ? ' ' : prompt->str[i]);
    speech.prompt = (Slice){prompt->str, prompt->len};
    append_speech(transcript, speech, typed);
}

Transcripts prompts_transcribe(const CompareRules *rules, const Outcome *outcome, Slice input,
                               GBytes *expected)
{
    size_t count, printed = 0;
    const Turn *turns = outcome_turns(outcome, &count);
    Slice output = slice_of_bytes(outcome->output), models = slice_of_bytes(expected),
          first_prompt = slice_of_string("");
    GString *transcript = g_string_new(NULL), *own = g_string_new(NULL);
    for (size_t i = 0; i < count && turns[i].output_offset <= output.length; i++) {
        size_t typed = i > 0 ? MIN(turns[i - 1].input_end, input.length) : 0;
        // A long line is typed in pieces.
        if (typed > 0 && typed < input.length && input.data[typed - 1] != '\n')
            continue;
        g_autofree char *mark = mark_typed(slice_from(input, typed));
        Slice text = {output.data + printed, turns[i].output_offset - printed};
        TextBetweenReads model, speech;
        bool is_expected = expected && take_model(&models, slice_of_string(mark), &model);
        // To look once more for input, and say nothing, does no harm.
        if (typed == input.length && !is_expected &&
            (expected || ends_line(text) || is_empty(text)))
            break;
        first_prompt = i == 0 ? slice_trim(split_off_line(text).prompt) : first_prompt;
        speech = split_for_recording(text, i == 0, first_prompt);
        if (is_expected && !slice_equal(slice_trim(speech.reply), slice_trim(model.reply)))
            speech = split_like(rules, text, model, (Slice){output.data, turns[0].output_offset});
        Slice prompt = is_expected && !is_empty(speech.prompt) ? model.prompt : speech.prompt;
        append_speech(transcript, (TextBetweenReads){speech.reply, prompt}, mark);
        append_own_speech(own, speech, prompt, mark);
        printed = turns[i].output_offset;
    }
    append(transcript, slice_from(output, printed));
    append(own, slice_from(output, printed));
    return (Transcripts){g_string_free_to_bytes(transcript), g_string_free_to_bytes(own)};
}

Slice prompts_typed_in(Slice line)
{
    line = trim_end(line);
    const char *open = memmem(line.data, line.length, TYPED_OPEN, strlen(TYPED_OPEN));
    return open && ends_with(line, slice_of_string(TYPED_CLOSE))
               ? slice_from(line, (size_t)(open - line.data))
               : slice_of_string("");
}
