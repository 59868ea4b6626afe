#include "source/source.h"

#include "source/language.h"

#include <fnmatch.h>

Slice source_bytes(const File *file)
{
    Slice bytes = slice_of_bytes(file->content);
    return slice_from(bytes, slice_shared_start(bytes, slice_of_string("\xef\xbb\xbf")) / 3 * 3);
}

static void import_clear(void *import)
{
    g_free(((SourceImport *)import)->name);
}

Source *source_read(const File *file, const Language *language)
{
    language = language ?: language_of_code(file->name);
    if (!language)
        return NULL;
    Source *source = g_new(Source, 1);
    *source = (Source){
        .file = {g_strdup(file->name), file->content ? g_bytes_ref(file->content) : NULL},
        .language = language,
        .code = code_read(source_bytes(file), &language->tokens),
        .imports = g_array_new(FALSE, FALSE, sizeof(SourceImport)),
        .definitions = g_array_new(FALSE, FALSE, sizeof(Definition)),
        .entries = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(source->imports, import_clear);
    language->outline(source);
    return source;
}

void source_free(Source *source)
{
    if (!source)
        return;
    code_free(source->code);
    g_array_unref(source->imports);
    g_array_unref(source->definitions);
    g_ptr_array_unref(source->entries);
    g_bytes_unref(source->file.content);
    FREE_ALL(source->file.name, source);
}

void source_add_import(Source *source, char *name, Slice typed, bool is_quoted)
{
    g_array_append_vals(source->imports, &(SourceImport){name, typed, is_quoted}, 1);
}

const char *source_import_like(const Source *source, const char *glob)
{
    for (guint i = 0; i < source->imports->len; i++)
        if (fnmatch(glob, g_array_index(source->imports, SourceImport, i).name, 0) == 0)
            return g_array_index(source->imports, SourceImport, i).name;
    return NULL;
}

const Definition *source_definition(const Source *source, int index)
{
    return index >= 0 && (guint)index < source->definitions->len
               ? &g_array_index(source->definitions, Definition, index)
               : NULL;
}

int source_definition_around(const Source *source, int token)
{
    // The last one that starts by the token is it, or lies within it.
    int low = 0, high = (int)source->definitions->len;
    while (low < high) {
        int middle = (low + high) / 2;
        if (source_definition(source, middle)->first <= token)
            low = middle + 1;
        else
            high = middle;
    }
    int index = low - 1;
    while (index >= 0 && source_definition(source, index)->last < token)
        index = source_definition(source, index)->parent;
    return index;
}

int source_find_definition(const Source *source, const char *name)
{
    const Definition *definition;
    for (int i = 0; (definition = source_definition(source, i)); i++)
        if (slice_equal(code_at(source->code, definition->name).text, slice_of_string(name)))
            return i;
    return -1;
}

int source_find_call(const Source *source, int from, const char *names)
{
    const Definition *next = NULL;
    for (int at = from, i = 0; (at = code_find(source->code, at, TOKEN_RUN(names, "("))) >= 0;
         at++) {
        while ((next = source_definition(source, i)) && next->name < at)
            i++;
        if (!next || next->name != at)
            return at;
    }
    return -1;
}
