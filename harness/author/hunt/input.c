#include "author/hunt/input.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *const STRETCH_WORDS[STRETCH_COUNT] = {
    [STRETCH_NEGATIVE] = "a negative number", [STRETCH_ZERO] = "the number 0",
    [STRETCH_ONE] = "the number 1",           [STRETCH_EMPTY] = "an empty list or text",
    [STRETCH_UNSORTED] = "an unsorted list",  [STRETCH_TIE] = "a tie between two records",
    [STRETCH_CAPITAL] = "a capital letter",   [STRETCH_CALL] = "a call of this function",
};
#define STRETCH_TOO_FAR STRETCH_COUNT

Picks *picks_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(int64_t));
}

void picks_add(Picks *picks, int64_t pick)
{
    g_array_append_val(picks, pick);
}

bool part_is_value(const Part *part)
{
    return part->shape->kind == SHAPE_NUMBER && !part->shape->is_length && !part->shape->same;
}

// With `one` at 100, 250 is 2.5.
static void write_number(GString *text, int64_t value, int64_t one, int width)
{
    g_string_append_printf(text, "%s%0*" PRId64 "%s", value < 0 ? "-" : "", width, ABS(value) / one,
                           value % one ? "." : "");
    for (int64_t rest = ABS(value) % one; rest > 0; rest = rest * 10 % one)
        g_string_append_c(text, (char)('0' + rest * 10 / one));
}

typedef struct {
    const Picks *picks;
    guint next;
    GString *text;
    GArray *parts;
    Stretch stretch;
} Writing;

// Of the part that has just been written.
static Stretch stretch_of(const Writing *writing, const Part *part)
{
    const Shape *shape = part->shape;
    int64_t value = part->value;
    const Part *end = PART(writing->parts, part->end);
    for (const Part *a = part + 1; (shape->is_sorted || shape->is_distinct) && a < end; a++)
        for (const Part *b = a + 1; part_is_value(a) && b < end; b++)
            if (part_is_value(b) && ((shape->is_sorted && a->value > b->value) ||
                                     (shape->is_distinct && a->value == b->value)))
                return a->value == b->value ? STRETCH_TIE : STRETCH_UNSORTED;
    if (shape->is_numeral && value > 1 && writing->text->str[part->offset] == '0')
        return STRETCH_TOO_FAR;
    if (shape->kind == SHAPE_CHOICE)
        return value < shape->parts->len ? STRETCH_NONE : STRETCH_CAPITAL;
    if (value >= shape->low)
        return value <= shape->high ? STRETCH_NONE : STRETCH_TOO_FAR;
    if (!part_is_value(part))
        return value == 0 && shape->low < shape->high ? STRETCH_EMPTY : STRETCH_TOO_FAR;
    return value < 0 && shape->low >= 0 ? STRETCH_NEGATIVE
           : value == 0                 ? STRETCH_ZERO
           : value == shape->one        ? STRETCH_ONE
                                        : STRETCH_TOO_FAR;
}

// Where the `same` shape lies in a choice that was not taken, the value is the lowest.
static Part take_pick(Writing *writing, const Shape *shape, const Shape *list)
{
    Part part = {shape, list, .first = writing->next, .source = G_MAXUINT,
                 .offset = writing->text->len};
    for (guint i = 0; shape->same && i < writing->parts->len; i++)
        if (PART(writing->parts, i)->shape == shape->same)
            part.source = PART(writing->parts, i)->source;
    if (shape->kind >= SHAPE_NUMBER && !shape->same)
        part.source = writing->next++;
    part.value = part.source < writing->picks->len ? PICK(writing->picks, part.source) : shape->low;
    return part;
}

// An empty list takes with it what would part it from the text after it.
static const char *text_after(const Writing *writing, const Part *before, const char *text)
{
    bool is_empty = before->shape->kind == SHAPE_LIST && before->value == 0;
    bool is_parted = before->offset == 0 || g_ascii_isspace(writing->text->str[before->offset - 1]);
    const char *parting = before->shape->text;
    return is_empty && is_parted && g_str_has_prefix(text, parting) ? text + strlen(parting) : text;
}

static void write_shape(Writing *writing, const Shape *shape, const Shape *list)
{
    GString *text = writing->text;
    Part part = take_pick(writing, shape, list);
    guint index = writing->parts->len;
    g_array_append_val(writing->parts, part);
    if (shape->kind == SHAPE_TEXT)
        g_string_append(text, text_after(writing, PART(writing->parts, index - 1), shape->text));
    if (shape->kind == SHAPE_NUMBER)
        write_number(text, part.value, shape->one, shape->width);
    if (shape->kind == SHAPE_CHOICE)
        write_shape(writing, shape_part(shape, part.value % shape->parts->len), list);
    if (shape->kind == SHAPE_CHOICE && part.value >= shape->parts->len)
        text->str[part.offset] = g_ascii_toupper(text->str[part.offset]);
    for (guint i = 0; shape->kind == SHAPE_ROW && i < shape->parts->len; i++)
        write_shape(writing, shape_part(shape, i), list);
    for (int64_t i = 0; shape->kind == SHAPE_LIST && i < part.value; i++) {
        g_string_append(text, i ? shape->text : "");
        write_shape(writing, shape_part(shape, 0), shape);
    }

    part.end = writing->parts->len;
    part.stop = writing->next;
    part.length = text->len - part.offset;
    *PART(writing->parts, index) = part;
    Stretch own = stretch_of(writing, PART(writing->parts, index));
    if (own && !(shape->same && shape->kind == SHAPE_NUMBER))
        writing->stretch = writing->stretch && writing->stretch != own ? STRETCH_TOO_FAR : own;
}

