#include "author/hunt/print.h"

#include "base/text.h"
#include "report/draw.h"
#include "suite/yaml_text.h"

#define MAX_URGENT_NAMES 20
#define MAX_NAMES 4
#define MAX_STEPS_SHOWN 20
#define MAX_STEP_BYTES 200
#define MAX_ROWS 3
#define MAX_PRINTED_LINES 4

// Each line in the marks of typed input. Of a long input, the middle is left out.
static void write_input(Pen *pen, const Input *input)
{
    g_autofree char *program = text_label(input->form->program ?: "");
    if (*program)
        pen_print(pen, INK_PLAIN, "(%s) ", program);
    for (FormField field = 0; field < FIELD_INPUT; field++) {
        g_autofree char *text = text_label(input->fields[field]);
        if (*text)
            pen_print(pen, INK_TYPED, "%s%s%s", field == FIELD_ARGS ? "(arguments) " : "", text,
                      *input->fields[FIELD_INPUT] ? " " : "");
    }
    Slice rest = slice_of_bytes(input->typed), line;
    size_t count = slice_count_lines(rest);
    if (!*input->text)
        pen_print(pen, INK_PLAIN, "(none)");
    for (size_t i = 0; slice_next_line(&rest, &line); i++) {
        g_autofree char *text = text_from_bytes(line, MAX_STEP_BYTES);
        if (count <= MAX_STEPS_SHOWN + 1 || i < MAX_STEPS_SHOWN / 2 ||
            i >= count - MAX_STEPS_SHOWN / 2)
            pen_print(pen, INK_TYPED, "%s‹%s›", i ? " " : "", text);
        else if (i == MAX_STEPS_SHOWN / 2)
            pen_print(pen, INK_FAINT, " … %zu more …", count - MAX_STEPS_SHOWN);
    }
}

static void write_input_line(Pen *pen, const char *label, const Input *input)
{
    pen_hang(pen, DRAW_INDENT);
    pen_print(pen, INK_STRONG, "%s ", label);
    write_input(pen, input);
    pen_end_line(pen);
}

static void write_names(Pen *pen, const GPtrArray *all, Standing standing)
{
    static const char *const labels[] = {[STANDING_FULL_MARKS] = "Full marks:",
                                         [STANDING_LOSES_POINTS] = "Losing points already:",
                                         [STANDING_FAILS_EVERY_CASE] = "Failing every case:"};
    g_autoptr(GPtrArray) suspects = suspects_with(all, standing);
    if (suspects->len == 0)
        return;
    bool is_urgent = standing == STANDING_FULL_MARKS;
    Ink ink = is_urgent ? INK_WARNING : INK_PLAIN;
    guint most = is_urgent ? MAX_URGENT_NAMES : MAX_NAMES;
    guint shown = suspects->len > most + 1 ? most : suspects->len;
    pen_hang(pen, DRAW_INDENT);
    pen_print(pen, ink, "%s", labels[standing]);
    for (guint i = 0; i < shown; i++)
        pen_print(pen, ink, "%s %s", i ? "," : "",
                  ((const Suspect *)suspects->pdata[i])->student->id);
    if (shown < suspects->len)
        pen_print(pen, ink, " and %u more", suspects->len - shown);
    pen_end_line(pen);
}

// `text` behind a bar, with the part marked that `other` does not have.
static void write_code(Pen *pen, Ink ink, const char *label, size_t bar, const char *text,
                       const char *other)
{
    Slice all = slice_of_string(text), rival = slice_of_string(other);
    size_t start = text_character_start(all, slice_shared_start(all, rival));
    size_t end = all.length - slice_shared_end(slice_from(all, start), slice_from(rival, start));
    end = text_character_start(all, end);
    pen_indent(pen, bar - pen_width(slice_of_string(label)) - 1);
    pen_print(pen, ink, "%s", label);
    pen_indent(pen, bar);
    pen_quote(pen);
    pen_write(pen, INK_PLAIN, (Slice){text, start});
    pen_write(pen, INK_BAD_MARKED, (Slice){text + start, end - start});
    pen_write(pen, INK_PLAIN, slice_from(all, end));
    pen_end_line(pen);
}

