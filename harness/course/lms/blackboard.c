// Blackboard names a file TITLE_USERNAME_attempt_TIME_FILE, where both the title and the username
// may hold underscores. A note on each attempt gives the student's name, and which files are theirs
// under which names.
#include "course/lms/lms.h"

#include "base/fileset.h"
#include "base/search.h"
#include "base/sizes.h"

#define COLUMN_ID "\\|\\d+$"

enum {
    NOTE_HEAD_BYTES = 512,
    NOTE_MAX_BYTES = 2 * MB,
};

// A note starts "Name: FULL NAME (USERNAME)". Gives the length of the title and its underscore,
// or 0 if the note does not tell.
static size_t read_note(const Listing *listing, const GRegex *heading, Claim *note)
{
    g_autoptr(GBytes) bytes = listing->read(note->entry, NOTE_HEAD_BYTES, listing->context);
    g_autofree char *text = slice_to_string(slice_of_bytes(bytes));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(heading, text, 0, &match))
        return 0;
    g_autofree char *username = g_match_info_fetch(match, 2);
    g_autofree char *ending = g_strconcat("_", username, NULL);
    if (!g_str_has_suffix(note->id, ending))
        return 0;
    note->name = g_match_info_fetch(match, 1);
    return strlen(note->id) - strlen(username);
}

// How much all ids share, up to an underscore that is not the end of any.
static size_t shared_length(const GPtrArray *claims)
{
    Slice shared = slice_of_string(((const Claim *)claims->pdata[0])->id);
    FOR_EACH (const Claim *, claim, claims)
        shared.length = slice_shared_start(shared, (Slice){claim->id, strlen(claim->id) - 1});
    while (shared.length > 0 && shared.data[shared.length - 1] != '_')
        shared.length--;
    return shared.length;
}

// The values of the tab-indented lines that end a note: for each file its original name, then its
// stored one. What students write stands further up, and so cannot pass for such a list.
static GPtrArray *listed_names(Slice note)
{
    GPtrArray *names = strings_new();
    for (Slice line; slice_next_line(&note, &line);) {
        const char *colon = memchr(line.data, ':', line.length);
        Slice value = slice_trim(slice_from(line, colon ? (size_t)(colon + 1 - line.data) : 0));
        if (colon && line.data[0] == '\t')
            g_ptr_array_add(names, g_strndup(value.data, value.length));
        else if (value.length > 0 || colon)
            g_ptr_array_set_size(names, 0);
    }
    return names;
}

typedef struct {
    const Listing *listing;
    GPtrArray *claims;
    GHashTable *entries;     // from a name to its index, plus 1
    Claim **by_entry;        // NULL for an entry that is nobody's yet
    GHashTable *file_counts; // from attempt_key() to how many files bear that prefix
} NoteReader;

static char *attempt_key(const Claim *claim)
{
    return g_strdup_printf("%s %jd", claim->id, (intmax_t)claim->attempt);
}

static Claim *claim_for(NoteReader *reader, const Claim *note, size_t entry)
{
    Claim *claim = claim_new(entry);
    claim->id = g_strdup(note->id);
    claim->attempt = note->attempt;
    g_ptr_array_add(reader->claims, claim);
    return claim;
}

static void follow_list(NoteReader *reader, const Claim *note)
{
    g_autoptr(GBytes) bytes =
        reader->listing->read(note->entry, NOTE_MAX_BYTES, reader->listing->context);
    g_autoptr(GPtrArray) names = listed_names(slice_of_bytes(bytes));
    g_autofree char *key = attempt_key(note);
    size_t present = GPOINTER_TO_SIZE(g_hash_table_lookup(reader->file_counts, key));
    const char *missing = NULL;
    for (size_t i = 0; i + 1 < names->len; i += 2) {
        const char *original = names->pdata[i];
        original = strrchr(original, '/') ? strrchr(original, '/') + 1 : original;
        size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(reader->entries, names->pdata[i + 1]));
        if (!fileset_name_is_safe(original) || strlen(original) > NAME_MAX)
            continue;
        if (!found) {
            missing = original;
            continue;
        }
        Claim **claim = &reader->by_entry[found - 1];
        if (!*claim) {
            *claim = claim_for(reader, note, found - 1);
            present++;
        } else if (!(*claim)->file || !g_str_equal((*claim)->id, note->id)) {
            continue;
        }
        g_free((*claim)->file);
        (*claim)->file = g_strdup(original);
    }
    // An archiver may have respelled a name, so a file is missing only if the count is short too.
    if (missing && present < names->len / 2)
        claim_for(reader, note, NO_ENTRY)->file = g_strdup(missing);
}

