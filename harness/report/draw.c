#include "report/draw.h"

#include "base/text.h"
#include "suite/compare_rules.h"

#define BLANKS " \t"
#define SPACE_SIGN "·"
#define TAB_SIGN "→"
#define LABEL_INDENT (DRAW_INDENT + 2)
#define MIN_DIALOGUE_LINES 6
#define MAX_DIALOGUE_LINES 12
#define OPENING_LINES 6

// The left part of a drawing, which holds a label and a line number.
typedef struct {
    Pen *pen;
    int digits;
    bool used_space_sign, used_tab_sign;
    const char *last_note;
} Drawing;

static size_t bar_column(const Drawing *drawing)
{
    return LABEL_INDENT + strlen("expected ") + (size_t)drawing->digits + 1;
}

static void start_line(Drawing *drawing, Ink ink, const char *label, size_t line)
{
    Pen *pen = drawing->pen;
    pen_indent(pen, LABEL_INDENT);
    pen_print(pen, ink, "%s", label);
    if (line) {
        pen_indent(pen, bar_column(drawing) - (size_t)drawing->digits - 1);
        pen_print(pen, INK_FAINT, "%*zu", drawing->digits, line);
    }
    pen_indent(pen, bar_column(drawing));
}

static void draw_gap(Drawing *drawing)
{
    pen_line(drawing->pen, bar_column(drawing), INK_FAINT, "⋮");
}

static char *without_blanks(const char *text)
{
    GString *kept = g_string_new(text);
    g_string_replace(kept, " ", "", 0);
    g_string_replace(kept, "\t", "", 0);
    return g_string_free(kept, FALSE);
}

static bool mark_has_blank_edge(const RowSide *side)
{
    return side->mark_end > side->mark_start && (strchr(BLANKS, side->text[side->mark_start]) ||
                                                 strchr(BLANKS, side->text[side->mark_end - 1]));
}

bool row_needs_visible_blanks(const Row *row)
{
    const char *expected = row->expected.text ?: "";
    const char *actual = row->actual.text ?: "";
    // Beside the signs themselves, signs for blanks would make different lines look the same.
    g_autofree char *both = g_strconcat(expected, actual, NULL);
    if (strstr(both, SPACE_SIGN) || strstr(both, TAB_SIGN))
        return false;

    g_autofree char *bare_expected = without_blanks(expected);
    g_autofree char *bare_actual = without_blanks(actual);
    if (g_str_equal(bare_expected, bare_actual))
        return !g_str_equal(expected, actual);
    return row->kind == ROW_CHANGED && (strchr(both, '\t') || mark_has_blank_edge(&row->expected) ||
                                        mark_has_blank_edge(&row->actual));
}

static void draw_part(Drawing *drawing, Ink ink, Slice part, bool visible_blanks)
{
    g_autoptr(GString) text = g_string_new_len(part.data, (gssize)part.length);
    if (visible_blanks) {
        drawing->used_space_sign |= g_string_replace(text, " ", SPACE_SIGN, 0) > 0;
        drawing->used_tab_sign |= g_string_replace(text, "\t", TAB_SIGN, 0) > 0;
    }
    pen_write(drawing->pen, ink, slice_of_buffer(text));
}

// The columns of a drawn line that hold its mark. Both are 0 if the line is blank or had to wrap.
typedef struct {
    size_t start, end;
} Span;

static Span draw_side(Drawing *drawing, const Row *row, const RowSide *side, const char *label)
{
    Pen *pen = drawing->pen;
    bool is_printed = side == &row->actual;
    Ink ink = is_printed ? INK_BAD : INK_GOOD;
    Ink marked_ink = row->kind != ROW_CHANGED ? ink : is_printed ? INK_BAD_MARKED : INK_GOOD_MARKED;
    start_line(drawing, ink, label, is_printed ? row->line : 0);
    if (!*side->text) {
        pen_line(pen, pen->column + 2, INK_FAINT, "(a blank line)");
        return (Span){0};
    }

    bool visible = row_needs_visible_blanks(row);
    Slice marked = {side->text + side->mark_start, side->mark_end - side->mark_start};
    size_t start_byte = pen->out->len;
    pen_quote(pen);
    draw_part(drawing, ink, (Slice){side->text, side->mark_start}, visible);
    Span span = {.start = pen->column};
    draw_part(drawing, marked_ink, marked, visible);
    span.end = pen->column;
    draw_part(drawing, ink, slice_of_string(side->text + side->mark_end), visible);
    if (strchr(pen->out->str + start_byte, '\n'))
        span = (Span){0};
    pen_end_line(pen);
    return span;
}