// Each line of the reference once, and below it what becomes of it.
static void write_mutations(Pen *pen, const GPtrArray *suspects)
{
    static const char *const verbs[] = {[MUTATION_CHANGED] = "becomes",
                                        [MUTATION_DROPPED] = "becomes",
                                        [MUTATION_SWAPPED] = "comes after"};
    g_autofree char *last = NULL;
    for (guint i = 0; i < suspects->len; i++) {
        const Mutation *mutation = ((const Suspect *)suspects->pdata[i])->mutation;
        g_autofree char *file = text_label(mutation->file->name);
        g_autofree char *place = g_strdup_printf("%s:%zu", file, mutation_line(mutation));
        g_autofree char *before = mutation_before(mutation), *after = mutation_after(mutation);
        size_t widest = MAX(pen_width(slice_of_string(place)), strlen(verbs[MUTATION_SWAPPED]));
        size_t bar = DRAW_INDENT + widest + 1;
        char *heading = g_strconcat(place, before, NULL);
        if (g_strcmp0(heading, last) != 0)
            write_code(pen, INK_STRONG, place, bar, before, before);
        g_free(last);
        last = heading;
        if (mutation->kind == MUTATION_DROPPED && g_str_equal(after, mutation->replacement))
            pen_line(pen, bar - strlen("is left out") - 1, INK_BAD, "is left out");
        else
            write_code(pen, INK_BAD, verbs[mutation->kind], bar, after, before);
    }
}

static void write_start_of(Pen *pen, const char *label, const char *text)
{
    Slice rest = slice_of_string(text), line;
    for (size_t i = 0; i < MAX_PRINTED_LINES; i++)
        slice_next_line(&rest, &line);
    g_autofree char *start =
        g_strdup_printf("%.*s%s", (int)(strlen(text) - rest.length), text, rest.length ? "…" : "");
    draw_quotation(pen, label, start);
}

// Only where the texts part, and what was typed last. What follows is mostly an after-effect.
static void write_difference(Pen *pen, const HuntFinding *finding)
{
    const Failure *failure = finding->shown.failure;
    Difference brief = *failure->difference;
    g_autoptr(GPtrArray) rows = brief.rows = g_ptr_array_new(), dialogue = g_ptr_array_new();
    for (guint i = 0; i < failure->difference->rows->len && rows->len < MAX_ROWS; i++) {
        Row *row = failure->difference->rows->pdata[i];
        if (row->kind != ROW_SAME && row->kind != ROW_GAP)
            g_ptr_array_add(rows, row);
        if (rows->len > 0 && row->kind != ROW_MISSING && row->kind != ROW_EXTRA)
            break;
    }
    brief.count = brief.shown = rows->len;
    size_t line = SIZE_MAX;
    for (guint i = failure->dialogue && finding->input->form->is_dialogue ? failure->dialogue->len
                                                                          : 0;
         i-- > 0;) {
        DialoguePiece *piece = failure->dialogue->pdata[i];
        line = line == SIZE_MAX && piece->typed ? piece->line : line;
        if (piece->line == line)
            g_ptr_array_insert(dialogue, 0, piece);
    }
    if (!g_str_equal(brief.source, "stdout"))
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "In %s:", brief.source);
    draw_difference(pen, &brief, dialogue);
}

