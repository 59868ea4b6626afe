#include "course/gradebook/match.h"

#include "base/text.h"

#define SEVERAL (NOBODY - 1)

typedef struct {
    const Sheet *sheet;
    const GradebookLayout *layout;
    const GPtrArray *students;
    RowOwner *owners;
    const char **teams; // for each row, the group through which it found its owner, or NULL
} RowMatcher;

static const Student *student_at(const RowMatcher *matcher, size_t index)
{
    return matcher->students->pdata[index];
}

bool gradebook_is_student_row(const Sheet *sheet, const GradebookLayout *layout, size_t row)
{
    bool has_id = *sheet_text(sheet, row, layout->id_column);
    bool has_name = *sheet_text(sheet, row, layout->name_column);
    return row >= layout->first_row && (has_id || (has_name && row != layout->maximum_row));
}

char *gradebook_row_name(const Sheet *sheet, const GradebookLayout *layout, size_t row)
{
    return g_strstrip(g_strconcat(sheet_text(sheet, row, layout->first_name_column), " ",
                                  sheet_text(sheet, row, layout->name_column), NULL));
}

// The cell of a row that may be a student's, without what the LMS puts before an id; else "".
static const char *key_at(const RowMatcher *matcher, size_t row, size_t column)
{
    if (!gradebook_is_student_row(matcher->sheet, matcher->layout, row))
        return "";
    const char *key = sheet_text(matcher->sheet, row, column);
    return matcher->layout->lms->gradebook.numbers_ids && column == matcher->layout->id_column
               ? key + strcspn(key, G_CSET_DIGITS)
               : key + strspn(key, matcher->layout->lms->gradebook.key_prefix ?: "");
}

GHashTable *gradebook_row_ids(Arena *arena, const Sheet *sheet, const GradebookLayout *layout)
{
    GHashTable *ids = arena_table(arena);
    for (size_t row = 0; row < sheet->rows->len; row++)
        g_hash_table_add(
            ids, (char *)key_at(&(RowMatcher){sheet, .layout = layout}, row, layout->id_column));
    return ids;
}

static size_t find_by_id(const RowMatcher *matcher, const Lookup *lookup, size_t row, size_t column)
{
    return lookup_index(lookup, key_at(matcher, row, column));
}

// One student's number can be another's in a second column, so all numbers are looked up in one:
// the one that knows the most students.
static size_t best_key_column(const RowMatcher *matcher, const Lookup *lookup)
{
    size_t best = matcher->layout->id_column;
    size_t most = 0;
    for (size_t i = 0; i < matcher->layout->key_count; i++) {
        size_t column = matcher->layout->keys[i];
        g_autofree bool *seen = g_new0(bool, matcher->students->len);
        size_t known = 0;
        for (size_t row = 0; row < matcher->sheet->rows->len; row++) {
            size_t owner = find_by_id(matcher, lookup, row, column);
            if (owner != NOBODY && !seen[owner])
                known += seen[owner] = true;
        }
        if (known > most) {
            best = column;
            most = known;
        }
    }
    return best;
}

// `key_column` is NO_COLUMN where the ids are not known to be the gradebook's own.
static void match_by_id(RowMatcher *matcher, size_t key_column)
{
    const GradebookLayout *layout = matcher->layout;
    g_autoptr(Lookup) lookup = lookup_new(matcher->students, LOOKUP_IDS);
    if (key_column == NO_COLUMN)
        key_column = best_key_column(matcher, lookup);
    for (size_t row = 0; row < matcher->sheet->rows->len; row++) {
        size_t owner = find_by_id(matcher, lookup, row, key_column);
        for (size_t i = 0; owner == NOBODY && i < layout->key_count; i++)
            if (strchr(sheet_text(matcher->sheet, row, layout->keys[i]), '@'))
                owner = find_by_id(matcher, lookup, row, layout->keys[i]);
        matcher->owners[row].student = owner;
    }
}

// A name as it is in a file's name too: without the signs that those cannot hold.
static char *file_spelling(const char *name)
{
    g_autofree char *spelling = roster_spelling(name);
    GString *kept = g_string_new(NULL);
    for (const char *at = g_strdelimit(spelling, "_", ' '); *at; at++)
        if (!strchr("&<>\"`|':/\\?*", *at) && !(*at == ' ' && g_str_has_suffix(kept->str, " ")))
            g_string_append_c(kept, *at);
    return g_strstrip(g_string_free(kept, FALSE));
}

