#include "author/hunt/infer.h"

#include "author/hunt/kinds.h"
#include "base/search.h"
#include "suite/shape.h"

#include <math.h>
#include <string.h>

#define MAX_HEAD 3   // items before a list that has no count
#define MAX_TAIL 2   // items after one that has
#define MAX_PERIOD 3 // items that are repeated together
#define MAX_DEPTH 8
// Lists are taken to be sorted if chance would sort the examples only once in this many times.
#define ODDS_OF_SORTED 100

static void emit_column(Inference *inference, const Samples *samples, Level level);
static void emit_sequence(Inference *inference, const Table *table);

static void emit_word(Inference *inference, Samples *samples)
{
    Kind kind = kind_of(inference, SAMPLE(samples, 0).text);
    const char *length =
        kind == KIND_NUMBER && inference->is_code ? name_count(inference, samples, false) : NULL;
    if (length) {
        emit(inference, "{%s}", length);
    } else if (kind == KIND_NUMBER) {
        emit_numbers(inference, samples);
        add_count(inference, samples, true);
    } else if (kind == KIND_QUOTED) {
        emit_quoted(inference, samples);
    } else if (kind == KIND_KEYWORD) {
        emit_keywords(inference, samples);
    } else if (kind == KIND_MIXED) {
        Table pieces = table_of(inference, samples, LEVEL_WORD);
        inference->is_in_word = true;
        (pieces.longest > 1 ? emit_sequence(inference, &pieces)
                            : emit_keywords(inference, samples));
        inference->is_in_word = false;
    } else {
        emit_text(inference, samples, kind, '\0');
    }
}

static bool are_sorted(Inference *inference, const Table *table, guint head, guint tail)
{
    double odds = 1;
    FOR_EACH (const Samples *, row, table->rows) {
        double last = -INFINITY, different = 0;
        for (guint j = head; j + tail < row->len; j++) {
            double value = g_ascii_strtod(SAMPLE(row, j).text, NULL);
            if (value < last || kind_of(inference, SAMPLE(row, j).text) != KIND_NUMBER)
                return false;
            odds *= value > last ? ++different : 1;
            last = value;
        }
    }
    return odds >= ODDS_OF_SORTED;
}

// Whether the items are records with a word and a number, as ("Ada", 36) is, whose numbers never
// tie. Assignments often leave open in which order such ties come.
static bool are_distinct(const Table *table, guint head, guint tail)
{
    size_t most = 0;
    FOR_EACH (const Samples *, row, table->rows) {
        g_autoptr(GHashTable) numbers =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint j = head; j + tail < row->len; j++) {
            char *number =
                search_first("^\\W*[A-Za-z]+\\W+?(" NUMERAL ")\\W*$", SAMPLE(row, j).text, NULL);
            if (!number || !g_hash_table_add(numbers, number))
                return false;
        }
        most = MAX(most, g_hash_table_size(numbers));
    }
    return most > 2;
}

typedef struct {
    guint head, period, tail;
    const char *range;
} Repetition;

// NULL unless each row has a whole number of them.
static Samples *lengths_of(Inference *inference, const Table *table, Repetition list)
{
    Samples *lengths = samples_new(inference);
    for (guint i = 0; i < table->rows->len; i++) {
        guint length = ((const Samples *)table->rows->pdata[i])->len;
        if (length < list.head + list.tail || (length - list.head - list.tail) % list.period)
            return NULL;
        samples_add_length(inference, lengths, (length - list.head - list.tail) / list.period,
                           SAMPLE(table->samples, i).example);
    }
    return lengths;
}

static void emit_columns(Inference *inference, const Table *table, int first, int stop,
                         const char *before)
{
    for (int i = first; i < stop; i++) {
        emit(inference, "%s", i > first ? LEVELS[table->level].parting : before);
        emit_column(inference, table_column(inference, table, i, 0, 0),
                    LEVELS[table->level].within);
    }
}

// The head has been emitted.
static void emit_list(Inference *inference, const Table *table, Repetition list)
{
    const char *parting = LEVELS[table->level].parting;
    bool is_sorted = list.period == 1 && are_sorted(inference, table, list.head, list.tail);
    emit(inference, "%s", list.head ? parting : "");
    emit(inference, "{%s%s%s%s of ", list.range, is_sorted ? " sorted" : "",
         list.period == 1 && are_distinct(table, list.head, list.tail) ? " distinct" : "",
         LEVELS[table->level].list_words);
    if (table->level == LEVEL_BRACKETS && g_ascii_isdigit(*list.range))
        add_count(inference, lengths_of(inference, table, list), false);
    inference->depth++;
    for (guint i = 0; i < list.period; i++) {
        emit(inference, "%s", i ? parting : "");
        emit_column(inference,
                    table_column(inference, table, (int)(list.head + i), list.period, list.tail),
                    LEVELS[table->level].within);
    }
    inference->depth--;
    emit(inference, "}");
}

