#include "author/hunt/mutate/mutation.h"

#include "author/hunt/mutate/operators.h"
#include "base/text.h"
#include "source/source.h"

#define MAX_SHOWN_BYTES 400

static void mutation_clear(gpointer mutation)
{
    g_free(((Mutation *)mutation)->replacement);
}

void mutations_add(GArray *mutations, MutationKind kind, Slice original, const char *replacement)
{
    g_array_append_vals(mutations, &(Mutation){kind, NULL, original, g_strdup(replacement)}, 1);
}

// NULL if it is not code of the language.
static const Language *language_to_read(const char *name, const Language *language)
{
    if (language_is_header(name))
        return !language ? language_of_code(name) : language->is_native ? language : NULL;
    return !language || language_takes(language, name) ? language_of_file(name) : NULL;
}

// Of the preprocessor's lines, only a number that a #define names is changed.
static void mutate_source(GArray *mutations, const Source *source)
{
    const Code *code = source->code, *lines = code->directive_code;
    guint next = 0;
    for (int index = 0; index <= code->count; index++) {
        for (; next < code->directives->len; next++) {
            Directive line = g_array_index(code->directives, Directive, next);
            if (line.place > index)
                break;
            if (code_is(lines, line.first, "define") && line.last == line.first + 2 &&
                code_at(lines, line.last).kind == TOKEN_NUMBER)
                mutate_expression(mutations, lines, line.last);
        }
        mutate_statement(mutations, source->language, code, index);
        mutate_expression(mutations, code, index);
    }
}

GArray *mutations_list(const FileSet *files, const Language *language)
{
    GArray *mutations = g_array_new(FALSE, FALSE, sizeof(Mutation));
    g_array_set_clear_func(mutations, mutation_clear);
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        const Language *own = language_to_read(file->name, language);
        g_autoptr(Source) source = own ? source_read(file, own) : NULL;
        guint first = mutations->len;
        if (source)
            mutate_source(mutations, source);
        for (guint j = first; j < mutations->len; j++)
            g_array_index(mutations, Mutation, j).file = file;
    }
    return mutations;
}

static Slice text_before(const Mutation *mutation)
{
    Slice text = source_bytes(mutation->file);
    return (Slice){text.data, mutation->original.data - text.data};
}

static Slice text_after(const Mutation *mutation)
{
    return slice_from(source_bytes(mutation->file),
                      text_before(mutation).length + mutation->original.length);
}

static GString *join(Slice start, Slice middle, Slice end)
{
    GString *text = g_string_new_len(start.data, (gssize)start.length);
    g_string_append_len(text, middle.data, (gssize)middle.length);
    return g_string_append_len(text, end.data, (gssize)end.length);
}

GBytes *mutation_apply(const Mutation *mutation)
{
    return g_string_free_to_bytes(
        join(text_before(mutation), slice_of_string(mutation->replacement), text_after(mutation)));
}

size_t mutation_line(const Mutation *mutation)
{
    Slice before = text_before(mutation);
    before.length++;
    return slice_count_lines(before);
}

// `middle` between what stands on either side of the change; of several lines, the first.
static char *show_line(const Mutation *mutation, Slice middle)
{
    Slice before = text_before(mutation), line;
    size_t start = before.length;
    while (start > 0 && before.data[start - 1] != '\n')
        start--;
    g_autoptr(GString) text = join(slice_from(before, start), middle, text_after(mutation));
    return slice_next_line(&(Slice){text->str, text->len}, &line)
               ? text_from_bytes(slice_trim(line), MAX_SHOWN_BYTES)
               : g_strdup("");
}

char *mutation_before(const Mutation *mutation)
{
    return show_line(mutation, mutation->original);
}

char *mutation_after(const Mutation *mutation)
{
    return show_line(mutation, slice_of_string(mutation->replacement));
}
