#include "grade/judge/memory_report.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/build/memory_checks.h"

#include <stdlib.h>

// The first row that the report has counts.
static const struct {
    const char *pattern, *words;
} kinds[] = {
    {"heap-buffer-overflow",
     "goes past the end, or before the start, of a block that it allocated"},
    {"(stack|global)-buffer-(over|under)flow", "uses an index that is outside its array"},
    {"heap-use-after-free", "uses memory after it was freed"},
    {"stack-use-after-(return|scope)", "uses a variable after its function or block has ended"},
    {"double-free", "frees the same memory twice"},
    {"not malloc\\(\\)-ed", "frees something that it did not allocate"},
    {"alloc-dealloc-mismatch|new-delete-type-mismatch",
     "frees memory in the wrong way (malloc needs free, new needs delete, new[] needs delete[], "
     "and a base class a virtual destructor)"},
    {"stack-overflow", "runs out of stack, as endless recursion or a huge local array does,"},
    {"points to the zero page", "follows a null pointer"},
    {"param-overlap", "copies between two places that overlap"},
    {"AddressSanitizer: ", "uses memory that is not its own"},
};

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
    return find_report(slice_of_bytes(outcome->errors)) ||
           outcome_exited(outcome, MEMORY_EXIT_CODE);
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

// Whether `path`, as the compiler recorded it, is the submitted file `name`.
static bool is_path_of(const char *path, const char *name)
{
    g_autofree char *tail = g_strconcat("/", name, NULL);
    return g_str_equal(path, name) ||
           (g_str_has_suffix(path, tail) && !g_str_has_prefix(path, "/usr/"));
}

// The innermost frame that is in one of the student's own files.
static char *first_own_frame(Slice report, const FileSet *files)
{
    for (Slice line; slice_next_line(&report, &line);) {
        g_autofree char *frame = g_strndup(line.data, line.length);
        char *colon = strrchr(frame, ':');
        if (!g_str_has_prefix(frame, MEMORY_FRAME_MARK) || !colon)
            continue;
        *colon = '\0';
        long number = strtol(colon + 1, NULL, 10);
        for (size_t i = 0; number > 0 && i < fileset_count(files); i++) {
            const char *name = fileset_at(files, i)->name;
            g_autofree char *label = text_label(name);
            if (is_path_of(frame + strlen(MEMORY_FRAME_MARK), name))
                return g_strdup_printf("%s:%ld", label, number);
        }
    }
    return NULL;
}

static char *read_report(const Outcome *outcome)
{
    Slice errors = slice_of_bytes(outcome->errors);
    const char *report = find_report(errors);
    return report ? g_strndup(report, (size_t)(errors.data + errors.length - report))
                  : g_strdup("");
}

// The stack that follows `heading` ends with a blank line.
static char *site_after(const char *report, const char *heading, const FileSet *own_files)
{
    const char *start = strstr(report, heading), *end = start ? strstr(start, "\n\n") : NULL;
    return start ? first_own_frame((Slice){start, end ? (size_t)(end - start) : strlen(start)},
                                   own_files)
                 : NULL;
}

char *memory_report_site(const Outcome *outcome, const FileSet *own_files)
{
    g_autofree char *report = read_report(outcome);
    return site_after(report, "", own_files);
}

static char *describe_leak(const char *report, const FileSet *own_files)
{
    g_autofree char *site = first_own_frame(slice_of_string(report), own_files);
    g_autofree char *bytes = search_first("SUMMARY: \\w+: (\\d+) byte", report, NULL);
    g_autofree char *amount = bytes ? g_strdup_printf("; %s bytes are lost in all", bytes) : NULL;
    return g_strdup_printf("The program leaks memory: what it allocates%s%s is never freed%s.",
                           site ? " at " : "", site ?: "", amount ?: "");
}

char *memory_report_describe(const Outcome *outcome, const FileSet *own_files)
{
    g_autofree char *report = read_report(outcome);
    if (g_str_has_prefix(report, "==ERROR: Leak"))
        return describe_leak(report, own_files);
    g_autofree char *site = site_after(report, "", own_files);
    g_autofree char *freed = site_after(report, "freed by thread", own_files);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_regex_match_simple(kinds[i].pattern, report, G_REGEX_RAW, 0))
            return g_strdup_printf("The program %s%s%s%s%s.", kinds[i].words, site ? " at " : "",
                                   site ?: "", freed ? "; it was freed at " : "", freed ?: "");
    return g_strdup("The check of the program's memory did not end well, and its report was lost; "
                    "leave stderr open.");
}
