#include "author/hunt/input.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Picks *picks_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(int64_t));
}

void picks_add(Picks *picks, int64_t pick)
{
    g_array_append_val(picks, pick);
}

char *input_number(int64_t value, int64_t one)
{
    GString *text = g_string_new(value < 0 ? "-" : "");
    g_string_append_printf(text, "%" PRId64 "%s", ABS(value) / one, value % one ? "." : "");
    for (int64_t rest = ABS(value) % one; rest > 0; rest = rest * 10 % one)
        g_string_append_c(text, (char)('0' + rest * 10 / one));
    return g_string_free(text, FALSE);
}

typedef struct {
    Picks *picks;
    guint next;
    GString *text;
    GArray *parts;
    bool is_amiss; // a number is repeated or has a leading zero where it may not
} Writing;

static int compare_picks(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static bool repeats_a_number(const GArray *parts, guint first)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = first; i < parts->len; i++)
        if (PART(parts, i)->shape->kind == SHAPE_NUMBER &&
            !g_hash_table_add(seen, &PART(parts, i)->value))
            return true;
    return false;
}

// Where the `same` shape lies in a choice that was not taken, the value is the lowest.
static Part take_pick(Writing *writing, const Shape *shape)
{
    Part part = {shape, .first = writing->next, .source = G_MAXUINT, .value = shape->low};
    for (guint i = 0; shape->same && i < writing->parts->len; i++)
        if (PART(writing->parts, i)->shape == shape->same)
            part.source = PART(writing->parts, i)->source;
    if (shape->kind >= SHAPE_NUMBER && !shape->same)
        part.source = writing->next++;
    if (part.source < writing->picks->len)
        part.value = PICK(writing->picks, part.source);
    return part;
}

static void write_shape(Writing *writing, const Shape *shape, int parent)
{
    Part part = take_pick(writing, shape);
    int index = (int)writing->parts->len;
    part.parent = parent;
    part.offset = writing->text->len;
    g_array_append_val(writing->parts, part);
    if (shape->is_sorted && !shape_part(shape, 0)->same && part.value > 1)
        qsort(&PICK(writing->picks, writing->next), part.value, sizeof(int64_t), compare_picks);

    g_autofree char *number =
        shape->kind == SHAPE_NUMBER ? input_number(part.value, shape->one) : NULL;
    g_string_append(writing->text, shape->kind == SHAPE_TEXT ? shape->text : number ?: "");
    if (shape->kind == SHAPE_CHOICE)
        write_shape(writing, shape_part(shape, part.value), index);
    for (guint i = 0; shape->kind == SHAPE_ROW && i < shape->parts->len; i++)
        write_shape(writing, shape_part(shape, i), index);
    for (int64_t i = 0; shape->kind == SHAPE_LIST && i < part.value; i++) {
        g_string_append(writing->text, i ? shape->text : "");
        write_shape(writing, shape_part(shape, 0), index);
    }

    writing->is_amiss |=
        (shape->is_distinct && repeats_a_number(writing->parts, index)) ||
        (shape->is_numeral && part.value > 1 && writing->text->str[part.offset] == '0');
    part.end = writing->parts->len;
    part.stop = writing->next;
    part.length = writing->text->len - part.offset;
    *PART(writing->parts, index) = part;
}

static Writing write_form(const Shape *form, Picks *picks)
{
    Writing writing = {picks, 0, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Part)), 0};
    write_shape(&writing, form, -1);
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
    g_autoptr(Input) input = g_rc_box_new0(Input);
    input->form = form;
    input->picks = g_array_copy((Picks *)picks);
    Writing writing = write_form(form, input->picks);
    g_autoptr(GArray) parts = writing.parts;
    input->text = g_string_free(writing.text, FALSE);
    for (guint field = 0, i = 1; field < FIELD_COUNT; field++, i = PART(parts, i)->end)
        input->fields[field] =
            g_strndup(input->text + PART(parts, i)->offset, PART(parts, i)->length);
    input->typed = bytes_from_string(input->fields[FIELD_INPUT]);
    const char *words = input->fields[FIELD_ARGS];
    bool has_args = !*words || g_shell_parse_argv(words, NULL, &input->args, NULL);
    return has_args && !writing.is_amiss ? g_steal_pointer(&input) : NULL;
}