static void follow_lists(const Listing *listing, GPtrArray *claims)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) counts = string_table_new();
    g_autofree Claim **by_entry = g_new0(Claim *, listing->names->len);
    for (size_t i = 0; i < listing->names->len; i++)
        g_hash_table_insert(entries, listing->names->pdata[i], GSIZE_TO_POINTER(i + 1));
    size_t named = claims->len;
    for (size_t i = 0; i < named; i++) {
        Claim *claim = by_entry[((Claim *)claims->pdata[i])->entry] = claims->pdata[i];
        if (claim->file)
            string_table_count(counts, attempt_key(claim));
    }
    NoteReader reader = {listing, claims, entries, by_entry, counts};
    for (size_t i = 0; i < named; i++)
        if (!((const Claim *)claims->pdata[i])->file)
            follow_list(&reader, claims->pdata[i]);
}

static bool refine(const Listing *listing, GPtrArray *claims, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GRegex) heading =
        g_regex_new("\\A[^:\\n]*: *([^\\n]*?) *\\(([^()\\n]+)\\)\\s", G_REGEX_RAW, 0, NULL);
    // Usernames can share a start too, which only a note reveals.
    size_t title_length = shared_length(claims);
    FOR_EACH (Claim *, claim, claims) {
        size_t told = claim->file ? 0 : read_note(listing, heading, claim);
        if (told)
            title_length = MIN(title_length, told);
    }
    for (size_t i = 0; i < claims->len; i++) {
        char *id = ((Claim *)claims->pdata[i])->id;
        memmove(id, id + title_length, strlen(id + title_length) + 1);
    }
    follow_lists(listing, claims);
    return true;
}

static bool is_head(const Sheet *sheet, size_t row)
{
    if (sheet_find(sheet, row, TITLES("Username")) == NO_COLUMN)
        return false;
    for (size_t column = sheet_width(sheet, row); column > 0; column--)
        if (search_has(COLUMN_ID, sheet_text(sheet, row, column - 1)))
            return true;
    return false;
}

static void survey(const Sheet *sheet, GradebookLayout *layout)
{
    layout_survey_people(sheet, layout, TITLES("Username", "Student ID"));
    layout->comment_column = sheet_find(sheet, sheet->head, TITLES("Feedback to Learner"));
    layout->comment_format_column = sheet_find(sheet, sheet->head, TITLES("Feedback Format"));
}

static bool holds_grades(const Sheet *sheet, const GradebookLayout *layout G_GNUC_UNUSED,
                         size_t column)
{
    const char *title = sheet_text(sheet, sheet->head, column);
    return search_has(COLUMN_ID, title) && !strstr(title, ": up to "); // which marks a total
}

static bool finish(const Sheet *sheet, GradebookLayout *layout, GError **error)
{
    const char *title = sheet_text(sheet, sheet->head, layout->grade_column);
    g_autofree char *display = search_first(
        "\\d (Percentage|Letter|Text|Complete/Incomplete)\\] *" COLUMN_ID, title, NULL);
    if (display)
        return fail_at(error, sheet_place(sheet, sheet->head, layout->grade_column),
                       "this column is shown as %s, and would not take points; set its primary "
                       "display to Score and download it again",
                       display);
    g_autofree char *maximum =
        search_first("\\[[^][\\d]*(\\d[\\d.,]*)[^][]*\\] *" COLUMN_ID, title, NULL);
    layout_take_maximum(layout, layout->grade_column, maximum);
    return true;
}

const Lms lms_blackboard = {
    .title = "Blackboard",
    .download.patterns = {"(?<id>.+?)_attempt_(?<attempt>\\d{4}(?:-\\d\\d){5})"
                          "(?:\\.txt|_(?<file>[^/]+)/?)"},
    .download.refine = refine,
    .gradebook = {is_head, survey, holds_grades, finish, .title_ending = " \\[[^[]*" COLUMN_ID,
                  .placeholders = {"Needs Grading", "Needs Marking", "In Progress"}},
    .lateness.handed_in = lms_time_from_digits,
};
