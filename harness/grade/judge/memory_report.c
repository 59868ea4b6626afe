#include "grade/judge/memory_report.h"

#include "base/search.h"
#include "grade/build/memory_checks.h"
#include "source/trace.h"

// The first row that the report has counts.
static const struct {
    const char *pattern;
    CauseKind kind;
} kinds[] = {
    {"heap-buffer-overflow", CAUSE_HEAP_OVERFLOW},
    {"(stack|global)-buffer-(over|under)flow|library-check .*size\\(\\)", CAUSE_BAD_INDEX},
    {"library-check .*empty\\(\\)", CAUSE_EMPTY_CONTAINER},
    {"heap-use-after-free", CAUSE_USE_AFTER_FREE},
    {"stack-use-after-(return|scope)", CAUSE_USE_AFTER_SCOPE},
    {"double-free", CAUSE_DOUBLE_FREE},
    {"not malloc\\(\\)-ed", CAUSE_BAD_FREE},
    {"alloc-dealloc-mismatch|new-delete-type-mismatch", CAUSE_MISMATCHED_FREE},
    {"stack-overflow", CAUSE_STACK_OVERFLOW},
    {"points to the zero page", CAUSE_NULL_POINTER},
    {"param-overlap", CAUSE_OVERLAP},
    {"AddressSanitizer: ", CAUSE_BAD_ACCESS},
};

static const TraceSyntax frames = {.frame =
                                       "^\\Q" MEMORY_FRAME_MARK "\\E(?<file>.+):(?<line>\\d+)$"};

static const char *find_report(Slice errors)
{
    static const char *const starts[] = {"==ERROR: AddressSanitizer", "==ERROR: LeakSanitizer",
                                         "Sanitizer has encountered a fatal"};
    const char *found = NULL;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(starts); i++)
        found = memmem(errors.data, errors.length, starts[i], strlen(starts[i]));
    return found;
}

bool memory_report_is_in(const Outcome *outcome)
{
    return find_report(slice_of_bytes(outcome->errors)) != NULL;
}

Slice memory_report_cut_from(Slice errors)
{
    const char *report = find_report(errors);
    if (!report)
        return errors;
    g_autofree char *before = g_strndup(errors.data, (size_t)(report - errors.data));
    int length = 0;
    g_free(search_first("(?:\\s|AddressSanitizer:DEADLYSIGNAL|=)*\\d*(?:==\\w+)?\\z", before,
                        &length));
    return (Slice){errors.data, (size_t)length};
}

static char *read_report(const Outcome *outcome)
{
    Slice errors = slice_of_bytes(outcome->errors);
    const char *report = find_report(errors);
    return report ? g_strndup(report, (size_t)(errors.data + errors.length - report))
                  : g_strdup("");
}

bool memory_report_is_leak(const Outcome *outcome)
{
    g_autofree char *report = read_report(outcome);
    return g_str_has_prefix(report, "==ERROR: Leak");
}

// The stack that follows `heading` ends with a blank line.
static char *site_after(const char *report, const char *heading, const FileSet *own_files)
{
    const char *start = strstr(report, heading), *end = start ? strstr(start, "\n\n") : NULL;
    g_autofree char *stack = end ? g_strndup(start, (size_t)(end - start)) : g_strdup(start);
    return stack ? trace_find_place(frames, stack, own_files) : NULL;
}

char *memory_report_site(const Outcome *outcome, const FileSet *own_files)
{
    g_autofree char *report = read_report(outcome);
    return site_after(report, "", own_files);
}

Cause memory_report_cause(const Outcome *outcome, const FileSet *own_files)
{
    g_autofree char *report = read_report(outcome);
    if (slice_contains(slice_of_bytes(outcome->errors), MEMORY_BYPASSED))
        return (Cause){.kind = CAUSE_MEMORY_CHECK_BYPASSED};
    if (memory_report_is_leak(outcome))
        return (Cause){CAUSE_LEAK,
                       .remark = search_first("SUMMARY: \\w+: (\\d+) byte", report, NULL),
                       .place = trace_find_place(frames, report, own_files)};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (search_has(kinds[i].pattern, report))
            return (Cause){kinds[i].kind, .place = site_after(report, "", own_files),
                           .origin = site_after(report, "freed by thread", own_files)};
    return (Cause){.kind = CAUSE_MEMORY_REPORT_LOST};
}
