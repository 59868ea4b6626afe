// Canvas names a file NAME[_LATE]_USERID_ATTACHMENTID_FILE. A group's NAME may end in a number and
// a FILE may start with one, so such a name can be read in several ways. The gradebook decides
// between them, and where it does not, the claim is in doubt.
#include "course/lms/lms.h"

#include "base/search.h"
#include "base/sizes.h"
#include "grade/submission/role.h"
#include "source/source.h"

#define LATE "_LATE"
#define RENAMED "-(?:[1-7]|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})"
#define TITLE_ENDING " \\(\\d+\\)$"

enum {
    RENAMED_MAX_FILES = 100,    // each is compared with every other
    USER_HEAD_BYTES = 256 * KB, // how far into a file its includes are looked for
};

// A Claim for each way to read `entry`, from left to right. None lies beyond the late mark.
static GPtrArray *find_readings(const GRegex *ids, const Listing *listing, size_t entry)
{
    const char *name = listing->names->pdata[entry];
    GPtrArray *readings = g_ptr_array_new_with_free_func(claim_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (bool found = g_regex_match(ids, name, 0, &match); found;) {
        int name_end = 0;
        g_match_info_fetch_pos(match, 0, &name_end, NULL);
        Claim *reading = claim_new(entry);
        reading->name = g_strndup(name, name_end);
        reading->id = g_match_info_fetch(match, 1);
        reading->file = g_match_info_fetch(match, 2);
        reading->upload = g_ascii_strtoll(name + name_end + strlen(reading->id) + 2, NULL, 10);
        reading->late = g_str_has_suffix(reading->name, LATE);
        if (reading->late)
            reading->name[name_end - strlen(LATE)] = '\0';
        g_ptr_array_add(readings, reading);
        found = !reading->late && g_match_info_next(match, NULL);
    }
    return readings;
}

// What the whole download and the gradebook say about each reading.
typedef struct {
    const KnownIds *known;
    GHashTable *names;   // from each id that some entry gives beyond doubt, to its NAME
    GHashTable *uploads; // from upload_key() to how many readings have it
} Evidence;

typedef enum {
    READING_IMPOSSIBLE, // a user has only one name, and an attachment is only one file
    READING_POSSIBLE,
    READING_ENROLLED,
    READING_CONFIRMED, // by another file of that name and id
} Likelihood;

static char *upload_key(const Claim *reading)
{
    return g_strdup_printf("%s %jd", reading->id, (intmax_t)reading->upload);
}

static bool holds(GHashTable *ids, const Claim *reading)
{
    return ids && g_hash_table_contains(ids, reading->id);
}

static Likelihood likelihood(const Claim *reading, const Evidence *evidence)
{
    const char *name = g_hash_table_lookup(evidence->names, reading->id);
    g_autofree char *key = upload_key(reading);
    if (GPOINTER_TO_SIZE(g_hash_table_lookup(evidence->uploads, key)) > 1 ||
        (name && !g_str_equal(name, reading->name)))
        return READING_IMPOSSIBLE;
    if (name)
        return READING_CONFIRMED;
    return holds(evidence->known->enrolled, reading) ? READING_ENROLLED : READING_POSSIBLE;
}

// Of equals, the one that was graded before counts, and else the first, since students choose the
// end of a name and not its start.
static Claim *choose(GPtrArray *readings, const Evidence *evidence)
{
    GHashTable *graded = evidence->known->graded;
    guint best = 0;
    for (guint i = 1; i < readings->len; i++) {
        int lead = (int)likelihood(readings->pdata[i], evidence) -
                   (int)likelihood(readings->pdata[best], evidence);
        if (lead > 0 || (lead == 0 && holds(graded, readings->pdata[i]) &&
                         !holds(graded, readings->pdata[best])))
            best = i;
    }
    Claim *chosen = g_ptr_array_steal_index(readings, best);
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    FOR_EACH (const Claim *, other, readings) {
        if (g_str_equal(other->id, chosen->id) || likelihood(other, evidence) == READING_IMPOSSIBLE)
            continue;
        g_strv_builder_add(others, other->id);
        chosen->is_in_doubt |= likelihood(other, evidence) == likelihood(chosen, evidence);
    }
    chosen->other_ids = g_strv_builder_end(others);
    return chosen;
}

static void reread(const Listing *listing, GPtrArray *claims)
{
    g_autoptr(GRegex) ids =
        g_regex_new("_(?=(\\d+)_(?:\\d+_|(?=(?:text|link)\\.html$))([^/]+))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) uploads = string_table_new();
    Evidence evidence = {&listing->known, names, uploads};
    FOR_EACH (const Claim *, claim, claims) {
        GPtrArray *readings =
            claim->name ? find_readings(ids, listing, claim->entry) : g_ptr_array_new();
        g_ptr_array_add(all, readings);
        if (readings->len == 1)
            g_hash_table_insert(names, claim->id, claim->name);
        FOR_EACH (const Claim *, reading, readings)
            string_table_count(uploads, upload_key(reading));
    }
    for (guint i = 0; i < claims->len; i++) {
        if (((const GPtrArray *)all->pdata[i])->len < 2)
            continue;
        claim_free(claims->pdata[i]);
        claims->pdata[i] = choose(all->pdata[i], &evidence);
    }
}

// Canvas renames a file that a student uploads again: main.cpp becomes main-1.cpp. This gives the
// name without that, or NULL.
static char *unrenamed(const char *name)
{
    // Before all extensions, before the last, or at the end of what Canvas takes to have none.
    static const char *const forms[] = {"^([^.]+?)" RENAMED "(\\..*)$",
                                        "^(.+?)" RENAMED "(\\.[^.]*|)$"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_auto(GStrv) parts = g_regex_split_simple(forms[i], name, G_REGEX_RAW, 0);
        if (g_strv_length(parts) > 2)
            return g_strconcat(parts[1], parts[2], NULL);
    }
    return NULL;
}

// Whether `user` needs a file to be called `name`: a source that includes
// it or quotes it as data, or a makefile or script that mentions it.
static bool is_needed_as(const char *name, const File *user)
{
    Slice content = slice_of_bytes(user->content);
    if (role_of(user->name) != ROLE_SOURCE)
        return role_of(user->name) == ROLE_OTHER && slice_contains(content, name);
    // Only in quotes: a comment may well name the file as it was downloaded again.
    g_autofree char *quoted = g_strconcat("\"", name, "\"", NULL);
    if (role_of(name) != ROLE_SOURCE)
        return slice_contains(content, quoted) ||
               slice_contains(content, g_strdelimit(quoted, "\"", '\''));
    g_autoptr(Source) source = slice_contains(content, name) ? source_read(user, NULL) : NULL;
    for (guint i = 0; source && i < source->imports->len; i++) {
        const char *import = g_array_index(source->imports, SourceImport, i).name;
        if (g_str_equal(import + (g_str_has_prefix(import, "./") ? 2 : 0), name))
            return true;
    }
    return false;
}

// A name that looks renamed may be the student's own. All files were handed in together, so
// part-1.c beside part-2.c or part.c is; and so is one that another file needs as it is.
static char *original_name(const Listing *listing, const GPtrArray *claims, const Claim *claim)
{
    g_autofree char *original =
        claim->upload && claims->len <= RENAMED_MAX_FILES ? unrenamed(claim->file) : NULL;
    for (guint i = 0; original && i < claims->len; i++) {
        const Claim *other = claims->pdata[i];
        if (g_str_equal(other->file, claim->file))
            continue;
        g_autofree char *others = unrenamed(other->file);
        if (g_str_equal(other->file, original) || g_strcmp0(others, original) == 0 ||
            g_strcmp0(others, claim->file) == 0)
            return NULL;
        g_autoptr(GBytes) content = listing->read(other->entry, USER_HEAD_BYTES, listing->context);
        if (content && is_needed_as(claim->file, &(File){other->file, content}))
            return NULL;
    }
    return g_steal_pointer(&original);
}

static const char *const KEYS[] = {
    "ID",           "Student",        "LastName",     "FirstName", "SIS User ID",
    "SIS Login ID", "Integration ID", "Root Account", "Section",
};

static bool is_head(const Sheet *sheet, size_t row)
{
    return sheet_find(sheet, row, TITLES("ID")) != NO_COLUMN &&
           sheet_find(sheet, row, TITLES("Student", "LastName", "SIS Login ID")) != NO_COLUMN;
}

// Sorting can move "Points Possible" anywhere. In another language it is known by its place: it has
// numbers, and comes before the first ID.
static size_t find_maximum_row(const Sheet *sheet, size_t id_column)
{
    for (size_t row = sheet->head + 1; row < sheet->rows->len; row++)
        if (sheet_find(sheet, row, TITLES("Points Possible")) != NO_COLUMN)
            return row;
    for (size_t row = sheet->head + 1;
         row < sheet->rows->len && !*sheet_text(sheet, row, id_column); row++)
        for (size_t column = sheet_width(sheet, row); column > 0; column--)
            if (looks_numeric(sheet_text(sheet, row, column - 1)))
                return row;
    return SIZE_MAX;
}

static void survey(const Sheet *sheet, GradebookLayout *layout)
{
    size_t head = sheet->head;
    layout->id_column = sheet_find(sheet, head, TITLES("ID"));
    layout->name_column = sheet_find(sheet, head, TITLES("Student", "LastName", "SIS Login ID"));
    layout->first_name_column = sheet_find(sheet, head, TITLES("FirstName"));
    layout->maximum_row = find_maximum_row(sheet, layout->id_column);
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        layout_add_key(layout, sheet_find(sheet, head, TITLES(KEYS[i])));
}

static bool holds_grades(const Sheet *sheet, const GradebookLayout *layout, size_t column)
{
    return looks_numeric(sheet_text(sheet, layout->maximum_row, column)) ||
           search_has(TITLE_ENDING, sheet_text(sheet, sheet->head, column));
}

static bool finish(const Sheet *sheet, GradebookLayout *layout, GError **error G_GNUC_UNUSED)
{
    layout_take_maximum(layout, layout->grade_column,
                        sheet_text(sheet, layout->maximum_row, layout->grade_column));
    return true;
}

// A text entry has no attachment to answer.
static char *feedback_name(const Claim *claim, const char *entry G_GNUC_UNUSED)
{
    if (!claim->upload)
        return NULL;
    return g_strdup_printf("%s_%s_%jd_" FEEDBACK_FILE, claim->name ?: "anon", claim->id,
                           (intmax_t)claim->upload);
}

// The student sees the feedback under the name of the file that it answers.
static bool is_text(const Claim *claim, const char *entry G_GNUC_UNUSED)
{
    return role_of(claim->file) == ROLE_SOURCE || role_of(claim->file) == ROLE_PROSE;
}

const Lms lms_canvas = {
    .title = "Canvas",
    .download
        .patterns = {"(?<late>LATE_)?anon_(?<id>[[:alnum:]]+)_(?<upload>\\d+)_(?<file>[^/]+)/?",
                     "(?<name>.*?)(?<late>_LATE)?_(?<id>\\d+)_(?<upload>\\d+)_(?<file>[^/]+)/?",
                     "(?<name>.*?)(?<late>_LATE)?_(?<id>\\d+)_(?<file>(?:text|link)\\.html)"},
    .download.needs_majority = true,
    .download.hides_members = true,
    .download.reread = reread,
    .download.original_name = original_name,
    .gradebook = {is_head, survey, holds_grades, finish, .title_ending = TITLE_ENDING,
                  .total_mark = "(read only)"},
    .lateness.is_in_names = true,
    .lateness.penalty_advice = "Canvas may deduct for lateness as well. Turn off the course's late "
                               "policy, or remove `late` from the suite.",
    .feedback = {feedback_name, is_text},
};
