#include "source/source.h"

#include "source/language.h"

#include <fnmatch.h>
#include <stdlib.h>

Slice source_bytes(const File *file)
{
    return slice_after_mark(slice_of_bytes(file->content));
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
        .conditional = g_array_new(FALSE, FALSE, sizeof(Slice)),
        .entries = strings_new(),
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
    g_array_unref(source->conditional);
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
    return source_next_definition(source, 0, name);
}

int source_next_definition(const Source *source, int from, const char *name)
{
    const Definition *definition;
    for (int i = from; (definition = source_definition(source, i)); i++)
        if (slice_equal(code_at(source->code, definition->name).text, slice_of_string(name)))
            return i;
    return -1;
}

static bool is_among(const void *key, GArray *array, int (*compare)(const void *, const void *))
{
    return array->len > 0 &&
           bsearch(key, array->data, array->len, g_array_get_element_size(array), compare);
}

static int compare_with_name(const void *token, const void *definition)
{
    return *(const int *)token - ((const Definition *)definition)->name;
}

static int compare_with_text(const void *place, const void *text)
{
    const Slice *slice = text;
    return (const char *)place < slice->data ? -1
                                             : (const char *)place >= slice->data + slice->length;
}

static int compare_with_import(const void *place, const void *import)
{
    return compare_with_text(place, &((const SourceImport *)import)->typed);
}

bool source_names_definition(const Source *source, int token)
{
    return is_among(&token, source->definitions, compare_with_name);
}

bool source_import_at(const Source *source, int token)
{
    return is_among(code_at(source->code, token).text.data, source->imports, compare_with_import);
}

bool source_is_conditional(const Source *source, const char *place)
{
    return is_among(place, source->conditional, compare_with_text);
}

int source_find_call(const Source *source, int from, const char *names)
{
    for (int at = from; (at = code_find(source->code, at, TOKEN_RUN(names, "("))) >= 0; at++)
        if (!source_names_definition(source, at))
            return at;
    return -1;
}
