#include "report/feedback.h"

#include "base/text.h"
#include "report/draw.h"

bool verdict_has_score(Verdict verdict)
{
    return verdict != VERDICT_NOT_RUN && verdict != VERDICT_ERROR;
}

Verdict build_verdict(const Result *result)
{
    const CaseResult *first = result->cases->len ? result->cases->pdata[0] : NULL;
    return first ? first->verdict : VERDICT_BUILD_FAILED;
}

const char *feedback_headline(const CaseResult *graded)
{
    const char *diagnosis = graded->failure ? graded->failure->diagnosis : NULL;
    return diagnosis ?: verdict_words(graded->verdict);
}

static void write_labelled(Pen *pen, const char *label, const char *text)
{
    g_autofree char *trimmed = g_strdup(text);
    if (text)
        pen_item(pen, DRAW_INDENT, INK_STRONG, label, g_strchomp(trimmed));
}

static const char *what_is_wrong(const Difference *difference)
{
    if (!difference->expected)
        return "should not be there";
    return difference->actual ? "should be different" : "is missing";
}

// Whether the program read all its input before it printed anything. Where that was typed then says
// nothing that the input itself does not.
static bool was_read_at_once(const Failure *failure)
{
    const GPtrArray *dialogue = failure->dialogue;
    const DialoguePiece *first = dialogue && dialogue->len > 0 ? dialogue->pdata[0] : NULL;
    return first && first->typed && first->line == 1 &&
           strlen(first->text) == slice_trim(slice_of_string(failure->input)).length;
}

static const char *word_typed_before(const Failure *failure)
{
    return failure->difference && !was_read_at_once(failure) ? failure->difference->after_input
                                                             : NULL;
}

// `clause` starts with a capital, which it loses after "After you typed `ida`, ".
static void write_after_typing(Pen *pen, Ink ink, const char *typed, const char *clause)
{
    pen_hang(pen, DRAW_INDENT);
    if (typed) {
        pen_print(pen, ink, "After you typed ");
        pen_print(pen, INK_TYPED, "`%s`", typed);
        pen_print(pen, ink, ", %c%s", g_ascii_tolower(*clause), clause + 1);
    } else {
        pen_print(pen, ink, "%s", clause);
    }
    pen_end_line(pen);
}

// The diagnosis, and where the cause lies elsewhere, a sentence on the first wrong line too.
static void write_cause(Pen *pen, const Failure *failure)
{
    const Difference *difference = failure->difference;
    const char *typed = word_typed_before(failure);
    bool is_about_line = failure->diagnosis && cause_is_difference(&failure->cause);
    if (failure->diagnosis)
        write_after_typing(pen, INK_WARNING, is_about_line ? typed : NULL, failure->diagnosis);
    if (is_about_line || !difference || difference->rows->len == 0)
        return;
    bool is_stdout = g_str_equal(difference->source, "stdout");
    g_autofree char *clause =
        g_strdup_printf("Line %zu%s%s %s:", difference->line, is_stdout ? "" : " of ",
                        is_stdout ? "" : difference->source, what_is_wrong(difference));
    write_after_typing(pen, INK_PLAIN, typed, clause);
}

static void write_transcript(Pen *pen, const Failure *failure)
{
    const Difference *difference = failure->difference;
    bool has_rows = difference && difference->rows->len > 0;
    const char *typed = word_typed_before(failure);
    bool adds_nothing = was_read_at_once(failure) && (has_rows || failure->dialogue->len == 1);
    const GPtrArray *dialogue = adds_nothing ? NULL : failure->dialogue;
    if (!has_rows && typed)
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "That happened after you typed `%s`:", typed);
    else if (!has_rows && dialogue && dialogue->len > 0)
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "The run went like this:");
    draw_difference(pen, has_rows ? difference : NULL, dialogue);
}

void feedback_failure(Pen *pen, const Failure *failure)
{
    draw_quotation(pen, "Command", failure->command);
    draw_quotation(pen, "Arguments", failure->args);
    if (g_strcmp0(failure->call, failure->cause.subject) != 0)
        draw_quotation(pen, "Call", failure->call);
    draw_quotation(pen, "Input", failure->input);
    draw_quotation(pen, "Input of the interactor, for staff", failure->interactor_input);
    write_cause(pen, failure);
    write_transcript(pen, failure);
    draw_quotation(pen, failure->details_title, failure->details);
    draw_quotation(pen, "Error output (stderr)", failure->stderr_text);
    draw_quotation(pen, "For staff", failure->staff_note);
    FOR_EACH (const char *, clue, failure->clues)
        write_labelled(pen, "Also:", clue);
    write_labelled(pen, "Hint:", failure->hint);
    if (failure->reproduce) {
        // A command that is broken over lines cannot be pasted.
        Pen unwrapped = *pen;
        unwrapped.columns = 0;
        write_labelled(&unwrapped, "Try it:", failure->reproduce);
    }
}

static void write_build_message(Pen *pen, const Result *result)
{
    if (!result->build_message)
        return;
    bool is_missing = build_verdict(result) == VERDICT_NO_SUBMISSION;
    pen_line(pen, 0, INK_BAD,
             is_missing ? "✗ There is nothing to grade" : "✗ The program could not be built");
    g_autofree char *diagnosis = cause_describe(&result->build_cause, CAUSE_IN_ONE_PROGRAM);
    if (diagnosis)
        pen_line(pen, DRAW_INDENT, INK_WARNING, "%s", diagnosis);
    draw_quotation(pen, "", result->build_message);
    pen_end_line(pen);
}