static GPtrArray *sorted_words(const char *name)
{
    g_autofree char *spelling = file_spelling(name);
    char **tokens = g_str_tokenize_and_fold(spelling, NULL, NULL);
    GPtrArray *words = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (char **token = tokens; *token; token++)
        g_ptr_array_add(words, *token);
    g_free(tokens);
    text_sort(words);
    return words;
}

// Equal for "Ann Doe" and "Doe, Ann".
static char *person_key(const char *name)
{
    g_autoptr(GPtrArray) words = sorted_words(name);
    return g_strjoinv(" ", (char **)words->pdata);
}

bool names_are_alike(const char *a, const char *b)
{
    int counts[2][G_MAXUINT8 + 1] = {0};
    for (int side = 0; side < 2; side++) {
        g_autofree char *key = person_key(side ? a : b);
        for (const char *at = key; *at; at++)
            counts[side][(guchar)*at] += *at != ' ';
    }
    return memcmp(counts[0], counts[1], sizeof counts[0]) == 0;
}

// Whether `name` has every word of `part`.
static bool name_holds(const char *name, const char *part)
{
    g_autoptr(GPtrArray) words = sorted_words(name);
    g_autoptr(GPtrArray) wanted = sorted_words(part);
    for (guint i = 0; i < wanted->len; i++)
        if (!g_ptr_array_find_with_equal_func(words, wanted->pdata[i], g_str_equal, NULL))
            return false;
    return true;
}

typedef char *NameKey(const char *name);

// From the key of each name that the download gives, to its student's index or SEVERAL.
static GHashTable *index_names(const RowMatcher *matcher, NameKey *key_of)
{
    GHashTable *index = string_table_new();
    for (size_t i = 0; i < matcher->students->len; i++) {
        if (student_at(matcher, i)->is_plain)
            continue;
        char *key = key_of(student_at(matcher, i)->name);
        g_hash_table_insert(index, key,
                            GSIZE_TO_POINTER(g_hash_table_contains(index, key) ? SEVERAL : i));
    }
    return index;
}

static RowOwner find_by_name(GHashTable *index, NameKey *key_of, const char *name)
{
    g_autofree char *key = key_of(name);
    void *found;
    if (!*key || !g_hash_table_lookup_extended(index, key, NULL, &found))
        return (RowOwner){.student = NOBODY};
    if (GPOINTER_TO_SIZE(found) == SEVERAL)
        return (RowOwner){NOBODY, "several submissions bear this name"};
    return (RowOwner){.student = GPOINTER_TO_SIZE(found)};
}

// Whether the row's owner is an entry that someone put beside the download, named after an id.
static bool has_plain_owner(const RowMatcher *matcher, size_t row)
{
    size_t owner = matcher->owners[row].student;
    return owner != NOBODY && student_at(matcher, owner)->is_plain;
}

static void match_by_name(RowMatcher *matcher)
{
    g_autoptr(GHashTable) index = index_names(matcher, person_key);
    for (size_t row = matcher->layout->first_row; row < matcher->sheet->rows->len; row++) {
        g_autofree char *name = gradebook_row_name(matcher->sheet, matcher->layout, row);
        if (!has_plain_owner(matcher, row))
            matcher->owners[row] = find_by_name(index, person_key, name);
    }
}

// In another language, it is the column beside the names that holds the download's names.
static size_t find_group_column(const RowMatcher *matcher, GHashTable *index)
{
    const Sheet *sheet = matcher->sheet;
    const GradebookLayout *layout = matcher->layout;
    if (!layout->has_foreign_titles)
        return layout->team_column;
    for (size_t column = layout->name_column + 1; column < layout->grade_column; column++)
        for (size_t row = layout->first_row; row < sheet->rows->len; row++)
            if (find_by_name(index, file_spelling, sheet_text(sheet, row, column)).student !=
                NOBODY)
                return column;
    return NO_COLUMN;
}

