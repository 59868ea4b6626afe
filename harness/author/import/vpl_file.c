#include "author/import/vpl_file.h"

static const char *const tags[] = {
    "case",        "input",        "output",           "gradereduction",
    "failmessage", "programtorun", "programarguments", "expectedexitcode",
    "variation",   "inputend",     "outputend"};

typedef struct {
    Import *import;
    const char *path;
    Slice rest;
    size_t line;
    const char *ends[VPL_NO_TAG]; // the marks that end an input and an output, once they are set
} VplReader;

// Only the letters before the first `=` count. `value` is left alone if there is none.
static VplTag tag_of(Slice line, Slice *value)
{
    const char *equals = memchr(line.data, '=', line.length);
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const char *at = line.data; equals && at < equals; at++)
        if (g_ascii_isalpha(*at))
            g_string_append_c(letters, g_ascii_tolower(*at));
    if (equals)
        *value = slice_from(line, equals + 1 - line.data);
    VplTag tag = 0;
    while (tag < VPL_NO_TAG && !g_str_equal(letters->str, tags[tag]))
        tag++;
    return tag;
}

// Reads on from `line`, the value of the tag `kind`, up to its mark or to a tag that ends it.
static char *read_lines(VplReader *reader, VplTag kind, Slice line)
{
    const char *mark = reader->ends[kind] ?: "", *start = line.data, *end;
    while (!(end = *mark ? memmem(line.data, line.length, mark, strlen(mark)) : NULL)) {
        Slice rest = reader->rest, next, value;
        bool has_next = slice_next_line(&rest, &next);
        VplTag tag = has_next && !*mark ? tag_of(next, &value) : VPL_NO_TAG;
        if (!has_next || (tag <= VPL_REDUCTION && (tag != VPL_INPUT || kind != VPL_INPUT)))
            return arena_printf(reader->import->arena, "%.*s\n",
                                (int)(line.data + line.length - start), start);
        reader->rest = rest;
        reader->line++;
        line = next;
        if (tag != VPL_NO_TAG)
            import_leave_out(reader->import,
                             "Line %zu looks like a setting, but VPL reads it as a part of the %s "
                             "above it, and so does this import. Move it above that.",
                             reader->line, tags[kind]);
    }
    return arena_text(reader->import->arena, (Slice){start, end - start});
}

static void string_free(void *string)
{
    g_string_free(string, TRUE);
}

static VplCase *case_new(Arena *arena)
{
    VplCase *typed = ARENA_NEW(arena, VplCase);
    typed->input = arena_keep(arena, g_string_new(NULL), string_free);
    typed->outputs = arena_array(arena);
    return typed;
}

static void read_setting(VplReader *reader, VplCase *typed, VplTag tag, Slice value)
{
    Arena *arena = reader->import->arena;
    if (tag == VPL_INPUT) {
        g_string_append(typed->input, read_lines(reader, tag, value));
    } else if (tag == VPL_OUTPUT) {
        VplValue *output = ARENA_NEW(arena, VplValue);
        output->line = reader->line;
        output->text = read_lines(reader, tag, value);
        g_ptr_array_add(typed->outputs, output);
    } else {
        typed->values[tag] = (VplValue){arena_text(arena, slice_trim(value)), reader->line};
    }
    if (tag == VPL_INPUT_END || tag == VPL_OUTPUT_END)
        reader->ends[tag == VPL_INPUT_END ? VPL_INPUT : VPL_OUTPUT] = typed->values[tag].text;
}

GPtrArray *vpl_file_read(Import *import, const char *path)
{
    VplReader reader = {import, path, .rest = slice_of_string(import_text(import, path))};
    GPtrArray *cases = arena_array(import->arena);
    VplCase *typed = case_new(import->arena);
    for (Slice line; !import->error && slice_next_line(&reader.rest, &line);) {
        reader.line++;
        Slice value = line;
        VplTag tag = tag_of(line, &value);
        if (tag == VPL_NO_TAG && value.data != line.data)
            import_fail(import, path, reader.line,
                        "VPL's default evaluator has no setting `%.*s`; correct or remove it",
                        (int)MIN(value.data - line.data, 60), line.data);
        if (tag == VPL_NO_TAG)
            continue;
        if (tag == VPL_CASE && typed->line > 0)
            typed = case_new(import->arena);
        if (tag <= VPL_REDUCTION && typed->line == 0) {
            typed->line = reader.line;
            g_ptr_array_add(cases, typed);
        }
        read_setting(&reader, typed, tag, value);
    }
    return cases;
}
