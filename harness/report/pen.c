#include "report/pen.h"

#define TAB_COLUMNS 8
#define HANGING_COLUMNS 2
#define BAR "│"
#define BAR_COLUMNS 2 // with the space after it

static void switch_ink(Pen *pen, Ink from, Ink to)
{
    static const char *const codes[] = {
        [INK_PLAIN] = "0",    [INK_STRONG] = "1",         [INK_FAINT] = "2",
        [INK_GOOD] = "32",    [INK_BAD] = "31",           [INK_WARNING] = "33",
        [INK_TYPED] = "1;36", [INK_GOOD_MARKED] = "7;32", [INK_BAD_MARKED] = "7;31",
    };
    if (pen->colour && from != to)
        g_string_append_printf(pen->out, "\033[%sm", codes[to]);
}

Pen pen_new(GString *out, const ReportOptions *options)
{
    return (Pen){.out = out, .colour = options->colour, .columns = options->columns};
}

static size_t character_width(const char *at)
{
    if ((unsigned char)*at < 0x80)
        return 1;
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

size_t pen_width(Slice text)
{
    size_t width = 0;
    for (const char *at = text.data; at < text.data + text.length; at = g_utf8_next_char(at))
        width += character_width(at);
    return width;
}

static void pad(Pen *pen, size_t column)
{
    for (; pen->column < column; pen->column++)
        g_string_append_c(pen->out, ' ');
}

// Where the pen is, but never so far right that no room is left for text.
static void set_margin(Pen *pen)
{
    pen->margin = pen->columns ? MIN(pen->column, MAX(pen->columns / 2, BAR_COLUMNS)) : pen->column;
}

void pen_indent(Pen *pen, size_t column)
{
    pad(pen, column);
    set_margin(pen);
}

void pen_hang(Pen *pen, size_t column)
{
    pen_indent(pen, column);
    pen->margin += HANGING_COLUMNS;
}

void pen_quote(Pen *pen)
{
    switch_ink(pen, INK_PLAIN, INK_FAINT);
    g_string_append(pen->out, BAR);
    switch_ink(pen, INK_FAINT, INK_PLAIN);
    g_string_append_c(pen->out, ' ');
    pen->column += BAR_COLUMNS;
    set_margin(pen);
    pen->quoting = true;
}

void pen_end_line(Pen *pen)
{
    while (pen->column-- > 0 && pen->out->str[pen->out->len - 1] == ' ')
        g_string_truncate(pen->out, pen->out->len - 1);
    g_string_append_c(pen->out, '\n');
    pen->column = pen->margin = 0;
    pen->quoting = false;
}

static void continue_on_next_line(Pen *pen, Ink ink)
{
    Pen before = *pen;
    switch_ink(pen, ink, INK_PLAIN);
    pen_end_line(pen);
    if (before.quoting) {
        pad(pen, before.margin - BAR_COLUMNS);
        pen_quote(pen);
    } else {
        pen_indent(pen, before.margin);
    }
    switch_ink(pen, INK_PLAIN, ink);
}

// The columns that must be free for what starts at `at`. Outside a quotation a line breaks at the
// space before a word that would not fit.
static size_t room_needed(const Pen *pen, Slice text, const char *at)
{
    const char *end = g_utf8_next_char(at);
    if (!pen->quoting && (*at == ' ' || at == text.data))
        while (end < text.data + text.length && !g_ascii_isspace(*end))
            end++;
    return pen_width((Slice){at, (size_t)(end - at)});
}

static bool must_wrap(const Pen *pen, Slice text, const char *at)
{
    return pen->columns && pen->column > pen->margin &&
           pen->column + room_needed(pen, text, at) > pen->columns;
}

void pen_write(Pen *pen, Ink ink, Slice text)
{
    if (text.length == 0)
        return;
    switch_ink(pen, INK_PLAIN, ink);
    for (const char *at = text.data; at < text.data + text.length; at = g_utf8_next_char(at)) {
        if (*at == '\n' || must_wrap(pen, text, at)) {
            continue_on_next_line(pen, ink);
            if (*at == '\n' || (*at == ' ' && !pen->quoting))
                continue;
        }
        if (*at == '\t') {
            pad(pen, pen->column + TAB_COLUMNS - (pen->column - pen->margin) % TAB_COLUMNS);
        } else {
            g_string_append_unichar(pen->out, g_utf8_get_char(at));
            pen->column += character_width(at);
        }
    }
    switch_ink(pen, ink, INK_PLAIN);
}

void pen_print(Pen *pen, Ink ink, const char *format, ...)
{
    g_autofree char *text = FORMATTED(format);
    pen_write(pen, ink, slice_of_string(text));
}

void pen_line(Pen *pen, size_t indent, Ink ink, const char *format, ...)
{
    g_autofree char *text = FORMATTED(format);
    pen_indent(pen, indent);
    pen_write(pen, ink, slice_of_string(text));
    pen_end_line(pen);
}

void pen_item(Pen *pen, size_t indent, Ink ink, const char *label, const char *text)
{
    pen_indent(pen, indent);
    pen_write(pen, ink, slice_of_string(label));
    pen_line(pen, pen->column + 1, INK_PLAIN, "%s", text);
}