static Writing write_form(const Shape *form, const Picks *picks)
{
    Writing writing = {picks, 0, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Part)),
                       form->is_uncalled ? STRETCH_CALL : STRETCH_NONE};
    write_shape(&writing, form, NULL);
    return writing;
}

GArray *input_parts(const Input *input)
{
    Writing writing = write_form(input->form, input->picks);
    g_string_free(writing.text, TRUE);
    return writing.parts;
}

Input *input_new(const Shape *form, const Picks *picks)
{
    Writing writing = write_form(form, picks);
    g_autoptr(GArray) parts = writing.parts;
    g_autoptr(Input) input = g_rc_box_new(Input);
    *input = (Input){form, g_array_copy((Picks *)picks), g_new0(char *, FIELD_COUNT + 1),
                     g_string_free(writing.text, FALSE), .stretch = writing.stretch};
    for (guint field = 0, i = 1; field < FIELD_COUNT; field++, i = PART(parts, i)->end)
        input->fields[field] =
            g_strndup(input->text + PART(parts, i)->offset, PART(parts, i)->length);
    input->typed = bytes_from_string(input->fields[FIELD_INPUT]);
    const char *words = input->fields[FIELD_ARGS];
    bool has_args = !*words || g_shell_parse_argv(words, NULL, &input->args, NULL);
    return has_args && input->stretch != STRETCH_TOO_FAR ? g_steal_pointer(&input) : NULL;
}

static void input_clear(gpointer data)
{
    Input *input = data;
    g_array_unref(input->picks);
    g_strfreev(input->fields);
    g_strfreev(input->args);
    g_bytes_unref(input->typed);
    FREE_ALL(input->text, input->purpose);
}

void input_free(Input *input)
{
    g_rc_box_release_full(input, input_clear);
}

GPtrArray *inputs_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)input_free);
}

// Reads as much as it can at `at`, and adds the picks. NULL, and no picks, if nothing fits.
static const char *read_shape(const Shape *shape, const char *at, Picks *picks)
{
    guint first = picks->len;
    int64_t pick = 0;
    if (shape->kind == SHAPE_TEXT) {
        at = g_str_has_prefix(at, shape->text) ? at + strlen(shape->text) : NULL;
    } else if (shape->kind == SHAPE_ROW) {
        for (guint i = 0; at && i < shape->parts->len; i++)
            at = read_shape(shape_part(shape, i), at, picks);
    } else if (shape->kind == SHAPE_NUMBER) {
        char *end;
        pick = llround(g_ascii_strtod(at, &end) * (double)shape->one);
        at = end > at && pick >= shape->low && pick <= shape->high ? end : NULL;
    } else if (shape->kind == SHAPE_CHOICE) {
        const char *furthest = NULL;
        for (guint i = 0; i < shape->parts->len; i++) {
            const char *end = read_shape(shape_part(shape, i), at, picks);
            g_array_set_size(picks, first);
            pick = end && (!furthest || end > furthest) ? i : pick;
            furthest = pick == i ? end : furthest;
        }
        at = read_shape(shape_part(shape, pick), at, picks);
    } else {
        for (const char *end; pick < shape->high; pick++, at = end) {
            const char *parting = pick ? shape->text : "";
            if (!g_str_has_prefix(at, parting) ||
                !(end = read_shape(shape_part(shape, 0), at + strlen(parting), picks)))
                break;
        }
        at = pick < shape->low ? NULL : at;
    }
    if (shape->kind >= SHAPE_NUMBER && !shape->same)
        g_array_insert_val(picks, first, pick);
    g_array_set_size(picks, at ? picks->len : first);
    return at;
}

Input *input_recognize(const Shape *form, const char *const fields[FIELD_COUNT])
{
    g_autoptr(Picks) picks = picks_new();
    g_autofree char *text = g_strconcat(fields[0], fields[1], fields[2], NULL);
    for (FormField field = 0; field < FIELD_COUNT; field++)
        if (!read_shape(shape_part(form, field), fields[field], picks))
            return NULL;
    g_autoptr(Input) input = input_new(form, picks);
    return input && g_str_equal(input->text, text) ? g_steal_pointer(&input) : NULL;
}
