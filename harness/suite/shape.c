#include "suite/shape.h"

#include <math.h>
#include <string.h>

#define MAX_DEPTH 20
#define MAX_VALUES 100000
#define NUMBER "-?\\d{1,12}(?:\\.\\d{1,6})?"
#define HEAD                                                                                       \
    "(?:(?<name>[a-z]\\w*)=)?(?:(?<low>" NUMBER ")(?:\\.\\.(?<high>" NUMBER "))?|"                 \
    "(?<same>[a-z]\\w*))(?<sorted> sorted)?(?<distinct> distinct)?(?<lines> lines)?"               \
    "(?<by> by '[^']*')?(?<verb> of | from |(?: digits)?(?=\\}))"

const char *const FIELD_KEYS[FIELD_COUNT] = {"call", "args", "input"};

typedef struct {
    Arena *arena;
    const char *at;
    GHashTable *names; // to the Shape that bears each
    int depth;
    const char *mistake; // the first one
} ShapeReader;

const Shape *shape_part(const Shape *shape, size_t index)
{
    return shape->parts->pdata[index];
}

static Shape *add_part(Arena *arena, Shape *whole, ShapeKind kind, const char *text)
{
    Shape *shape = ARENA_NEW(arena, Shape);
    *shape = (Shape){kind, arena_copy(arena, text), arena_array(arena), .one = 1};
    if (whole)
        g_ptr_array_add(whole->parts, shape);
    return shape;
}

static void require(ShapeReader *reader, bool holds, const char *mistake)
{
    reader->mistake = reader->mistake || holds ? reader->mistake : mistake;
}

static bool skip(ShapeReader *reader, char sign)
{
    return *reader->at == sign && reader->at++;
}

static gunichar read_character(ShapeReader *reader)
{
    bool is_escaped = reader->at[1] && skip(reader, '\\');
    gunichar character = g_utf8_get_char(reader->at);
    reader->at = g_utf8_next_char(reader->at);
    return !is_escaped ? character : character == 'n' ? '\n' : character == 't' ? '\t' : character;
}

static void read_text(ShapeReader *reader, Shape *whole)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (!strchr(reader->depth ? "{}|" : "{}", *reader->at))
        g_string_append_unichar(text, read_character(reader));
    add_part(reader->arena, whole, SHAPE_TEXT, text->str);
}

static void read_alphabet(ShapeReader *reader, Shape *choice)
{
    while (!strchr("|}", *reader->at) && !reader->mistake) {
        gunichar first = read_character(reader), last = first;
        if (*reader->at == '-' && !strchr("|}", reader->at[1]) && skip(reader, '-'))
            last = read_character(reader);
        require(reader, last - first < SHAPE_MAX_LENGTH, "write a run of letters as in a-z");
        for (; first <= last && !reader->mistake; first++) {
            char bytes[8] = "";
            g_unichar_to_utf8(first, bytes);
            add_part(reader->arena, choice, SHAPE_TEXT, bytes);
        }
    }
    while (skip(reader, '|'))
        read_text(reader, choice);
    require(reader, choice->parts->len > 0, "`from` needs some characters after it");
}

static void read_range(ShapeReader *reader, Shape *shape, const char *low, const char *high)
{
    size_t decimals = MAX(strlen(strchr(low, '.') ?: "."), strlen(strchr(high, '.') ?: ".")) - 1;
    shape->one = llround(pow(10, (double)decimals));
    shape->low = llround(g_ascii_strtod(low, NULL) * (double)shape->one);
    shape->high = llround(g_ascii_strtod(high, NULL) * (double)shape->one);
    shape->width = *low == '0' ? (int)strcspn(low, ".") : 0;
    require(reader, shape->low <= shape->high, "a range starts with its smaller number");
}

static void read_row(ShapeReader *reader, Shape *whole);

static const char *group(ShapeReader *reader, const GMatchInfo *head, const char *name)
{
    return arena_take(reader->arena, g_match_info_fetch_named(head, name)) ?: "";
}

static void read_list(ShapeReader *reader, Shape *list, const GMatchInfo *head)
{
    const char *by = strchr(group(reader, head, "by"), '\'');
    list->is_numeral = g_str_equal(group(reader, head, "verb"), " digits");
    list->is_text = list->is_numeral || g_str_equal(group(reader, head, "verb"), " from ");
    list->text = *group(reader, head, "lines") ? "\n" : list->is_text ? "" : " ";
    if (by)
        list->text = arena_text(reader->arena, (Slice){by + 1, strlen(by) - 2});
    list->is_sorted = *group(reader, head, "sorted");
    list->is_distinct = *group(reader, head, "distinct");
    require(reader, list->one == 1 && list->low >= 0 && list->high <= SHAPE_MAX_LENGTH,
            "a length is a whole number from 0 to " G_STRINGIFY(SHAPE_MAX_LENGTH));
    if (list->is_text)
        read_alphabet(list->is_numeral ? &(ShapeReader){reader->arena, .at = "0-9"} : reader,
                      add_part(reader->arena, list, SHAPE_CHOICE, NULL));
    else
        read_row(reader, list);
    require(reader, !list->is_sorted || shape_part(list, 0)->kind == SHAPE_NUMBER,
            "only a list of numbers can be `sorted`");
}

