#include "hunt/print.h"

#include "base/text.h"
#include "base/version.h"
#include "report/draw.h"

#define MAX_INPUT_BYTES (64 * KB)

static size_t count_full_marks(const Deviation *deviation)
{
    size_t count = 0;
    for (guint i = 0; i < deviation->students->len; i++)
        count += g_array_index(deviation->students, FailingStudent, i).full_marks;
    return count;
}

static void write_students(Pen *pen, const Deviation *deviation)
{
    pen_indent(pen, DRAW_INDENT);
    for (guint i = 0; i < deviation->students->len; i++) {
        FailingStudent failing = g_array_index(deviation->students, FailingStudent, i);
        pen_print(pen, INK_PLAIN, "%s%s", i ? ", " : "", failing.student->id);
        if (failing.full_marks)
            pen_print(pen, INK_WARNING, " (full marks)");
    }
    pen_end_line(pen);
}

static void write_mistake(Pen *pen, const Deviation *deviation, guint number)
{
    guint count = deviation->students->len;
    pen_line(pen, 0, INK_STRONG, "Finding %u: %u student%s, %zu with full marks", number, count,
             text_plural(count), count_full_marks(deviation));
    write_students(pen, deviation);
    g_autofree char *input = text_from_bytes(slice_of_bytes(deviation->input), MAX_INPUT_BYTES);
    if (*input)
        draw_quotation(pen, "Input", input);
    else
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "With no input at all:");
    pen_line(pen, DRAW_INDENT, INK_PLAIN, "%s", deviation->diagnosis);
    if (deviation->difference)
        draw_difference(pen, deviation->difference, NULL);
    else if (deviation->verdict == VERDICT_WRONG_OUTPUT)
        draw_quotation(pen, "Printed", deviation->actual);
    pen_end_line(pen);
}

void hunt_text(GString *out, const Hunt *hunt, const ReportOptions *options)
{
    Pen pen = pen_new(out, options);
    for (guint i = 0; i < hunt->deviations->len; i++)
        write_mistake(&pen, hunt->deviations->pdata[i], i + 1);
    for (guint i = 0; i < hunt->notes->len; i++)
        pen_line(&pen, 0, INK_FAINT, "%s", (const char *)hunt->notes->pdata[i]);
    if (hunt->cut_short)
        pen_line(&pen, 0, INK_WARNING,
                 "The search was cut short by --time %g, so another run may find other mistakes.",
                 (double)hunt->options.time_ms / 1000);
    guint count = hunt->deviations->len;
    pen_line(&pen, 0, count ? INK_STRONG : INK_GOOD, "%u finding%s in %zu submission%s (seed %u).",
             count, text_plural(count), hunt->searched, text_plural(hunt->searched),
             hunt->options.seed);
}

static json_t *deviation_to_json(const void *item)
{
    const Deviation *deviation = item;
    json_t *students = json_array(), *full_marks = json_array();
    for (guint i = 0; i < deviation->students->len; i++) {
        FailingStudent failing = g_array_index(deviation->students, FailingStudent, i);
        json_array_append_new(students, json_string(failing.student->id));
        if (failing.full_marks)
            json_array_append_new(full_marks, json_string(failing.student->id));
    }
    // Steps are valid UTF-8, and a script that reads this needs the input exactly.
    Slice input = slice_of_bytes(deviation->input);
    return json_pack("{s:s%, s:o, s:s, s:s, s:o, s:s, s:s}", "input", input.data, input.length,
                     "students", students, "expected", deviation->expected, "actual",
                     deviation->actual, "full_marks", full_marks, "verdict",
                     verdict_name(deviation->verdict), "diagnosis", deviation->diagnosis);
}

static json_t *note_to_json(const void *note)
{
    return json_string(note);
}

json_t *hunt_to_json(const Hunt *hunt)
{
    return json_pack("{s:i, s:o, s:I, s:I, s:b, s:o}", "format", PEGMARK_FORMAT, "findings",
                     json_list(hunt->deviations, deviation_to_json), "seed",
                     (json_int_t)hunt->options.seed, "searched", (json_int_t)hunt->searched,
                     "cut_short", hunt->cut_short, "notes", json_list(hunt->notes, note_to_json));
}
