#include "apps/page/core/caveats.h"

#include "base/search.h"
#include "source/language.h"

#define HUGE_NUMBER "(?<![.\\d])\\d{10}"

enum {
    KIND_LONG,
    KIND_ORDER,
};

// A narrower `long` shows as a wrong number, a bad index, or a loop that does not end.
static bool may_be_overflow(const CaseResult *failed)
{
    const Difference *difference = failed->failure->difference;
    return failed->verdict != VERDICT_WRONG_OUTPUT || !difference ||
           strpbrk(difference->expected ?: "", "0123456789");
}

static bool shows_huge_number(const CaseResult *failed)
{
    const Difference *difference = failed->failure->difference;
    return difference && (search_has(HUGE_NUMBER, difference->expected ?: "") ||
                          search_has(HUGE_NUMBER, difference->actual ?: ""));
}

static bool is_wrong_output(const CaseResult *failed)
{
    return failed->verdict == VERDICT_WRONG_OUTPUT;
}

static bool has_run(const CaseResult *failed)
{
    return failed->verdict != VERDICT_BLOCKED && failed->verdict != VERDICT_BUILD_FAILED;
}

static bool has_long(const Source *source)
{
    for (const Code *code = source->code; code; code = code->directive_code)
        for (int at = 0; at < code->count; at++) {
            g_autofree char *text = slice_to_string(code_quoted(code, at));
            if (code_is(code, at, "stol stoul atol strtol strtoul") ||
                (strchr(text, '%') && search_has("%\\d*l[diux]", text)) ||
                (code_is(code, at, "long") && !code_is(code, at - 1, "long") &&
                 !code_is(code, at + 1, "long double")))
                return true;
        }
    return false;
}

static bool has_sizes(const Source *source)
{
    return code_has(source->code, TOKEN_RUN("size_t size length sizeof strlen npos"));
}

static bool has_maxsize(const Source *source)
{
    return code_has(source->code, TOKEN_RUN("maxsize"));
}

// As in subtract(pop(), pop()).
static bool repeats_call_as_argument(const Source *source)
{
    const Code *code = source->code;
    for (int at = 0; (at = code_find(code, at, TOKEN_RUN("(", ")", ","))) >= 0; at++) {
        int first = at - 1, parent = code_at(code, at).parent;
        while (first > parent && !code_is(code, first - 1, ", ("))
            first--;
        int next = at + 3, last = next + at + 1 - first;
        if (code_is(code, parent, "(") && first > parent && code_is(code, last + 1, ", )") &&
            slice_equal(code_between(code, first, at + 1), code_between(code, next, last)))
            return true;
    }
    return false;
}

static bool hashes_strings(const Source *source)
{
    const char *containers = "unordered_map unordered_set unordered_multimap unordered_multiset";
    return code_has(source->code, TOKEN_RUN(containers, "<", "string")) ||
           code_has(source->code, TOKEN_RUN(containers, "<", "std", "::", "string"));
}

static bool has_threads(const Source *source)
{
    return code_has(source->code, TOKEN_RUN("thread jthread async pthread_create thrd_create"));
}

static bool makes_set(const Source *source)
{
    const Code *code = source->code;
    for (int open = 0; (open = code_find(code, open, TOKEN_RUN("{"))) >= 0; open++) {
        int at = open + 1;
        while (at < code->count &&
               !(code_at(code, at).parent == open && code_is(code, at, ": , for")) &&
               at < code_at(code, open).partner)
            at++;
        if (code_is(code, at, ", for"))
            return true;
    }
    return source_find_call(source, 0, "set frozenset") >= 0;
}

#define OTHER_ORDER "gives its items in another order in a browser than on the grader."

static const struct {
    bool is_native;
    bool (*holds)(const Source *source);
    bool (*fits)(const CaseResult *failed);
    const char *words;
} kinds[] = {
    [KIND_LONG] =
        {true, has_long, may_be_overflow,
         "In a browser `long` and `size_t` have 4 bytes, and on the grader 8. If your numbers pass "
         "2 billion, use `long long`, which is the same on both, and print it with `%lld`."},
    [KIND_ORDER] = {true, repeats_call_as_argument, has_run,
                    "Your program makes one call twice among the arguments of another. Each "
                    "compiler may choose which "
                    "comes first, so the grader's verdicts may differ from these. Keep each result "
                    "in a variable."},
    {true, has_sizes, shows_huge_number,
     "In a browser a size has 4 bytes, and on the grader 8. That shows where it meets a negative "
     "or a huge number."},
    {false, has_maxsize, shows_huge_number, "In a browser `sys.maxsize` is only about 2 billion."},
    {true, hashes_strings, is_wrong_output, "An unordered container of strings " OTHER_ORDER},
    {true, has_threads, has_run,
     "A program cannot start threads in this page, though it may on the grader."},
    {false, makes_set, is_wrong_output, "A `set` of strings " OTHER_ORDER},
};

unsigned caveats_of_sources(const FileSet *files)
{
    unsigned caveats = 0;
    FOR_EACH_FILE (file, files) {
        g_autoptr(Source) source = source_read(file, NULL);
        for (size_t kind = 0; source && kind < G_N_ELEMENTS(kinds); kind++)
            if (kinds[kind].is_native == source->language->is_native && kinds[kind].holds(source))
                caveats |= 1U << kind;
    }
    return caveats;
}

const char *caveats_take_doubt(unsigned *caveats, const Suite *suite)
{
    if (*caveats & 1U << KIND_ORDER) {
        *caveats &= ~(1U << KIND_ORDER);
        return kinds[KIND_ORDER].words;
    }
    FOR_EACH (const Case *, test, suite->cases) {
        g_autofree char *input = slice_to_string(slice_of_bytes(test->run.input));
        if (*caveats & 1U << KIND_LONG && search_has(HUGE_NUMBER, input)) {
            *caveats &= ~(1U << KIND_LONG);
            return kinds[KIND_LONG].words;
        }
    }
    return NULL;
}

GPtrArray *caveats_explaining(unsigned caveats, const CaseResult *failed)
{
    GPtrArray *sentences = g_ptr_array_new();
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        if (caveats & 1U << kind && has_run(failed) && kinds[kind].fits(failed))
            g_ptr_array_add(sentences, (char *)kinds[kind].words);
    return sentences;
}