// Whether each column has one outline.
static bool is_regular(Inference *inference, const Table *table, Repetition list)
{
    for (guint i = 0; i < list.head + list.period; i++) {
        const Samples *samples =
            table_column(inference, table, (int)i, i < list.head ? 0 : list.period, list.tail);
        if (samples_group(inference, samples, LEVELS[table->level].within)->len > 1)
            return false;
    }
    return true;
}

static bool emit_counted_list(Inference *inference, const Table *table)
{
    guint pieces = inference->notation->len, counts = inference->counts->len;
    for (guint head = 0; head <= MIN(MAX_HEAD, table->shortest); head++) {
        for (guint i = 0; i < (inference->depth ? 1 : MAX_PERIOD * (MAX_TAIL + 1)); i++) {
            Repetition list = {head, 1 + i % MAX_PERIOD, i / MAX_PERIOD, NULL};
            const Samples *lengths = lengths_of(inference, table, list);
            if (!lengths || (table->level == LEVEL_LINE && !is_regular(inference, table, list)) ||
                !(list.range = name_count(inference, lengths, true)))
                continue;
            emit_list(inference, table, list);
            emit_columns(inference, table, -(int)list.tail, 0, LEVELS[table->level].parting);
            return true;
        }
        if (head < table->shortest)
            emit_columns(inference, table, (int)head, (int)head + 1,
                         head ? LEVELS[table->level].parting : "");
    }
    g_ptr_array_set_size(inference->notation, (int)pieces);
    g_array_set_size(inference->counts, counts);
    return false;
}

// The item that ends every row and stands nowhere else, if it looks like an end or the rows vary.
static const char *find_sentinel(Inference *inference, const Table *table)
{
    const Samples *all = table_column(inference, table, 0, 1, 0);
    const char *last = table->shortest ? SAMPLE(all, all->len - 1).text : "";
    guint count = 0;
    for (guint i = 0; i < all->len; i++)
        count += g_str_equal(SAMPLE(all, i).text, last);
    for (guint i = 0; *last && i < table->rows->len; i++) {
        const Samples *row = table->rows->pdata[i];
        count += !g_str_equal(SAMPLE(row, row->len - 1).text, last) * all->len;
    }
    bool looks_so = search_has("^(?:0|-1)$", last) || kind_of(inference, last) == KIND_KEYWORD;
    return *last && count == table->rows->len && table->longest > 1 && table->level != LEVEL_WORD &&
                   (looks_so || table->shortest < table->longest)
               ? last
               : NULL;
}

// The shortest head and period that give each column one outline; or else a list of anything.
static Repetition find_repetition(Inference *inference, const Table *table, guint tail)
{
    for (guint size = 1; size <= MAX_HEAD + MAX_PERIOD; size++) {
        for (guint period = 1; period <= MIN(size, MAX_PERIOD); period++) {
            Repetition list = {size - period, period, tail, NULL};
            if (list.head <= MAX_HEAD && table->longest >= list.head + 2 * period + tail &&
                lengths_of(inference, table, list) && is_regular(inference, table, list))
                return list;
        }
    }
    return (Repetition){0, 1, tail, NULL};
}

static void emit_sequence(Inference *inference, const Table *table)
{
    ListGuess guess = inference->lists;
    bool may_repeat = guess != LISTS_NONE && inference->depth < MAX_DEPTH;
    if (may_repeat && table->level != LEVEL_WORD && emit_counted_list(inference, table))
        return;
    const char *sentinel =
        may_repeat && inference->depth == 0 ? find_sentinel(inference, table) : NULL;
    bool grows =
        table->level == LEVEL_TEXT
            ? inference->has_lines && (guess == LISTS_OF_LINES_AND_WORDS || guess == LISTS_OF_LINES)
            : table->level == LEVEL_LINE && inference->has_blanks && guess <= LISTS_OF_WORDS &&
                  samples_group(inference, table_column(inference, table, 0, 1, 0), LEVEL_WORD)
                          ->len == 1;
    if (table->shortest == table->longest && !sentinel && !grows) {
        emit_columns(inference, table, 0, (int)table->longest, "");
        return;
    }
    Repetition list = find_repetition(inference, table, sentinel != NULL);
    guint fixed = list.head + list.tail;
    list.range = kinds_lengths(inference, list.head > 0 || table->shortest > fixed,
                               (table->longest - fixed) / list.period,
                               inference->depth ? LEAST_ITEMS / 2 : LEAST_ITEMS);
    emit_columns(inference, table, 0, (int)list.head, "");
    emit_list(inference, table, list);
    emit(inference, "%s", sentinel ? LEVELS[table->level].parting : "");
    emit_literal(inference, sentinel ?: "");
}