static void read_braces(ShapeReader *reader, Shape *whole)
{
    g_autoptr(GRegex) pattern = g_regex_new(HEAD, G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) head = NULL;
    bool has_head = g_regex_match(pattern, reader->at, 0, &head);
    Shape *same = g_hash_table_lookup(reader->names, group(reader, head, "same"));
    const char *low = group(reader, head, "low"), *high = group(reader, head, "high");
    Shape *shape = add_part(reader->arena, whole, SHAPE_CHOICE, NULL);
    if (!has_head || (!same && !*low)) {
        do
            read_row(reader, shape);
        while (skip(reader, '|'));
        require(reader, shape->parts->len > 1,
                "braces hold a range as in {1..9}, a choice as in {a|b}, a list or an earlier "
                "name, and \\{ is the sign itself");
        return;
    }
    int length;
    g_match_info_fetch_pos(head, 0, NULL, &length);
    reader->at += length;
    shape->kind = *group(reader, head, "verb") ? SHAPE_LIST : SHAPE_NUMBER;
    if (same) {
        *shape = (Shape){shape->kind,
                         "",
                         shape->parts,
                         same->low,
                         same->high,
                         same->one,
                         .same = same->same ?: same};
        same->is_length |= shape->kind == SHAPE_LIST;
    } else {
        read_range(reader, shape, low, *high ? high : low);
    }
    if (shape->kind == SHAPE_LIST)
        read_list(reader, shape, head);
    if (*group(reader, head, "name"))
        g_hash_table_insert(reader->names, (char *)group(reader, head, "name"), shape);
}

// A row of one part is that part.
static void read_row(ShapeReader *reader, Shape *whole)
{
    Shape *row = add_part(reader->arena, whole, SHAPE_ROW, NULL);
    while (!strchr(reader->depth ? "}|" : "}", *reader->at) && !reader->mistake) {
        if (!skip(reader, '{')) {
            read_text(reader, row);
            continue;
        }
        require(reader, ++reader->depth <= MAX_DEPTH, "it has too many braces in one another");
        read_braces(reader, row);
        require(reader, skip(reader, '}'), "a { is never closed, or holds a | outside a choice");
        reader->depth--;
    }
    if (row->parts->len == 1)
        whole->parts->pdata[whole->parts->len - 1] = row->parts->pdata[0];
}

static double most_values(const Shape *shape)
{
    double count = 0;
    for (guint i = 0; i < shape->parts->len; i++) {
        double own = most_values(shape_part(shape, i));
        count = shape->kind == SHAPE_CHOICE ? MAX(count, own) : count + own;
    }
    return MAX(1, shape->kind == SHAPE_LIST ? count * (double)shape->high : count);
}

Shape *shape_of_form(Arena *arena, const char *const notations[FIELD_COUNT], GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    ShapeReader reader = {arena, .names = names};
    Shape *form = add_part(arena, NULL, SHAPE_ROW, NULL);
    for (FormField field = 0; field < FIELD_COUNT; field++) {
        // As that of a case does, an input ends with a newline, unless it ends with \c.
        g_autoptr(GString) notation = g_string_new(notations[field]);
        if (field == FIELD_INPUT && g_str_has_suffix(notation->str, "\\c"))
            g_string_truncate(notation, notation->len - 2);
        else if (field == FIELD_INPUT && notation->len && !g_str_has_suffix(notation->str, "\n"))
            g_string_append_c(notation, '\n');
        reader.at = notation->str;
        read_row(&reader, form);
        require(&reader, !*reader.at, "a } closes nothing; write \\} for the sign itself");
    }
    require(&reader, most_values(form) <= MAX_VALUES,
            "it may hold over " G_STRINGIFY(MAX_VALUES) " values; make its lists shorter");
    if (reader.mistake)
        fail(error, FAULT_CALLER, "this is not the shape of an input; %s", reader.mistake);
    return reader.mistake ? NULL : form;
}

static void add_line(Arena *arena, Shape *whole, const char *text)
{
    g_autofree char *line = g_strconcat(text, g_str_has_suffix(text, "\n") ? "" : "\n", NULL);
    add_part(arena, whole, SHAPE_TEXT, line);
}

Shape *shape_of_dialogue(Arena *arena, const GPtrArray *steps, const char *end)
{
    Shape *form = shape_of_form(arena, (const char *[FIELD_COUNT]){0}, NULL);
    Shape *input = form->parts->pdata[FIELD_INPUT];
    Shape *list = add_part(arena, input, SHAPE_LIST, NULL);
    Shape *choice = add_part(arena, list, SHAPE_CHOICE, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < steps->len; i++)
        if (g_hash_table_add(known, steps->pdata[i]) && g_strcmp0(steps->pdata[i], end) != 0)
            add_line(arena, choice, steps->pdata[i]);
    if (choice->parts->len == 0)
        add_line(arena, choice, end);
    if (end)
        add_line(arena, input, end);
    list->high = SHAPE_MAX_LENGTH;
    form->is_dialogue = true;
    return form;
}