static void input_clear(gpointer data)
{
    Input *input = data;
    g_array_unref(input->picks);
    g_strfreev(input->args);
    g_bytes_unref(input->typed);
    FREE_ALL(input->text, input->fields[0], input->fields[1], input->fields[2], input->purpose);
}

void input_free(Input *input)
{
    g_rc_box_release_full(input, input_clear);
}

GPtrArray *inputs_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)input_free);
}

// Each reads as much as it can at `at` and adds the picks; NULL if nothing fits. `limit` is where
// the text that closes the field starts, which a list must leave alone.
static const char *read_shape(const Shape *shape, const char *at, const char *limit, Picks *picks);

static const char *read_choice(const Shape *shape, const char *at, const char *limit, Picks *picks)
{
    const char *furthest = NULL;
    guint before = picks->len, best = 0;
    for (guint i = 0; i < shape->parts->len; i++) {
        const char *end = read_shape(shape_part(shape, i), at, limit, picks);
        g_array_set_size(picks, before);
        best = end && (!furthest || end > furthest) ? i : best;
        furthest = best == i ? end : furthest;
    }
    picks_add(picks, best);
    return read_shape(shape_part(shape, best), at, limit, picks);
}

static const char *read_list(const Shape *shape, const char *at, const char *limit, Picks *picks)
{
    guint first = picks->len;
    int64_t length = 0;
    for (; length < shape->high; length++) {
        guint before = picks->len;
        const char *parting = length ? shape->text : "";
        const char *end = g_str_has_prefix(at, parting)
                              ? read_shape(shape_part(shape, 0), at + strlen(parting), limit, picks)
                              : NULL;
        if (!end || end > limit) {
            g_array_set_size(picks, before);
            break;
        }
        at = end;
    }
    if (!shape->same)
        g_array_insert_val(picks, first, length);
    return length >= shape->low ? at : NULL;
}

static const char *read_shape(const Shape *shape, const char *at, const char *limit, Picks *picks)
{
    if (shape->kind == SHAPE_TEXT)
        return g_str_has_prefix(at, shape->text) ? at + strlen(shape->text) : NULL;
    if (shape->kind == SHAPE_NUMBER) {
        char *end;
        double value = round(g_ascii_strtod(at, &end) * (double)shape->one);
        bool fits = end > at && value >= (double)shape->low && value <= (double)shape->high;
        if (fits && !shape->same)
            picks_add(picks, (int64_t)value);
        return fits ? end : NULL;
    }
    if (shape->kind != SHAPE_ROW)
        return (shape->kind == SHAPE_LIST ? read_list : read_choice)(shape, at, limit, picks);
    for (guint i = 0; at && i < shape->parts->len; i++)
        at = read_shape(shape_part(shape, i), at, limit, picks);
    return at;
}

Input *input_recognize(const GPtrArray *forms, const char *const fields[FIELD_COUNT])
{
    g_autofree char *text = g_strconcat(fields[0], fields[1], fields[2], NULL);
    for (guint i = 0; i < forms->len; i++) {
        g_autoptr(Picks) picks = picks_new();
        bool fits = true;
        for (FormField field = 0; fits && field < FIELD_COUNT; field++) {
            const Shape *shape = shape_part(forms->pdata[i], field);
            guint count = shape->kind == SHAPE_ROW ? shape->parts->len : 0;
            const Shape *last = count ? shape_part(shape, count - 1) : shape;
            size_t closing = last->kind == SHAPE_TEXT ? strlen(last->text) : 0;
            const char *end = strchr(fields[field], '\0');
            const char *limit = end - MIN(closing, strlen(fields[field]));
            fits = read_shape(shape, fields[field], limit, picks) == end;
        }
        g_autoptr(Input) input = fits ? input_new(forms->pdata[i], picks) : NULL;
        if (input && g_str_equal(input->text, text))
            return g_steal_pointer(&input);
    }
    return NULL;
}
