#include "grade/build/stand_ins.h"

#include "base/search.h"
#include "base/text.h"
#include "source/frameworks/framework.h"

#include <stdlib.h>

static GStrv split_errors(GBytes *errors, const char *pattern)
{
    g_autofree char *text = slice_to_string(slice_of_bytes(errors));
    return g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
}

// As a string literal of C or Java.
static char *literal_of(const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);
    return g_strdup_printf("\"%s\"", escaped);
}

GBytes *stand_ins_for_symbols(GBytes *readable, GBytes *mangled, GPtrArray *names)
{
    // Every second piece is a name, and both lists are in one order.
    const char *pattern = "(?m)undefined reference to `(.+)'$";
    g_auto(GStrv) spoken = split_errors(readable, pattern);
    g_auto(GStrv) symbols = split_errors(mangled, pattern);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *source = g_string_append(g_string_new(FRAMEWORK_TELLING), "#include <unistd.h>\n");
    for (guint i = 1, count = MIN(g_strv_length(spoken), g_strv_length(symbols)); i < count;
         i += 2) {
        if (!search_has("^\\w+$", symbols[i]) || !g_hash_table_add(seen, symbols[i]))
            continue;
        g_autoptr(GString) name = g_string_new(spoken[i]);
        g_string_replace(
            name, "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
            "std::string", 0);
        g_string_replace(name, "[abi:cxx11]", "", 0);
        g_autofree char *literal = literal_of(name->str);
        g_ptr_array_add(names, text_label(name->str));
        g_string_append_printf(
            source,
            "void stand_in_%u(void) __asm__(\"%s\");\n"
            "void stand_in_%u(void) { pegmark_tell(\"undefined\", %s); _exit(1); }\n",
            i, symbols[i], i, literal);
    }
    return g_string_free_to_bytes(source);
}

// The method around the place at `offset`, or NULL.
static const Definition *method_at(const Source *source, size_t offset)
{
    const Definition *method;
    for (int i = 0; (method = source_definition(source, i)); i++)
        if (!method->is_type && code_offset(source->code, method->first) < offset &&
            offset <= code_offset(source->code, method->last))
            return method;
    return NULL;
}

// javac quotes the line, and puts a ^ under the place.
static size_t offset_of_error(const char *code, long line, const char *words)
{
    const char *start = code;
    while (--line > 0 && strchr(start, '\n'))
        start = strchr(start, '\n') + 1;
    g_autofree char *indent = search_first("(?m)^(\\h*)\\^$", words, NULL);
    return (size_t)(start - code) + MIN(indent ? strlen(indent) : 0, strcspn(start, "\n"));
}

static char *failing_statement(const char *words)
{
    g_autofree char *symbol = search_first("(?m)^\\s*symbol:\\s*(?:\\w+ )?(.+)$", words, NULL);
    g_autofree char *first_line = g_strndup(words, strcspn(words, "\n"));
    g_autofree char *message =
        g_strconcat("This test does not compile with your code: ", first_line, NULL);
    g_autofree char *literal = literal_of(symbol ?: message);
    return g_strdup_printf(
        "java.lang.System.setProperty(\"pegmark.%s\", %s); throw new java.lang.AssertionError();",
        symbol ? "undefined" : "failed", literal);
}

GBytes *stand_ins_for_methods(const File *tests, GBytes *errors)
{
    // After what comes before the first error, the pieces are in threes: file, line and words.
    g_auto(GStrv) pieces = split_errors(errors, "(?m)^(.+\\.java):(\\d+): error: ");
    g_autoptr(Source) source = source_read(tests, NULL);
    g_autofree char *original = slice_to_string(source->code->text);
    g_autoptr(GString) mended = g_string_new(NULL);
    size_t copied = 0;
    for (guint i = 1, count = g_strv_length(pieces); i + 2 < count; i += 3) {
        long line = strtol(pieces[i + 1], NULL, 10);
        const Definition *method =
            method_at(source, offset_of_error(original, line, pieces[i + 2]));
        if (!g_str_equal(pieces[i], tests->name) || !method ||
            code_offset(source->code, method->last) >= strlen(original))
            return NULL;
        size_t open = code_offset(source->code, method->first);
        size_t close = code_offset(source->code, method->last);
        if (open < copied)
            continue;
        g_autofree char *statement = failing_statement(pieces[i + 2]);
        g_string_append(g_string_append_len(mended, original + copied, (gssize)(open + 1 - copied)),
                        statement);
        // No line moves.
        for (copied = open; copied < close; copied++)
            g_string_append(mended, original[copied] == '\n' ? "\n" : "");
    }
    return copied > 0 ? bytes_from_string(g_string_append(mended, original + copied)->str) : NULL;
}
