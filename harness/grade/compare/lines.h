// From a text to the lines that count: every `compare` key that looks at one side only.
#pragma once

#include "suite/compare_rules.h"

// A line as it stands in its text, line end included.
typedef struct {
    const char *data;
    uint32_t length;
    uint32_t number; // among all lines of the text, from 1
} Line;

#define NO_LINE ((Line){"", 0, 0})

// A line's end is LF, CR LF or nothing. Patterns never see it.
Slice line_content(Line line);
Slice line_ending(Line line);

// Takes the next line off `rest`, and numbers it one above what `line` held.
bool line_take(Slice *rest, Line *line);

// A space or a tab.
bool is_blank(char byte);

// Without the blanks and carriage returns at its end.
Slice trim_end(Slice text);

// Appends what is left of `content` under `whitespace` and `letter_case`. If `origins` is given,
// it gets for each byte of `key` the offset in `content` of the character behind it. No key is
// more than twice as long as its content.
void line_normalize(const CompareRules *rules, Slice content, GString *key, uint32_t *origins);

typedef struct {
    Line line;  // the current one, or NO_LINE past the end
    Slice text; // its content after `replace`
    Slice key;  // what is compared; empty just if the line would not count at the very end

    Line start;             // the line that matched `skip_until`, or NO_LINE
    uint32_t gave_up_at;    // the number of the line on which a pattern gave up, or 0
    bool assume_line_ended; // takes a last line without a line end as having one

    const CompareRules *rules;
    PatternEffort *effort;
    Slice rest;
    Line last_taken;
    GString *text_buffer, *key_buffer;
} LineReader;

// The reader borrows all three, and starts before its first line.
LineReader *line_reader_new(const CompareRules *rules, Slice text, PatternEffort *effort);
void line_reader_free(LineReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

// Moves on to the next line that counts. False at the end.
bool line_reader_next(LineReader *reader);

// Makes a line that was read earlier the current one again.
void line_reader_revisit(LineReader *reader, Line line);