static void write_finding(Pen *pen, const Hunt *hunt, const HuntFinding *finding, guint number)
{
    const GPtrArray *suspects = finding->suspects;
    bool in_brief = finding->standing == STANDING_FAILS_EVERY_CASE;
    if (hunt->has_class) {
        pen_line(pen, 0, INK_STRONG, "Finding %u: %u student%s, %zu with full marks", number,
                 suspects->len, text_plural(suspects->len), finding->full_marks);
        for (Standing standing = 0; standing < STANDING_NOT_BUILT; standing++)
            write_names(pen, suspects, standing);
    } else {
        pen_line(pen, 0, INK_STRONG, "Finding %u: no case catches %s", number,
                 suspects->len == 1 ? "this mistake" : "these mistakes");
        write_mutations(pen, suspects);
    }
    write_input_line(pen, "Input", finding->input);
    const Failure *failure = finding->shown.failure;
    if (!in_brief && failure->difference && failure->difference->rows->len > 0)
        write_difference(pen, finding);
    else
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "%s",
                 failure->diagnosis ?: verdict_words(finding->shown.verdict));
    if (!in_brief && !failure->difference && finding->shown.verdict == VERDICT_WRONG_OUTPUT &&
        !*finding->input->fields[FIELD_CALL])
        write_start_of(pen, "Printed", finding->shown.actual);
    for (guint i = 0; !in_brief && i < finding->merged->len; i++)
        write_input_line(pen, "Also", ((const HuntFinding *)finding->merged->pdata[i])->input);
    if (finding->input->stretch)
        pen_line(pen, DRAW_INDENT, INK_WARNING,
                 "No case has %s, so this is not added. If your assignment allows it, add the case "
                 "yourself.",
                 STRETCH_WORDS[finding->input->stretch]);
    if (finding->is_disputed)
        pen_line(pen, DRAW_INDENT, INK_WARNING,
                 "Disputed: most students with full marks differ from the reference here, so "
                 "this is not added. Is the input within the assignment, and the reference right?");
    pen_end_line(pen);
}

// Not wrapped, so that it can be pasted.
static void write_key(Pen *pen, const char *key, const char *value, size_t *count)
{
    if (!value || !*value)
        return;
    g_autoptr(GString) yaml = g_string_new(NULL);
    yaml_text_append(yaml, slice_of_string(value));
    g_autofree char *line = text_label(yaml->str);
    g_string_append_printf(pen->out, "      %s %s: %s\n", (*count)++ ? " " : "-", key, line);
}

static void write_inferred(Pen *pen, const GPtrArray *forms)
{
    pen_line(pen, 0, INK_PLAIN, "Inputs had this shape. To correct it, paste it into the suite:");
    pen_line(pen, DRAW_INDENT, INK_PLAIN, "explore:");
    pen_line(pen, DRAW_INDENT + 2, INK_PLAIN, "inputs:");
    FOR_EACH (const Shape *, form, forms) {
        size_t count = 0;
        write_key(pen, "program", form->program, &count);
        for (FormField field = 0; field < FIELD_COUNT; field++)
            write_key(pen, FIELD_KEYS[field], form->notations[field], &count);
    }
    pen_end_line(pen);
}

static void write_questions(Pen *pen, const GPtrArray *questions)
{
    pen_line(pen, 0, INK_STRONG,
             "Your cases have none of the following, so hunt adds none. If your assignment allows "
             "one, add a case with it and hunt again.");
    FOR_EACH (const Question *, question, questions) {
        const Input *input = question->inputs->pdata[0];
        g_autofree char *answer = text_label(question->answer);
        pen_hang(pen, DRAW_INDENT);
        pen_print(pen, INK_PLAIN, "May there be %s? For ", STRETCH_WORDS[input->stretch]);
        write_input(pen, input);
        pen_print(pen, INK_PLAIN,
                  *answer ? " the reference gives `%s`." : " the reference prints nothing.%s",
                  answer);
        pen_end_line(pen);
    }
    pen_end_line(pen);
}

static void write_line_numbers(Pen *pen, const GPtrArray *suspects)
{
    const Mutation *last = NULL;
    for (guint i = 0; i < suspects->len; i++) {
        const Mutation *mutation = ((const Suspect *)suspects->pdata[i])->mutation;
        g_autofree char *file = text_label(mutation->file->name);
        if (!last || last->file != mutation->file) {
            if (last)
                pen_end_line(pen);
            pen_hang(pen, DRAW_INDENT);
            pen_print(pen, INK_PLAIN, "%s: %zu", file, mutation_line(mutation));
        } else if (mutation_line(last) != mutation_line(mutation)) {
            pen_print(pen, INK_PLAIN, ", %zu", mutation_line(mutation));
        }
        last = mutation;
    }
    pen_end_line(pen);
}

