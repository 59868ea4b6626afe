// Draws what a program printed: a diff, a dialogue, or a plain quotation.
#pragma once

#include "report/pen.h"

// Where the details under a heading start.
#define DRAW_INDENT 2

// The rows of `difference`, each labelled, with the differing characters marked. `dialogue` (of
// DialoguePiece) takes the place of the lines before the first difference. Either may be NULL.
void draw_difference(Pen *pen, const Difference *difference, const GPtrArray *dialogue);

// `label`, and safe text behind a bar: on the same line if it is only one, else below. Nothing
// is drawn for a text that is empty or NULL.
void draw_quotation(Pen *pen, const char *label, const char *text);

// Whether the blanks of a differing row are part of what differs, and should be drawn as signs.
bool row_needs_visible_blanks(const Row *row);