static void write_finding(Pen *pen, const Result *result, const Finding *finding)
{
    bool is_settled = finding_is_settled(result, finding);
    Ink ink = is_settled ? INK_PLAIN : finding->review ? INK_WARNING : INK_BAD;
    pen_print(pen, ink, is_settled ? "•" : finding->review ? "?" : "✗");
    pen_indent(pen, DRAW_INDENT);
    pen_print(pen, INK_STRONG, "%s", finding->rule);
    if (finding->file)
        pen_print(pen, INK_PLAIN, " at %s:%zu", finding->file, finding->line);
    if (is_settled)
        pen_print(pen, ink, ": settled by staff");
    else if (finding->penalty)
        pen_print(pen, ink, ": -%s point%s", points_format(finding->penalty).text,
                  finding->penalty == POINTS_ONE ? "" : "s");
    else if (finding->review)
        pen_print(pen, ink, ": for staff review; it costs nothing now");
    else
        pen_print(pen, ink, ": no further points taken");
    pen_end_line(pen);
    g_autofree char *number = g_strdup_printf("%zu", finding->line);
    draw_quotation(pen, number, finding->code);
    if (finding->message)
        pen_line(pen, DRAW_INDENT, INK_PLAIN, "%s", finding->message);
}

void feedback_remarks(Pen *pen, const Result *result)
{
    write_build_message(pen, result);
    FOR_EACH (const Finding *, finding, result->findings)
        write_finding(pen, result, finding);
    FOR_EACH (const char *, warning, result->warnings)
        pen_item(pen, 0, INK_WARNING, "Warning:", warning);
    // A submission of one file is named in the title already.
    bool names_program = result->program && !result->build_message &&
                         (result->student || g_strcmp0(result->program, result->submission) != 0);
    if (names_program)
        pen_item(pen, 0, INK_FAINT, "Ran:", result->program);
    FOR_EACH (const char *, note, result->notes)
        pen_item(pen, 0, INK_WARNING, "Note:", note);
    if (result->findings->len + result->warnings->len + names_program + result->notes->len > 0)
        pen_end_line(pen);
}

static void write_ledger_line(Pen *pen, const Result *result, const LedgerLine *line, int width)
{
    bool has_plus = line->points > 0 && line->kind != LEDGER_CASES;
    g_autofree char *points =
        g_strconcat(has_plus ? "+" : "", points_format(line->points).text, NULL);
    g_autofree char *title = ledger_line_title(result, line);
    pen_indent(pen, DRAW_INDENT);
    pen_print(pen, line->points < 0 ? INK_BAD : INK_PLAIN, "%*s", width, points);
    pen_indent(pen, pen->column + 2);
    pen_print(pen, INK_PLAIN, "%s", title);
    // An automatic penalty's note stands with its finding.
    if (line->note && *line->note && (line->mark || line->kind == LEDGER_ADJUSTMENT))
        pen_print(pen, INK_PLAIN, ": %s", line->note);
    pen_end_line(pen);
}

static void write_ledger(Pen *pen, const Result *result)
{
    g_auto(Ledger) ledger = ledger_of(result);
    if (ledger.count == 1)
        return;
    size_t width = 0;
    for (size_t i = 0; i < ledger.count; i++)
        width = MAX(width, strlen(points_format(ABS(ledger.lines[i].points)).text) + 1);
    pen_line(pen, 0, INK_STRONG, "How the score adds up");
    for (size_t i = 0; i < ledger.count; i++)
        write_ledger_line(pen, result, &ledger.lines[i], (int)width);
}

static void write_staff_points(Pen *pen, const Result *result)
{
    if (result->staff_items)
        pen_line(pen, 0, INK_PLAIN, "Staff award up to %s more point%s, for %s.",
                 points_format(result->staff_points).text,
                 result->staff_points == POINTS_ONE ? "" : "s", result->staff_items);
}

void feedback_beyond_cases(Pen *pen, const Result *result)
{
    g_auto(Ledger) ledger = ledger_of(result);
    for (size_t i = 0; i < ledger.count; i++)
        if (ledger.lines[i].kind == LEDGER_LATE)
            write_ledger_line(pen, result, &ledger.lines[i], 0);
    write_staff_points(pen, result);
}

void feedback_total(Pen *pen, const Result *result)
{
    if (result->error) {
        pen_item(pen, 0, INK_BAD, "No score:", result->error);
        pen_line(pen, 0, INK_PLAIN, "The fault is not in the submission.");
        return;
    }

    size_t withheld = 0;
    Points withheld_points = 0;
    bool all_hidden = true;
    FOR_EACH (const CaseResult *, graded, result->cases) {
        if (graded->verdict == VERDICT_NOT_RUN) {
            withheld++;
            all_hidden &= graded->hidden;
            withheld_points += graded->max_score;
        }
    }
    write_ledger(pen, result);
    write_staff_points(pen, result);
    pen_print(pen, INK_STRONG, "Score: ");
    pen_print(pen, result_is_perfect(result) ? INK_GOOD : INK_STRONG, "%s/%s",
              points_format(result_score(result)).text,
              points_format(result_max_score(result)).text);
    if (withheld)
        pen_print(pen, INK_PLAIN, " on the %s; %zu %scase%s worth %s point%s %s not run",
                  all_hidden ? "public cases" : "cases in this kit", withheld,
                  all_hidden ? "hidden " : "", text_plural(withheld),
                  points_format(withheld_points).text, withheld_points == POINTS_ONE ? "" : "s",
                  withheld == 1 ? "was" : "were");
    if (result_is_unmarked(result))
        pen_print(pen, INK_PLAIN, " so far");
    pen_end_line(pen);
}
