#include "author/hunt/columns.h"

#include "base/search.h"

#include <string.h>

#define GROUP "(?<group>[[({](?:" QUOTED "|[^][(){}]|(?&group))*+[])}])"

const Cutting LEVELS[] = {
    [LEVEL_TEXT] = {"(?m)^[^\\r\\n]*", "\\n", " lines", LEVEL_LINE},
    [LEVEL_LINE] = {"(?:" QUOTED ")(?!\\S)|\\S+", " ", "", LEVEL_WORD},
    [LEVEL_WORD] = {"(?:^-)?\\d+(?:\\.\\d+)?|\\D+", "", " by ''", LEVEL_WORD},
    [LEVEL_CODE] = {QUOTED "|" GROUP "|(?<![\\w)\\]])" NUMERAL "|\\w+|[\\s\\S]", "", "",
                    LEVEL_CODE},
    [LEVEL_BRACKETS] = {"(?=\\S)(?:" QUOTED "|" GROUP "|[^,])+", ", ", " by ', '", LEVEL_CODE},
    [LEVEL_STRINGS] = {QUOTED, "", "", LEVEL_WORD},
};

static Kind find_kind(const Inference *inference, const char *word)
{
    const Constants *constants = inference->constants;
    g_autofree char *lower = g_ascii_strdown(word, -1);
    bool reads_numbers = constants->reads_numbers || inference->is_code;
    if (search_has("^-?(?:0|[1-9]\\d{0,11})(?:\\.\\d{1,6})?$", word) &&
        (reads_numbers || !search_has("^\\d+$", word)))
        return KIND_NUMBER;
    if (reads_numbers && search_has(PADDED, word))
        return KIND_NUMBER;
    if (search_has("^\\d+$", word))
        return KIND_DIGITS;
    if (search_has("^(?:" QUOTED ")$", word))
        return KIND_QUOTED;
    if (search_has("^(?:--?[A-Za-z].*|[[:punct:]]*|\\w+\\.[a-z]{1,4})$", word) ||
        (constants->words && g_hash_table_contains(constants->words, lower)))
        return KIND_KEYWORD;
    if (reads_numbers && search_has("^\\D*\\d[^A-Za-z]*$", word))
        return KIND_MIXED;
    return !constants->words || inference->has_vocabulary ? KIND_KEYWORD : KIND_WORD;
}

Kind kind_of(const Inference *inference, const char *word)
{
    GHashTable *known = inference->kinds[inference->is_code];
    if (!g_hash_table_contains(known, word))
        g_hash_table_insert(known, (gpointer)word, GINT_TO_POINTER(find_kind(inference, word)));
    return GPOINTER_TO_INT(g_hash_table_lookup(known, word));
}

Samples *samples_new(Inference *inference)
{
    return arena_keep(inference->arena, g_array_new(FALSE, FALSE, sizeof(Sample)),
                      (GDestroyNotify)g_array_unref);
}

void samples_add(Inference *inference, Samples *samples, Slice text, guint example)
{
    g_array_append_vals(samples, &(Sample){arena_text(inference->arena, text), example}, 1);
}

Slice without_ends(const char *text)
{
    return (Slice){text + 1, strlen(text) - 2};
}

Samples *samples_cut(Inference *inference, Sample sample, Level level)
{
    Samples *items = samples_new(inference);
    Slice text = level == LEVEL_BRACKETS ? without_ends(sample.text) : slice_of_string(sample.text);
    g_autoptr(GRegex) item = g_regex_new(LEVELS[level].item, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(item, text.data, (gssize)text.length, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        samples_add(inference, items, slice_of_string(found), sample.example);
    }
    return items;
}

Table table_of(Inference *inference, const Samples *samples, Level level)
{
    Table table = {samples, arena_array(inference->arena), level, G_MAXUINT, 0};
    for (guint i = 0; i < samples->len; i++) {
        Samples *row = samples_cut(inference, SAMPLE(samples, i), level);
        g_ptr_array_add(table.rows, row);
        table.shortest = MIN(table.shortest, row->len);
        table.longest = MAX(table.longest, row->len);
    }
    return table;
}

Samples *table_column(Inference *inference, const Table *table, int first, guint period, guint tail)
{
    Samples *samples = samples_new(inference);
    FOR_EACH (const Samples *, row, table->rows) {
        for (guint j = first < 0 ? row->len + first : (guint)first; j + tail < row->len;
             j += period ?: row->len)
            g_array_append_val(samples, SAMPLE(row, j));
    }
    return samples;
}

bool is_bracketed(const char *text)
{
    return *text && strchr("([{", *text) && search_has("^" GROUP "$", text);
}

const char *outline_of(Inference *inference, Sample sample, Level level)
{
    GString *outline = g_string_new(level == LEVEL_STRINGS ? sample.text : NULL);
    const Samples *items =
        level == LEVEL_LINE || level == LEVEL_CODE ? samples_cut(inference, sample, level) : NULL;
    for (guint i = 0; items && i < items->len; i++) {
        const char *text = SAMPLE(items, i).text;
        Kind kind = kind_of(inference, text);
        if (level == LEVEL_CODE && is_bracketed(text))
            g_string_append_printf(
                outline, "(%u",
                i && *text == '(' ? samples_cut(inference, SAMPLE(items, i), LEVEL_BRACKETS)->len
                                  : 0);
        else if (level == LEVEL_CODE && kind != KIND_NUMBER && kind != KIND_QUOTED)
            g_string_append(outline, search_has("^(?i:true|false)$", text) ? "b" : text);
        else if (kind == KIND_KEYWORD || !outline->len ||
                 outline->str[outline->len - 1] != (char)kind)
            g_string_append_c(outline, (char)kind);
    }
    if (level == LEVEL_WORD)
        g_string_append_c(outline, (char)kind_of(inference, sample.text));
    return arena_keep(inference->arena, g_string_free(outline, FALSE), g_free);
}

GPtrArray *samples_group(Inference *inference, const Samples *samples, Level level)
{
    GPtrArray *groups = arena_array(inference->arena);
    g_autoptr(GHashTable) by_outline = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < samples->len; i++) {
        const char *outline = outline_of(inference, SAMPLE(samples, i), level);
        Samples *own = g_hash_table_lookup(by_outline, outline);
        if (!own)
            g_ptr_array_add(groups, own = samples_new(inference));
        g_hash_table_insert(by_outline, (gpointer)outline, own);
        g_array_append_val(own, SAMPLE(samples, i));
    }
    return groups;
}

void samples_add_length(Inference *inference, Samples *lengths, size_t length, guint example)
{
    g_autofree char *text = g_strdup_printf("%zu", length);
    samples_add(inference, lengths, slice_of_string(text), example);
}