// Where no input could be tried, these are all that there is to show, and so are shown in full.
static void write_unexposed(Pen *pen, const Hunt *hunt)
{
    if (hunt->has_inputs) {
        pen_line(pen, 0, INK_PLAIN,
                 "On these lines, a change made no difference to any input tried:");
        write_line_numbers(pen, hunt->unexposed);
    } else {
        pen_line(pen, 0, INK_STRONG, "No case catches these changes, which may be harmless:");
        write_mutations(pen, hunt->unexposed);
    }
    pen_end_line(pen);
}

static void write_mutant_totals(Pen *pen, const Hunt *hunt)
{
    size_t made = hunt->caught + hunt->suspects->len, same = hunt->unexposed->len;
    size_t found = hunt->suspects->len - same;
    Ink ink = found ? INK_STRONG : INK_GOOD;
    if (made == 0)
        return;
    pen_print(pen, ink, "The suite catches %zu of %zu planted mistake%s", hunt->caught, made,
              text_plural(made));
    if (hunt->has_inputs)
        pen_print(pen, ink, ". It misses %zu, and %zu made no difference", found, same);
    pen_print(pen, INK_PLAIN, " (seed %u).", hunt->options.seed);
    pen_end_line(pen);
}

static void write_class_totals(Pen *pen, const Hunt *hunt)
{
    size_t full_marks = 0;
    FOR_EACH (const Suspect *, suspect, hunt->suspects) {
        full_marks += suspect->is_found && suspect->standing == STANDING_FULL_MARKS;
    }
    guint count = hunt->findings->len, searched = hunt->suspects->len;
    pen_print(pen, count ? INK_STRONG : INK_GOOD, "%u finding%s in %u submission%s (seed %u).",
              count, text_plural(count), searched, text_plural(searched), hunt->options.seed);
    if (full_marks > 0)
        pen_print(pen, INK_WARNING, " %zu of the students named %s full marks.", full_marks,
                  full_marks == 1 ? "has" : "have");
    pen_end_line(pen);
}

void hunt_text(GString *out, const Hunt *hunt, const ReportOptions *options)
{
    Pen pen = pen_new(out, options);
    for (guint i = 0; i < hunt->findings->len; i++)
        write_finding(&pen, hunt, hunt->findings->pdata[i], i + 1);
    if (!hunt->has_class && hunt->unexposed->len > 0)
        write_unexposed(&pen, hunt);
    if (hunt->inferred->len > 0)
        write_inferred(&pen, hunt->inferred);
    if (hunt->questions->len > 0)
        write_questions(&pen, hunt->questions);
    for (guint i = 0; i < hunt->notes->len; i++)
        pen_line(&pen, 0, INK_FAINT, "%s", (const char *)hunt->notes->pdata[i]);
    if (hunt->cut_short)
        pen_line(&pen, 0, INK_WARNING,
                 "The search was cut short by --time %g, so another run may find other mistakes.",
                 (double)hunt->options.time_ms / 1000);
    if (!hunt->has_class)
        write_mutant_totals(&pen, hunt);
    else
        write_class_totals(&pen, hunt);
}

void hunt_offer_text(GString *out, const Hunt *hunt, const ReportOptions *options)
{
    Pen pen = pen_new(out, options);
    guint count = hunt->proposals->len;
    if (count > 0)
        pen_line(&pen, 0, INK_PLAIN, "--add would add %u hidden case%s, to %s%s%s.", count,
                 text_plural(count), hunt->findings->len ? "catch the findings" : "",
                 hunt->findings->len && !hunt->has_class ? " and " : "",
                 !hunt->has_class ? "cover what the reference does" : "");
}
