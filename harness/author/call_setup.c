#include "author/call_setup.h"

#include "grade/submission/submission.h"
#include "source/language.h"

#define CONTAINERS                                                                                 \
    "array deque list map optional queue set stack tuple unordered_map unordered_set vector"

static const struct {
    const char *header, *names;
} libraries[] = {
    {"float.h", "DBL_MAX DBL_MIN DBL_EPSILON"},
    {"limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN"},
    {"math.h", "fabs sqrt pow"},
    {"stdbool.h", "bool true false"},
    {"stddef.h", "NULL size_t"},
    {"stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"},
    {"stdio.h", "printf sprintf snprintf puts"},
    {"stdlib.h", "malloc calloc free"},
    {"string.h", "memcmp memcpy memset strcat strcmp strcpy strdup strlen strncmp"},
};

static void add_line(GString *setup, const char *before, const char *name, const char *after)
{
    g_autofree char *line = g_strconcat(before, name, after, "\n", NULL);
    if (!strstr(setup->str, line))
        g_string_append(setup, line);
}

// What the reference defines is the student's to write, even if the library has it too.
static bool defines_any(const GPtrArray *sources, const char *names)
{
    FOR_EACH (const Source *, source, sources) {
        const Definition *own;
        for (int i = 0; (own = source_definition(source, i)); i++)
            if (code_is(source->code, own->name, names))
                return true;
    }
    return false;
}

static void add_needs_of(GString *setup, const Code *call, int at, const GPtrArray *sources,
                         bool is_cxx)
{
    g_autofree char *name = slice_to_string(code_at(call, at).text);
    if (is_cxx && code_is(call, at, "bool true false"))
        return;
    if (is_cxx &&
        (code_is(call, at, "string") ||
         (code_is(call, at, CONTAINERS) && code_is(call, at + 1, "<"))) &&
        !defines_any(sources, name)) {
        add_line(setup, "#include <", name, ">");
        if (!code_is(call, at - 1, "::"))
            add_line(setup, "using std::", name, ";");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        if (code_is(call, at, libraries[i].names) && !defines_any(sources, libraries[i].names))
            add_line(setup, "#include <", libraries[i].header, ">");
}

char *call_setup_for(const Suite *suite, const char *call)
{
    g_autoptr(Submission) reference =
        suite->reference && !*suite->defaults->call.setup
            ? submission_load((char *[]){(char *)suite->reference, NULL}, NULL, NULL)
            : NULL;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    bool is_cxx = false;
    for (size_t i = 0; reference && i < fileset_count(reference->files); i++) {
        const File *file = fileset_at(reference->files, i);
        const Language *language = language_of_code(file->name);
        if (language && language->is_native)
            g_ptr_array_add(sources, source_read(file, NULL));
        is_cxx |= language_of_file(file->name) == &LANGUAGE_CXX;
    }
    g_autoptr(Code) code = code_read(slice_of_string(call), &LANGUAGE_CXX.tokens);
    GString *setup = g_string_new(NULL);
    for (int at = 0; sources->len > 0 && at < code->count; at++)
        add_needs_of(setup, code, at, sources, is_cxx);
    return g_string_free(setup, setup->len == 0);
}
