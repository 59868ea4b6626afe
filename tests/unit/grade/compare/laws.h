// What holds for any two texts under any rules. The property tests and the fuzzer both check it.
#pragma once

#include "base/text.h"
#include "grade/compare/diff.h"
#include "grade/explain/difference/describe.h"

#include "samples.h"

#include <string.h>

// One rule for each bit of `choice`, but for those that a suite may not combine.
static inline CompareRules rules_from_bits(unsigned choice)
{
    static Pattern *start;
    static GPtrArray *ignored, *replaced;
    if (!start) {
        start = regex("^b");
        ignored = list_of(regex("^#"));
        replaced = replacing("(a+)x", "$1");
    }
    CompareRules rules = {
        .whitespace = choice & 3,
        .skip_until = choice & 4 ? start : NULL,
        .ignore_lines = choice & 8 ? ignored : NULL,
        .replace = choice & 16 ? replaced : NULL,
        .ignore_blank_lines = choice & 32,
        .ignore_letter_case = choice & 64,
        .any_order = choice & 128,
    };
    if (!rules.any_order && rules.whitespace != WHITESPACE_IGNORE) {
        rules.patterns = choice & 256;
        rules.tolerance_kind = (choice >> 9 & 3) % 3;
        rules.tolerance = 0.5;
    }
    return rules;
}

static inline bool looser_whitespace_passes_too(CompareRules rules, Slice expected, Slice actual)
{
    static const Whitespace strictest_first[] = {WHITESPACE_EXACT, WHITESPACE_TRAILING,
                                                 WHITESPACE_COLLAPSE, WHITESPACE_IGNORE};
    bool passed = false;
    for (size_t i = 0; i < (rules.patterns || rules.tolerance_kind ? 3u : 4u); i++) {
        rules.whitespace = strictest_first[i];
        bool passes = compare_matches(&rules, expected, actual);
        g_autoptr(Diff) diff = diff_new(&rules, expected, actual);
        if (diff->gave_up)
            return true;
        if ((passed && !passes) || passes != (diff->hunks->len == 0))
            return false;
        passed = passes;
    }
    return true;
}

static inline void append_lines(GString *text, const DiffSide *side, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        g_string_append_len(text, diff_line(side, i).data, diff_line(side, i).length);
}

// Under `whitespace: exact`, where every byte is in some line.
static inline bool diff_applied_gives_the_other_side(Slice expected, Slice actual)
{
    g_autoptr(Diff) diff = diff_new(EXACT, expected, actual);
    g_autoptr(GString) patched = g_string_new(NULL);
    size_t next = 0;
    for (guint i = 0; i < diff->hunks->len; i++) {
        Hunk hunk = g_array_index(diff->hunks, Hunk, i);
        append_lines(patched, &diff->expected, next, hunk.expected.start);
        append_lines(patched, &diff->actual, hunk.actual.start,
                     hunk.actual.start + hunk.actual.count);
        next = hunk.expected.start + hunk.expected.count;
    }
    append_lines(patched, &diff->expected, next, diff->expected.count);
    return slice_equal((Slice){patched->str, patched->len}, actual);
}

static inline bool is_safe_line(const char *text)
{
    g_autofree char *safe = text_from_bytes(slice_of_string(text), G_MAXSIZE);
    return !text || (strcmp(safe, text) == 0 && !strchr(text, '\n'));
}

static inline bool is_sound_side(RowSide side)
{
    return !side.text || (is_safe_line(side.text) && side.mark_start <= side.mark_end &&
                          side.mark_end <= strlen(side.text) &&
                          g_utf8_validate_len(side.text, side.mark_start, NULL) &&
                          g_utf8_validate_len(side.text, side.mark_end, NULL));
}

static inline bool every_failure_is_described(const CompareRules *rules, Slice expected,
                                              Slice actual)
{
    g_autofree char *diagnosis = NULL;
    g_autoptr(Difference) difference =
        difference_describe(rules, "stdout", expected, actual, &diagnosis);
    if (compare_matches(rules, expected, actual))
        return !difference && !diagnosis;
    bool sound = difference && diagnosis && is_safe_line(diagnosis) && difference->line > 0 &&
                 difference->shown > 0 && difference->shown <= difference->count;
    for (guint i = 0; sound && i < difference->rows->len; i++) {
        const Row *row = difference->rows->pdata[i];
        sound =
            is_sound_side(row->expected) && is_sound_side(row->actual) && is_safe_line(row->note);
    }
    return sound;
}

// The diff is asked too, since the verdict takes a short cut for equal bytes.
static inline bool text_equals_itself(CompareRules rules, Slice text)
{
    rules.patterns = false;
    g_autoptr(Diff) diff = diff_new(&rules, text, text);
    return compare_matches(&rules, text, text) && diff->hunks->len == 0;
}
