#include "hunt/print.h"

#include "base/text.h"
#include "base/version.h"
#include "report/draw.h"

#define MAX_INPUT_BYTES (64 * KB)

static size_t count_full_marks(const Mistake *mistake)
{
    size_t count = 0;
    for (guint i = 0; i < mistake->students->len; i++)
        count += g_array_index(mistake->students, Culprit, i).full_marks;
    return count;
}

static void write_students(Pen *pen, const Mistake *mistake)
{
    pen_indent(pen, DRAW_INDENT);
    for (guint i = 0; i < mistake->students->len; i++) {
        Culprit culprit = g_array_index(mistake->students, Culprit, i);
        pen_print(pen, INK_PLAIN, "%s%s", i ? ", " : "", culprit.student->id);
        if (culprit.full_marks)
            pen_print(pen, INK_WARNING, " (full marks)");
    }
    pen_end_line(pen);
}

static void write_mistake(Pen *pen, const Mistake *mistake, guint number)
{
    guint count = mistake->students->len;
    pen_line(pen, 0, INK_STRONG, "Finding %u: %u student%s, %zu with full marks", number, count,
             text_plural(count), count_full_marks(mistake));
    write_students(pen, mistake);
    g_autofree char *input = text_from_bytes(slice_of_bytes(mistake->input), MAX_INPUT_BYTES);
    if (*input)
        draw_quotation(pen, "Input", input);
    else
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "With no input at all:");
    pen_line(pen, DRAW_INDENT, INK_PLAIN, "%s", mistake->diagnosis);
    if (mistake->difference)
        draw_difference(pen, mistake->difference, NULL);
    else if (mistake->verdict == VERDICT_WRONG_OUTPUT)
        draw_quotation(pen, "Printed", mistake->actual);
    pen_end_line(pen);
}

void hunt_text(GString *out, const Hunt *hunt, const ReportOptions *options)
{
    Pen pen = pen_new(out, options);
    for (guint i = 0; i < hunt->mistakes->len; i++)
        write_mistake(&pen, hunt->mistakes->pdata[i], i + 1);
    for (guint i = 0; i < hunt->notes->len; i++)
        pen_line(&pen, 0, INK_FAINT, "%s", (const char *)hunt->notes->pdata[i]);
    if (hunt->cut_short)
        pen_line(&pen, 0, INK_WARNING,
                 "The search was cut short by --time %g, so another run may find other mistakes.",
                 (double)hunt->options.time_ms / 1000);
    guint count = hunt->mistakes->len;
    pen_line(&pen, 0, count ? INK_STRONG : INK_GOOD, "%u finding%s in %zu submission%s (seed %u).",
             count, text_plural(count), hunt->searched, text_plural(hunt->searched),
             hunt->options.seed);
}

static json_t *mistake_to_json(const void *item)
{
    const Mistake *mistake = item;
    json_t *students = json_array(), *full_marks = json_array();
    for (guint i = 0; i < mistake->students->len; i++) {
        Culprit culprit = g_array_index(mistake->students, Culprit, i);
        json_array_append_new(students, json_string(culprit.student->id));
        if (culprit.full_marks)
            json_array_append_new(full_marks, json_string(culprit.student->id));
    }
    // Steps are valid UTF-8, and a script that reads this needs the input exactly.
    Slice input = slice_of_bytes(mistake->input);
    return json_pack("{s:s%, s:o, s:s, s:s, s:o, s:s, s:s}", "input", input.data, input.length,
                     "students", students, "expected", mistake->expected, "actual", mistake->actual,
                     "full_marks", full_marks, "verdict", verdict_name(mistake->verdict),
                     "diagnosis", mistake->diagnosis);
}

static json_t *note_to_json(const void *note)
{
    return json_string(note);
}

json_t *hunt_to_json(const Hunt *hunt)
{
    return json_pack("{s:i, s:o, s:I, s:I, s:b, s:o}", "format", PEGMARK_FORMAT, "findings",
                     json_list(hunt->mistakes, mistake_to_json), "seed",
                     (json_int_t)hunt->options.seed, "searched", (json_int_t)hunt->searched,
                     "cut_short", hunt->cut_short, "notes", json_list(hunt->notes, note_to_json));
}