// Arguments and records keep their number. A tuple of one would need a comma, and so has two.
static void emit_brackets(Inference *inference, const Samples *samples, bool follows_name)
{
    Table table = table_of(inference, samples, LEVEL_BRACKETS);
    const Samples *items = table_column(inference, &table, 0, 1, 0);
    const char *opener = SAMPLE(samples, 0).text;
    bool is_fixed =
        table.shortest == table.longest &&
        (items->len == 0 || (follows_name && *opener != '{') ||
         (inference->depth > 0 && samples->len > 1) ||
         samples_group(inference, items, LEVEL_CODE)->len > 1 ||
         (*opener == '(' && table.longest <= 2 && !is_bracketed(SAMPLE(items, 0).text)));
    // Of lists and tuples in one place, the list can have any length.
    for (guint i = 0; i < samples->len; i++)
        opener = *SAMPLE(samples, i).text == '[' ? SAMPLE(samples, i).text : opener;
    emit_literal(inference, (char[]){*opener, '\0'});
    if (is_fixed) {
        emit_columns(inference, &table, 0, (int)table.longest, "");
    } else {
        Repetition list = {0, 1, 0, NULL};
        const Samples *lengths = lengths_of(inference, &table, list);
        char *range = kinds_lengths(inference, table.shortest, table.longest, LEAST_ITEMS);
        if (*opener == '(' && *range == '1')
            *range = '2';
        list.range = name_count(inference, lengths, false) ?: name_count(inference, lengths, true) ?: range;
        emit_list(inference, &table, list);
    }
    emit_literal(inference, strchr(opener, '\0') - 1);
}

// All have the same tokens, but for their values.
static void emit_code(Inference *inference, const Samples *samples)
{
    Table table = table_of(inference, samples, LEVEL_CODE);
    for (guint i = 0; i < table.shortest; i++) {
        Samples *tokens = table_column(inference, &table, (int)i, 0, 0);
        const char *text = SAMPLE(tokens, 0).text;
        const char *before = i ? SAMPLE((Samples *)table.rows->pdata[0], i - 1).text : "";
        Kind kind = kind_of(inference, text);
        if (is_bracketed(text) && inference->depth < MAX_DEPTH)
            emit_brackets(inference, tokens, search_has("[\\w)\\]>]$", before));
        else if (kind == KIND_NUMBER || kind == KIND_QUOTED)
            emit_word(inference, tokens);
        else if (search_has("^(?i:true|false)$", text))
            emit(inference, "%s", g_ascii_isupper(*text) ? "{True|False}" : "{true|false}");
        else
            emit_literal(inference, text);
    }
}

static void emit_column(Inference *inference, const Samples *samples, Level level)
{
    const GPtrArray *groups = samples_group(inference, samples, level);
    // Lines such as 1 + 2 and 1 + 2 - 3 differ only in how often something is repeated.
    Table lines = level == LEVEL_LINE ? table_of(inference, samples, level) : (Table){0};
    if (groups->len > 1 && lines.rows && inference->lists != LISTS_NONE &&
        find_repetition(inference, &lines, 0).period > 1) {
        emit_sequence(inference, &lines);
        return;
    }
    bool is_choice = groups->len > 1;
    inference->depth += is_choice;
    for (guint i = 0; i < groups->len; i++) {
        emit(inference, "%s", !is_choice ? "" : i ? "|" : "{");
        if (level == LEVEL_WORD) {
            emit_word(inference, groups->pdata[i]);
        } else if (level == LEVEL_CODE) {
            emit_code(inference, groups->pdata[i]);
        } else {
            Table table = table_of(inference, groups->pdata[i], level);
            emit_sequence(inference, &table);
        }
    }
    emit(inference, "%s", is_choice ? "}" : "");
    inference->depth -= is_choice;
}

