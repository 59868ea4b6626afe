#include "author/hunt/mutate/mutation.h"

#include "author/hunt/mutate/operators.h"
#include "base/text.h"
#include "source/source.h"

enum {
    SHOWN_BYTES_AROUND = 100,
    SHOWN_BYTES_MAX = 400,
};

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

// `middle` between what stands on either side of the change, with its own lines joined.
static char *show_line(const Mutation *mutation, Slice middle)
{
    Slice before = text_before(mutation), after = text_after(mutation);
    size_t start = before.length, end = 0;
    while (start > 0 && before.data[start - 1] != '\n' &&
           before.length - start < SHOWN_BYTES_AROUND)
        start--;
    while (end < MIN(after.length, SHOWN_BYTES_AROUND) && after.data[end] != '\n')
        end++;
    if (end < after.length)
        end = text_character_start(after, end);
    if (start < before.length)
        start = text_character_start(before, start);
    g_autoptr(GString) lines = join(slice_from(before, start), middle, (Slice){after.data, end});

    g_autoptr(GString) shown = g_string_new(start && before.data[start - 1] != '\n' ? "…" : "");
    Slice rest = {lines->str, lines->len}, line;
    while (slice_next_line(&rest, &line)) {
        line = slice_trim(line);
        g_string_append_len(shown, line.data, (gssize)line.length);
        if (mutation->kind == MUTATION_SWAPPED)
            break;
        if (rest.length > 0)
            g_string_append_c(shown, ' ');
        else if (end < after.length && after.data[end] != '\n')
            g_string_append(shown, "…");
    }
    return text_from_bytes((Slice){shown->str, shown->len}, SHOWN_BYTES_MAX);
}

char *mutation_before(const Mutation *mutation)
{
    return show_line(mutation, mutation->original);
}

char *mutation_after(const Mutation *mutation)
{
    return show_line(mutation, slice_of_string(mutation->replacement));
}
