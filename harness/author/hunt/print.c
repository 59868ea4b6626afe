#include "author/hunt/print.h"

#include "author/hunt/shape.h"
#include "base/text.h"
#include "report/draw.h"

#define MAX_URGENT_NAMES 20
#define MAX_NAMES 4
#define MAX_STEPS_SHOWN 20
#define MAX_STEP_BYTES 200
#define MAX_VARIANTS 3
#define MAX_PRINTED_LINES 4

// Each step in the marks of typed input. Of a long script, the middle is left out.
static void write_steps(Pen *pen, const Steps *steps, const Script *script)
{
    size_t count = script->len + (steps->end != NULL);
    if (count == 0)
        pen_print(pen, INK_PLAIN, "(none)");
    for (size_t i = 0; i < count; i++) {
        if (i == MAX_STEPS_SHOWN / 2 && count > MAX_STEPS_SHOWN + 1) {
            pen_print(pen, INK_FAINT, " … %zu more …", count - MAX_STEPS_SHOWN);
            i = count - MAX_STEPS_SHOWN / 2;
        }
        const char *step = i < script->len ? steps->texts->pdata[script_at(script, i)] : steps->end;
        g_autofree char *text = text_from_bytes(slice_trim(slice_of_string(step)), MAX_STEP_BYTES);
        g_autoptr(GString) line = g_string_new(text);
        g_string_replace(line, "\n", "› ‹", 0);
        pen_print(pen, INK_TYPED, "%s‹%s›", i ? " " : "", line->str);
    }
}

static void write_input(Pen *pen, const char *label, const Steps *steps, const Script *script)
{
    pen_hang(pen, DRAW_INDENT);
    pen_print(pen, INK_STRONG, "%s ", label);
    write_steps(pen, steps, script);
}