static void survey(Inference *inference, const GPtrArray *examples)
{
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    inference->vocabulary = samples_new(inference);
    for (guint i = 0; i < examples->len; i++) {
        GStrv fields = examples->pdata[i];
        const char *text = arena_keep(inference->arena, g_strjoinv(" ", fields), g_free);
        inference->is_lone &= search_has("^\\s*-?\\d+\\s*$", text);
        inference->has_blanks |= search_has("\\S +\\S", fields[FIELD_INPUT]);
        inference->has_lines |= search_has("\\n.", fields[FIELD_INPUT]);
        const Samples *tokens = samples_cut(inference, (Sample){text, i},
                                            *fields[FIELD_CALL] ? LEVEL_STRINGS : LEVEL_LINE);
        for (guint j = 0; j < tokens->len; j++) {
            if (search_has("[A-Za-z]", SAMPLE(tokens, j).text)) {
                g_hash_table_add(words, (gpointer)SAMPLE(tokens, j).text);
                samples_add(inference, inference->vocabulary,
                            *fields[FIELD_CALL] ? without_ends(SAMPLE(tokens, j).text)
                                                : slice_of_string(""),
                            i);
            }
        }
    }
    size_t uses = inference->vocabulary->len;
    inference->has_vocabulary = uses >= 4 && 5 * (size_t)g_hash_table_size(words) <= 2 * uses;
}

static char *infer_field(Inference inference, const GPtrArray *examples, const Samples *members,
                         FormField field)
{
    static const Level levels[FIELD_COUNT] = {LEVEL_CODE, LEVEL_LINE, LEVEL_TEXT};
    g_autoptr(GArray) counts = inference.counts = g_array_new(FALSE, FALSE, sizeof(Count));
    inference.notation = arena_array(inference.arena);
    inference.is_code = field == FIELD_CALL;
    inference.has_blanks &= field == FIELD_INPUT;
    Samples *samples = samples_new(&inference);
    bool has_newline = field != FIELD_INPUT;
    for (guint i = 0; i < members->len; i++) {
        const char *text = ((GStrv)examples->pdata[SAMPLE(members, i).example])[field];
        has_newline |= g_str_has_suffix(text, "\n");
        samples_add(&inference, samples, slice_of_string(text), SAMPLE(members, i).example);
    }
    if (!*SAMPLE(samples, 0).text)
        return g_strdup("");
    emit_column(&inference, samples, levels[field]);
    // To a program that reads characters, a newline at the end is one more.
    emit(&inference, "%s",
         has_newline                          ? ""
         : inference.constants->reads_numbers ? "\\c"
                                              : "{|\\n}\\c");
    g_ptr_array_add(inference.notation, NULL);
    return g_strjoinv("", (char **)inference.notation->pdata);
}

GPtrArray *infer_forms(const GPtrArray *examples, const Constants *constants, ListGuess lists)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) in_text = g_hash_table_new(g_str_hash, g_str_equal),
                          in_code = g_hash_table_new(g_str_hash, g_str_equal);
    Inference inference = {constants, lists, arena, .is_lone = true, .kinds = {in_text, in_code}};
    survey(&inference, examples);
    Samples *outlines = samples_new(&inference);
    for (guint i = 0; i < examples->len; i++) {
        GStrv fields = examples->pdata[i];
        inference.is_code = true;
        const char *call = outline_of(&inference, (Sample){fields[FIELD_CALL], i}, LEVEL_CODE);
        inference.is_code = false;
        g_autofree char *outline =
            g_strdup_printf("%s\n%s\n%d %u", call,
                            outline_of(&inference, (Sample){fields[FIELD_ARGS], i}, LEVEL_LINE),
                            !*fields[FIELD_INPUT], lists == LISTS_NONE ? i : 0);
        samples_add(&inference, outlines, slice_of_string(outline), i);
    }
    const GPtrArray *groups = samples_group(&inference, outlines, LEVEL_STRINGS);
    GPtrArray *forms = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < groups->len; i++) {
        GStrv form = g_new0(char *, FIELD_COUNT + 1);
        for (FormField field = 0; field < FIELD_COUNT; field++)
            form[field] = infer_field(inference, examples, groups->pdata[i], field);
        if ((*form[0] || *form[1] || *form[2]) &&
            !g_ptr_array_find_with_equal_func(forms, form, (GEqualFunc)g_strv_equal, NULL))
            g_ptr_array_add(forms, form);
        else
            g_strfreev(form);
    }
    return forms;
}