static void draw_changed(Drawing *drawing, const Row *row)
{
    Span expected = draw_side(drawing, row, &row->expected, "expected");
    Span actual = draw_side(drawing, row, &row->actual, "printed");
    if (!expected.start || !actual.start)
        return;
    if (actual.end > actual.start || expected.end > expected.start) {
        // Where characters are only missing, one caret points at their place.
        g_autofree char *carets = g_strnfill(MAX(actual.end - actual.start, 1), '^');
        pen_line(drawing->pen, actual.start, INK_BAD, "%s", carets);
    }
}

static void draw_row(Drawing *drawing, const Row *row)
{
    switch (row->kind) {
    case ROW_SAME:
        start_line(drawing, INK_PLAIN, "", row->line);
        pen_quote(drawing->pen);
        pen_write(drawing->pen, INK_PLAIN, slice_of_string(row->actual.text));
        pen_end_line(drawing->pen);
        break;
    case ROW_CHANGED:
        draw_changed(drawing, row);
        break;
    case ROW_MISSING:
        draw_side(drawing, row, &row->expected, "missing");
        break;
    case ROW_EXTRA:
        draw_side(drawing, row, &row->actual, "extra");
        break;
    case ROW_GAP:
        draw_gap(drawing);
        break;
    }
    if (row->note && g_strcmp0(row->note, drawing->last_note) != 0)
        pen_line(drawing->pen, bar_column(drawing), INK_WARNING, "↳ %s", row->note);
    drawing->last_note = row->note;
}

// The pieces of one line of a dialogue.
typedef struct {
    DialoguePiece *const *pieces;
    size_t count;
    bool has_input, has_answer; // something was typed; something was printed after that
} DialogueLine;

static GArray *split_dialogue(const GPtrArray *dialogue)
{
    GArray *lines = g_array_new(FALSE, TRUE, sizeof(DialogueLine));
    DialoguePiece *const *pieces = (DialoguePiece *const *)dialogue->pdata;
    DialogueLine *line = NULL;
    for (guint i = 0; i < dialogue->len; i++) {
        if (!line || line->pieces[0]->line != pieces[i]->line) {
            g_array_set_size(lines, lines->len + 1);
            line = &g_array_index(lines, DialogueLine, lines->len - 1);
            line->pieces = &pieces[i];
        }
        line->count++;
        line->has_input |= pieces[i]->typed;
        line->has_answer |= line->has_input && !pieces[i]->typed && *pieces[i]->text;
    }
    return lines;
}

static void draw_dialogue_line(Drawing *drawing, const DialogueLine *line)
{
    start_line(drawing, INK_TYPED, line->has_input ? "‹typed›" : "", line->pieces[0]->line);
    pen_quote(drawing->pen);
    for (size_t i = 0; i < line->count; i++) {
        const DialoguePiece *piece = line->pieces[i];
        if (piece->typed)
            pen_print(drawing->pen, INK_TYPED, "‹%s›", piece->text);
        else
            pen_write(drawing->pen, INK_PLAIN, slice_of_string(piece->text));
    }
    pen_end_line(drawing->pen);
}

// Whether something typed on the differing line came before the difference.
static bool led_to_difference(const DialogueLine *line, const Difference *difference)
{
    const DialoguePiece *last = line->pieces[line->count - 1];
    return line->has_answer || (last->typed && difference->after_input &&
                                g_str_has_suffix(last->text, difference->after_input));
}