// Nothing in the download tells a team's id from a participant's, so the name has to agree.
static void match_teams(RowMatcher *matcher)
{
    const Sheet *sheet = matcher->sheet;
    const GradebookLayout *layout = matcher->layout;
    g_autoptr(GHashTable) index = index_names(matcher, file_spelling);
    size_t group_column = find_group_column(matcher, index);
    for (size_t row = layout->first_row; row < sheet->rows->len; row++) {
        RowOwner *owner = &matcher->owners[row];
        const char *group = sheet_text(sheet, row, group_column);
        RowOwner team = find_by_name(index, file_spelling, group);
        if (has_plain_owner(matcher, row))
            continue;
        if (team.student != NOBODY || team.doubt) {
            *owner = team;
            matcher->teams[row] = group;
        } else if (owner->student != NOBODY) {
            const char *own = student_at(matcher, owner->student)->name;
            const char *name = sheet_text(sheet, row, layout->name_column);
            bool is_blind = name_holds(sheet_text(sheet, row, layout->id_column), own);
            if (is_blind || name_holds(own, name) ||
                (group_column == NO_COLUMN && name_holds(name, own)))
                continue;
            *owner = (RowOwner){
                NOBODY, group_column == NO_COLUMN
                            ? "the submission with this id bears another name, perhaps a team's"
                            : NULL};
        }
    }
}

static void doubt_unreadable_names(const RowMatcher *matcher)
{
    for (size_t row = matcher->layout->first_row; row < matcher->sheet->rows->len; row++) {
        g_autofree char *name = gradebook_row_name(matcher->sheet, matcher->layout, row);
        if (matcher->owners[row].student == NOBODY && !g_utf8_validate(name, -1, NULL))
            matcher->owners[row].doubt = "the name cannot be read; save the file as \"CSV UTF-8\"";
    }
}

static void raise_doubts(const RowMatcher *matcher)
{
    size_t rows = matcher->sheet->rows->len;
    g_autofree size_t *first_rows = g_new0(size_t, matcher->students->len); // 0 is no student's
    g_autofree bool *is_shared = g_new0(bool, matcher->students->len);
    for (size_t row = 0; row < rows; row++) {
        size_t owner = matcher->owners[row].student;
        if (owner == NOBODY)
            continue;
        if (student_at(matcher, owner)->is_in_doubt)
            matcher->owners[row].doubt = "the name of the file fits another student too";
        if (!first_rows[owner])
            first_rows[owner] = row;
        else if (!matcher->teams[row] ||
                 g_strcmp0(matcher->teams[row], matcher->teams[first_rows[owner]]) != 0)
            is_shared[owner] = true;
    }
    for (size_t row = 0; row < rows; row++)
        if (matcher->owners[row].student != NOBODY && is_shared[matcher->owners[row].student])
            matcher->owners[row].doubt = "another row fits the same student";
}

RowOwner *gradebook_match(const Sheet *sheet, const GradebookLayout *layout, const Roster *roster,
                          GError **error)
{
    g_autofree RowOwner *owners = g_new0(RowOwner, sheet->rows->len);
    g_autofree const char **teams = g_new0(const char *, sheet->rows->len);
    RowMatcher matcher = {sheet, layout, roster->students, owners, teams};
    LmsDownloadIds ids = roster->lms ? roster->lms->download.ids : IDS_SHARED;
    bool has_own_ids = roster->lms && roster->lms == layout->lms && ids != IDS_IN_NO_GRADEBOOK;
    match_by_id(&matcher, has_own_ids ? layout->id_column : NO_COLUMN);
    if (has_own_ids && ids == IDS_OF_TEAMS)
        match_teams(&matcher);
    else if (ids != IDS_SHARED)
        match_by_name(&matcher);
    if (ids != IDS_SHARED)
        doubt_unreadable_names(&matcher);
    raise_doubts(&matcher);

    for (size_t row = 0; row < sheet->rows->len; row++)
        if (owners[row].student != NOBODY || owners[row].doubt)
            return g_steal_pointer(&owners);
    const Student *example = student_at(&matcher, 0);
    fail_at(error, sheet_place(sheet, sheet->head, layout->id_column),
            "no row is of a student of this class, such as \"%s\"; download this assignment's "
            "gradebook%s",
            ids == IDS_IN_NO_GRADEBOOK ? example->name : example->id,
            ids == IDS_IN_NO_GRADEBOOK ? " with first and last names"
                                       : ", or name each submission after its student's id");
    return NULL;
}
