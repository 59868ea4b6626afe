#include "source/languages/java_tests.h"

#include "base/lists.h"
#include "base/search.h"

#include <stdlib.h>

// From `package` to its semicolon. Without one, it is empty and at the start.
static Slice package_line(const Source *source)
{
    int first = code_find(source->code, 0, TOKEN_RUN("package"));
    int last = first < 0 ? -1 : code_find(source->code, first, TOKEN_RUN(";"));
    return last < 0 ? (Slice){source->code->text.data, 0} : code_between(source->code, first, last);
}

static bool staff_name_package(const Recipe *recipe, Slice line)
{
    g_autofree char *text = slice_to_string(line);
    g_autofree char *last_part = search_first("(\\w+)\\s*;", text, NULL);
    for (size_t i = 0; last_part && i < fileset_count(recipe->given); i++) {
        const File *file = fileset_at(recipe->given, i);
        if (recipe_is_code(recipe, file->name) &&
            code_has(recipe_read(recipe, file)->code, TOKEN_RUN(last_part, ". ;")))
            return true;
    }
    return false;
}

void java_fit_to_tests(Recipe *recipe, const char *tests)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < recipe->sources->len; i++)
        if (!fileset_get(recipe->given, recipe->sources->pdata[i]))
            g_ptr_array_add(own, (void *)recipe_read_as_built(recipe, recipe->sources->pdata[i]));
    for (guint i = 1; i < own->len; i++)
        if (!slice_equal(package_line(own->pdata[i]), package_line(own->pdata[0])))
            return;
    if (own->len == 0 || staff_name_package(recipe, package_line(own->pdata[0])))
        return;
    Slice wanted = package_line(recipe_read_as_built(recipe, tests));
    for (guint i = 0; i < own->len; i++) {
        const Source *source = own->pdata[i];
        Slice line = package_line(source);
        Slice all = source->code->text;
        gssize offset = line.data - all.data;
        GString *text = g_string_new_len(all.data, (gssize)all.length);
        g_string_erase(text, offset, (gssize)line.length);
        recipe_put_text(recipe, source->file.name,
                        g_string_insert_len(text, offset, wanted.data, (gssize)wanted.length));
    }
}

GString *java_empty_out(const Source *source)
{
    Slice package = package_line(source);
    GString *text = g_string_new_len(package.data, (gssize)package.length);
    g_autoptr(GHashTable) names = string_table_new();
    // A typing error may hide the type that the file is named after.
    g_hash_table_add(names, search_first("(?:^|/)([A-Za-z_]\\w*)\\.java$", source->file.name, NULL)
                                ?: g_strdup("PegmarkEmpty"));
    const Definition *type;
    for (int i = 0; (type = source_definition(source, i)); i++)
        if (type->is_type && type->parent < 0)
            g_hash_table_add(names, slice_to_string(code_at(source->code, type->name).text));
    g_autofree char **each = (char **)g_hash_table_get_keys_as_array(names, NULL);
    for (char **name = each; *name; name++)
        g_string_append_printf(text, "\nfinal class %s { private %s() {} }", *name, *name);
    return text;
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
    g_autofree char *wanted = search_first("(?m)^\\s*(required: .+\\n\\s*found: .+)$", words, NULL);
    g_autofree char *message =
        g_strconcat("This test does not compile with your code: ", first_line, wanted ? "\n  " : "",
                    wanted, NULL);
    g_autofree char *escaped = g_strescape(symbol ?: message, NULL);
    return g_strdup_printf("java.lang.System.setProperty(\"pegmark.%s\", \"%s\"); throw new "
                           "java.lang.AssertionError();",
                           symbol ? "undefined" : "failed", escaped);
}

GBytes *java_mend_tests(const File *tests, GBytes *errors)
{
    // After what comes before the first error, the pieces are in threes: file, line and words.
    g_autofree char *said = slice_to_string(slice_of_bytes(errors));
    g_auto(GStrv) pieces =
        g_regex_split_simple("(?m)^(.+\\.java):(\\d+): error: ", said, G_REGEX_RAW, 0);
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