// Draws the last lines up to `difference`, if any, and the last typed input however far back it is.
// Without a difference to lead up to, it also draws how the dialogue began.
static void draw_dialogue(Drawing *drawing, const GPtrArray *dialogue, const Difference *difference)
{
    g_autoptr(GArray) array = split_dialogue(dialogue);
    const DialogueLine *lines = &g_array_index(array, DialogueLine, 0);
    size_t count = 0;
    size_t last_input = SIZE_MAX;
    for (; count < array->len; count++) {
        // The diff shows the differing line itself, but not input that was typed within it.
        size_t number = lines[count].pieces[0]->line;
        if (difference && number >= difference->line &&
            (number > difference->line || !led_to_difference(&lines[count], difference)))
            break;
        if (lines[count].has_input)
            last_input = count;
    }

    size_t first = count - MIN(count, MAX_DIALOGUE_LINES);
    // A dialogue reads best from a question on, unless that leaves too little of it.
    for (size_t i = first; i + MIN_DIALOGUE_LINES <= count; i++) {
        if (lines[i].has_input) {
            first = lines[i].pieces[0]->typed && i > first ? i - 1 : i;
            break;
        }
    }
    size_t opening = !difference && lines[0].pieces[0]->line == 1 ? OPENING_LINES : 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        if (i >= opening && i != last_input && i < first)
            continue;
        if (next > 0 && i > next)
            draw_gap(drawing);
        draw_dialogue_line(drawing, &lines[i]);
        next = i + 1;
    }
}

static int digits_needed(const Difference *difference, const GPtrArray *dialogue)
{
    size_t last = 0;
    for (guint i = 0; difference && i < difference->rows->len; i++)
        last = MAX(last, ((const Row *)difference->rows->pdata[i])->line);
    FOR_EACH (const DialoguePiece *, piece, dialogue)
        last = MAX(last, piece->line);
    return g_snprintf(NULL, 0, "%zu", last);
}

static void draw_legend(const Drawing *drawing, const Difference *difference)
{
    Pen *pen = drawing->pen;
    if (drawing->used_space_sign)
        pen_line(pen, LABEL_INDENT, INK_FAINT, "(" SPACE_SIGN " stands for a space)");
    if (drawing->used_tab_sign)
        pen_line(pen, LABEL_INDENT, INK_FAINT, "(" TAB_SIGN " stands for a tab)");
    if (difference->shows_input)
        pen_line(pen, LABEL_INDENT, INK_FAINT,
                 "(" TYPED_OPEN TYPED_CLOSE
                 " holds what was typed; the prompt before it may have any wording)");
    if (difference->count > difference->shown) {
        size_t more = difference->count - difference->shown;
        pen_line(pen, LABEL_INDENT, INK_FAINT, "… and %zu more difference%s", more,
                 text_plural(more));
    }
}

void draw_difference(Pen *pen, const Difference *difference, const GPtrArray *dialogue)
{
    Drawing drawing = {.pen = pen, .digits = digits_needed(difference, dialogue)};
    bool has_dialogue =
        dialogue && dialogue->len > 0 && (!difference || g_str_equal(difference->source, "stdout"));
    if (has_dialogue)
        draw_dialogue(&drawing, dialogue, difference);
    if (!difference)
        return;

    bool replaced = has_dialogue;
    FOR_EACH (const Row *, row, difference->rows) {
        replaced &= row->kind == ROW_SAME || row->kind == ROW_GAP;
        if (!replaced)
            draw_row(&drawing, row);
    }
    draw_legend(&drawing, difference);
}

void draw_quotation(Pen *pen, const char *label, const char *text)
{
    Slice quoted = slice_of_string(text);
    if (quoted.length == 0)
        return;
    quoted.length -= g_str_has_suffix(text, "\n");
    pen_indent(pen, DRAW_INDENT);
    pen_print(pen, INK_STRONG, "%s", label);
    if (*label && memchr(quoted.data, '\n', quoted.length))
        pen_end_line(pen);
    pen_indent(pen, MAX(pen->column + 1, LABEL_INDENT));
    pen_quote(pen);
    pen_write(pen, INK_PLAIN, quoted);
    pen_end_line(pen);
}
