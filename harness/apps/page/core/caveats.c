#include "apps/page/core/caveats.h"

#include "source/language.h"
#include "source/source.h"

// A narrower `long` shows as a wrong number, a bad index, or a loop that does not end.
static bool may_be_overflow(const CaseResult *failed)
{
    const Difference *difference = failed->failure->difference;
    return failed->verdict != VERDICT_WRONG_OUTPUT || !difference ||
           strpbrk(difference->expected ?: "", "0123456789");
}

static bool is_wrong_output(const CaseResult *failed)
{
    return failed->verdict == VERDICT_WRONG_OUTPUT;
}

static bool has_run(const CaseResult *failed)
{
    return failed->verdict != VERDICT_BLOCKED && failed->verdict != VERDICT_BUILD_FAILED;
}

#define OTHER_ORDER "gives its items in another order in a browser than on the grader."

static const struct {
    bool is_native;
    const char *pattern;
    bool (*fits)(const CaseResult *failed);
    const char *words;
} kinds[] = {
    {true, "(?<!long )\\blong\\b(?!\\s+(long|double)\\b)|\\bsize_t\\b|%\\d*l[diux]",
     may_be_overflow,
     "In a browser `long` and `size_t` have 4 bytes, and on the grader 8. If your numbers pass 2 "
     "billion, use `long long`, which is the same on both, and print it with `%lld`."},
    {true, "\\bunordered_\\w+\\s*<\\s*(std::)?string", is_wrong_output,
     "An unordered container of strings " OTHER_ORDER},
    {true, "<(thread|future|pthread\\.h|threads\\.h)>", has_run,
     "A program cannot start threads in this page, though it may on the grader."},
    {false, "\\b(frozen)?set\\(", is_wrong_output, "A `set` of strings " OTHER_ORDER},
};

unsigned caveats_of_sources(const FileSet *files)
{
    unsigned caveats = 0;
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        const Language *language = language_of_file(file->name);
        bool is_native = language ? language->is_native : language_is_header(file->name);
        for (size_t kind = 0; (language || is_native) && kind < G_N_ELEMENTS(kinds); kind++)
            if (kinds[kind].is_native == is_native &&
                source_has(file, is_native ? SOURCE_UNCOMMENTED : SOURCE_ALL, kinds[kind].pattern))
                caveats |= 1U << kind;
    }
    return caveats;
}

GPtrArray *caveats_explaining(unsigned caveats, const CaseResult *failed)
{
    GPtrArray *sentences = g_ptr_array_new();
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        if (caveats & 1U << kind && has_run(failed) && kinds[kind].fits(failed))
            g_ptr_array_add(sentences, (char *)kinds[kind].words);
    return sentences;
}
