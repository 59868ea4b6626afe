// Lays out safe text for a terminal or a plain file: colour, margins and wrapping.
//
// Text that runs over a line, by a newline or by its length, goes on behind the current margin.
// So nothing that a program printed can start a line and pass for pegmark's own words.
#pragma once

#include "report/report.h"

typedef enum {
    INK_PLAIN,
    INK_STRONG,
    INK_FAINT,
    INK_GOOD,
    INK_BAD,
    INK_WARNING,
    INK_TYPED,
    INK_GOOD_MARKED,
    INK_BAD_MARKED,
} Ink;

typedef struct {
    GString *out;
    bool colour;
    size_t columns; // as in ReportOptions
    size_t column;  // where the next character goes
    size_t margin;  // where this line's text goes on after a break
    bool quoting;   // there is a bar before the margin
} Pen;

// A pen at the start of a line.
Pen pen_new(GString *out, const ReportOptions *options);

// Outside a quotation, lines wrap between words.
void pen_write(Pen *pen, Ink ink, Slice text);
void pen_print(Pen *pen, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Adds spaces up to `column`, and puts the margin there.
void pen_indent(Pen *pen, size_t column);

// The same, with the margin a little further in, so that what runs over is seen to belong here.
void pen_hang(Pen *pen, size_t column);

// Draws the bar behind which others' text stands, and puts the margin after it.
void pen_quote(Pen *pen);

void pen_end_line(Pen *pen);

// A whole line that starts, and goes on, at `indent`.
void pen_line(Pen *pen, size_t indent, Ink ink, const char *format, ...) G_GNUC_PRINTF(4, 5);

// A whole line of a label in `ink`, a blank, and plain text that goes on behind the label.
void pen_item(Pen *pen, size_t indent, Ink ink, const char *label, const char *text);

// How many columns of a terminal safe text without tabs and newlines takes.
size_t pen_width(Slice text);