static void write_names(Pen *pen, const GPtrArray *all, Standing standing)
{
    static const char *const labels[] = {[STANDING_FULL_MARKS] = "Full marks:",
                                         [STANDING_LOSES_POINTS] = "Losing points already:",
                                         [STANDING_FAILS_EVERY_CASE] = "Failing every case:"};
    g_autoptr(GPtrArray) subjects = subjects_with(all, standing);
    if (subjects->len == 0)
        return;
    bool is_urgent = standing == STANDING_FULL_MARKS;
    Ink ink = is_urgent ? INK_WARNING : INK_PLAIN;
    guint most = is_urgent ? MAX_URGENT_NAMES : MAX_NAMES;
    guint shown = subjects->len > most + 1 ? most : subjects->len;
    pen_hang(pen, DRAW_INDENT);
    pen_print(pen, ink, "%s", labels[standing]);
    for (guint i = 0; i < shown; i++)
        pen_print(pen, ink, "%s %s", i ? "," : "",
                  ((const Subject *)subjects->pdata[i])->student->id);
    if (shown < subjects->len)
        pen_print(pen, ink, " and %u more", subjects->len - shown);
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
static void write_mutations(Pen *pen, const GPtrArray *subjects)
{
    static const char *const verbs[] = {[MUTATION_CHANGED] = "becomes",
                                        [MUTATION_DROPPED] = "becomes",
                                        [MUTATION_SWAPPED] = "comes after"};
    g_autofree char *last = NULL;
    for (guint i = 0; i < subjects->len; i++) {
        const Mutation *mutation = ((const Subject *)subjects->pdata[i])->mutation;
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

static void write_example(Pen *pen, const Hunt *hunt, const Example *example, bool in_brief)
{
    write_input(pen, "Input", hunt->steps, example->script);
    pen_end_line(pen);
    const Difference *difference = example->difference;
    if (in_brief || !difference || difference->rows->len == 0)
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "%s", example->diagnosis);
    else if (!g_str_equal(difference->source, "stdout"))
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "In %s:", difference->source);
    if (!in_brief && difference)
        draw_difference(pen, difference, example->dialogue);
    else if (!in_brief && example->is_rejected)
        write_start_of(pen, "Printed", example->actual);
}

static void write_variants(Pen *pen, const Hunt *hunt, const Deviation *deviation)
{
    const GPtrArray *examples = deviation->examples;
    for (guint i = 1; i < MIN(examples->len, MAX_VARIANTS + 1); i++) {
        const Example *example = examples->pdata[i];
        write_input(pen, "Also", hunt->steps, example->script);
        if (example->signature != ((const Example *)examples->pdata[0])->signature &&
            example->difference) {
            g_autofree char *actual = g_strstrip(g_strdup(example->actual));
            pen_print(pen, INK_PLAIN, " prints \"%s\"", actual);
        }
        if (example->subjects->len < deviation->subjects->len) {
            pen_print(pen, INK_PLAIN, " (%s",
                      ((const Subject *)example->subjects->pdata[0])->student->id);
            if (example->subjects->len > 1)
                pen_print(pen, INK_PLAIN, " and %u more", example->subjects->len - 1);
            pen_print(pen, INK_PLAIN, ")");
        }
        pen_end_line(pen);
    }
    if (examples->len > MAX_VARIANTS + 1)
        pen_line(pen, DRAW_INDENT, INK_FAINT, "… and %u more", examples->len - MAX_VARIANTS - 1);
}

static void write_finding(Pen *pen, const Hunt *hunt, const Deviation *deviation, guint number)
{
    const GPtrArray *subjects = deviation->subjects;
    const char *plural = text_plural(subjects->len);
    bool in_brief = deviation->standing == STANDING_FAILS_EVERY_CASE;
    if (hunt->mutants) {
        pen_line(pen, 0, INK_STRONG, "Finding %u: no case catches %s", number,
                 subjects->len == 1 ? "this mistake" : "these mistakes");
        write_mutations(pen, subjects);
    } else {
        pen_line(pen, 0, INK_STRONG, "Finding %u: %u student%s, %zu with full marks", number,
                 subjects->len, plural, deviation->full_marks);
        for (Standing standing = 0; standing <= STANDING_FAILS_EVERY_CASE; standing++)
            write_names(pen, subjects, standing);
    }
    write_example(pen, hunt, deviation->examples->pdata[0], in_brief);
    if (!in_brief)
        write_variants(pen, hunt, deviation);
    pen_end_line(pen);
}

static void write_line_numbers(Pen *pen, const GPtrArray *subjects)
{
    const Mutation *last = NULL;
    for (guint i = 0; i < subjects->len; i++) {
        const Mutation *mutation = ((const Subject *)subjects->pdata[i])->mutation;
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
static void write_unexposed(Pen *pen, const Hunt *hunt, const GPtrArray *unexposed)
{
    if (hunt->steps) {
        pen_line(pen, 0, INK_PLAIN,
                 "On these lines, a change made no difference to any input tried:");
        write_line_numbers(pen, unexposed);
    } else {
        pen_line(pen, 0, INK_STRONG, "No case catches these changes, which may be harmless:");
        write_mutations(pen, unexposed);
    }
    pen_end_line(pen);
}

static void write_mutant_totals(Pen *pen, const Hunt *hunt, size_t same)
{
    const Mutants *mutants = hunt->mutants;
    size_t found = hunt->subjects->len - same;
    if (mutants->made == 0)
        return;
    pen_print(pen, found ? INK_STRONG : INK_GOOD, "The suite catches %zu of %zu planted mistake%s",
              mutants->caught, mutants->made, text_plural(mutants->made));
    if (hunt->steps)
        pen_print(pen, found ? INK_STRONG : INK_GOOD, ". It misses %zu, and %zu made no difference",
                  found, same);
    pen_print(pen, INK_PLAIN, " (seed %u).", hunt->options.seed);
    pen_end_line(pen);
}

static void write_class_totals(Pen *pen, const Hunt *hunt, const GPtrArray *unexposed)
{
    size_t full_marks = 0;
    for (guint i = 0; i < hunt->subjects->len; i++)
        full_marks +=
            ((const Subject *)hunt->subjects->pdata[i])->standing == STANDING_FULL_MARKS &&
            !g_ptr_array_find((GPtrArray *)unexposed, hunt->subjects->pdata[i], NULL);
    guint count = hunt->deviations->len, searched = hunt->subjects->len;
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
    for (guint i = 0; i < hunt->deviations->len; i++)
        write_finding(&pen, hunt, hunt->deviations->pdata[i], i + 1);
    g_autoptr(GPtrArray) unexposed = hunt_unexposed(hunt);
    if (hunt->mutants && unexposed->len > 0)
        write_unexposed(&pen, hunt, unexposed);
    for (guint i = 0; i < hunt->notes->len; i++)
        pen_line(&pen, 0, INK_FAINT, "%s", (const char *)hunt->notes->pdata[i]);
    if (hunt->cut_short)
        pen_line(&pen, 0, INK_WARNING,
                 "The search was cut short by --time %g, so another run may find other mistakes.",
                 (double)hunt->options.time_ms / 1000);
    if (hunt->mutants)
        write_mutant_totals(&pen, hunt, unexposed->len);
    else
        write_class_totals(&pen, hunt, unexposed);
}

void hunt_offer_text(GString *out, const Hunt *hunt, const ReportOptions *options)
{
    Pen pen = pen_new(out, options);
    guint count = hunt->proposals->len;
    if (count > 0)
        pen_line(&pen, 0, INK_PLAIN, "--add would add %u hidden case%s, to %s%s%s.", count,
                 text_plural(count), hunt->deviations->len ? "catch every finding" : "",
                 hunt->deviations->len && hunt->mutants ? " and " : "",
                 hunt->mutants ? "cover what the reference does" : "");
}
