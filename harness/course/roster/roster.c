#include "course/roster/roster.h"

#include "base/fileset.h"
#include "base/text.h"
#include "grade/submission/intake.h"
#include "grade/submission/role.h"
#include "source/language.h"

char *roster_spelling(const char *text)
{
    g_autofree char *label = text_label(text);
    return g_utf8_normalize(label, -1, G_NORMALIZE_NFC);
}

char *roster_folded(const char *text)
{
    g_autofree char *spelling = roster_spelling(text);
    return g_utf8_casefold(spelling, -1);
}

static char *listed_name(const DownloadItem *node)
{
    return g_strconcat(node->name, node->kind == ENTRY_FOLDER ? "/" : "", NULL);
}

static Role node_role(const DownloadItem *node)
{
    g_autofree char *name = listed_name(node);
    return role_of(name);
}

static void add_note(Roster *roster, const DownloadItem *node, const char *what)
{
    g_autofree char *name = text_from_bytes(slice_of_string(node->name), NAME_MAX);
    g_autofree char *label = text_label(name);
    strings_add(roster->notes, "%s %s", label, what);
}

static GBytes *read_entry(size_t index, size_t max_bytes, void *context)
{
    const Roster *roster = context;
    return download_read(roster->download, roster->entries->pdata[index], max_bytes);
}

static bool claim_folder(Roster *roster, DownloadItem *folder, GError **error)
{
    roster->entries = download_list(roster->download, folder);
    g_ptr_array_set_size(roster->names, 0);
    for (size_t i = 0; i < roster->entries->len; i++)
        g_ptr_array_add(roster->names, listed_name(roster->entries->pdata[i]));
    return lms_claim(&roster->listing, &roster->lms, roster->claims, error);
}

// The one folder among `entries`, if nothing beside it could be a submission.
static DownloadItem *only_folder(const GPtrArray *entries)
{
    DownloadItem *only = NULL;
    FOR_EACH (DownloadItem *, node, entries) {
        Role role = node_role(node);
        if (role == ROLE_CLUTTER || role == ROLE_PROSE || role == ROLE_DOCUMENT ||
            !fileset_name_is_safe(node->name))
            continue;
        if (only || node->kind != ENTRY_FOLDER)
            return NULL;
        only = node;
    }
    return only;
}

// Whether a lone folder in an archive is the only student, and not a wrapper around the class.
static bool holds_one_program(const GPtrArray *entries, size_t depth)
{
    FOR_EACH (const DownloadItem *, node, entries) {
        const char *name = node->name;
        if (language_of_file(name) && (depth > 0 || g_ascii_strncasecmp(name, "main.", 5) == 0))
            return true;
    }
    return false;
}

// Looks through wrapping folders: always for an LMS's names, and in an archive for plain ones too.
static bool find_class(Roster *roster, GError **error)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    DownloadItem *folder = roster->download->root;
    do {
        g_ptr_array_add(chain, folder);
        if (!claim_folder(roster, folder, error))
            return false;
    } while (!roster->lms && (folder = only_folder(roster->entries)));
    size_t depth = chain->len - 1;
    if (!roster->lms && !roster->download->spool)
        depth = 0;
    else if (!roster->lms && depth > 0 && holds_one_program(roster->entries, depth - 1))
        depth--;
    if (roster->download->spool && depth + 1 < chain->len && roster->entries->len > 1)
        add_note(roster, chain->pdata[depth + 1],
                 "counts as one student. If it holds the class, unpack the archive and grade that "
                 "folder");

    roster->entries = download_list(roster->download, chain->pdata[depth]);
    for (size_t level = 0; level < depth; level++) {
        const GPtrArray *beside = download_list(roster->download, chain->pdata[level]);
        for (size_t i = 0; i < beside->len; i++)
            if (beside->pdata[i] != chain->pdata[level + 1])
                add_note(roster, beside->pdata[i], "was left out: it lies outside the class");
    }
    return true;
}

// The note on an entry that is no submission, or NULL if it is one.
static const char *why_left_out(const Roster *roster, const DownloadItem *node, RosterFiles files)
{
    Role role = node_role(node);
    if (!fileset_name_is_safe(node->name))
        return "was left out: " REASON_ESCAPES;
    if (role == ROLE_CLUTTER)
        return "was left out: " REASON_CLUTTER;
    if (node->kind == ENTRY_FOLDER || role == ROLE_ARCHIVE || language_of_file(node->name) ||
        (role == ROLE_OTHER && (node->kind != ENTRY_FILE || files == ROSTER_ANY_FILES)))
        return NULL;
    g_autoptr(GBytes) bytes = download_read(roster->download, node, MAGIC_BYTES);
    Slice magic = slice_of_bytes(bytes);
    return language_is_executable(magic)
               ? NULL
               : "was left out: it is no folder, source file, Linux program or archive";
}

// Each entry that no LMS claims is a student of its own, or gets a note. Gives those claims.
static GHashTable *claim_the_rest(Roster *roster, RosterFiles files)
{
    g_autofree bool *claimed = g_new0(bool, roster->entries->len + 1);
    FOR_EACH (Claim *, claim, roster->claims)
        claimed[MIN(claim->entry, roster->entries->len)] = true;

    GHashTable *plain = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < roster->entries->len; i++) {
        const DownloadItem *node = roster->entries->pdata[i];
        if (claimed[i])
            continue;
        const char *note = why_left_out(roster, node, files);
        if (note) {
            add_note(roster, node, note);
            continue;
        }
        if (roster->lms)
            add_note(roster, node,
                     "is not named like the rest, and counts as a student of its own");
        bool is_folder = node->kind == ENTRY_FOLDER;
        Claim *claim = claim_new(i);
        claim->id = g_strndup(node->name, is_folder ? NAME_MAX : role_stem_length(node->name));
        claim->file = g_strdup(is_folder ? "" : node->name);
        g_ptr_array_add(roster->claims, claim);
        g_hash_table_add(plain, claim);
    }
    return plain;
}

static void student_free(void *data)
{
    Student *student = data;
    g_ptr_array_unref(student->claims);
    if (student->group) {
        g_ptr_array_remove(student->group, student);
        g_ptr_array_unref(student->group);
    }
    g_strfreev(student->other_ids);
    FREE_ALL(student->id, student->name, student->replacement, student->program, student);
}

static bool fail_twice(const Roster *roster, const Student *student, const Claim *claim,
                       GError **error)
{
    const Claim *both[] = {student->claims->pdata[0], claim};
    const char *names[2];
    for (size_t i = 0; i < 2; i++)
        names[i] = both[i]->entry == NO_ENTRY
                       ? "the export's index"
                       : ((DownloadItem *)roster->entries->pdata[both[i]->entry])->name;
    g_autofree char *first = text_label(names[0]);
    g_autofree char *second = text_label(names[1]);
    return fail(error, FAULT_CALLER,
                "%s and %s would both be the student \"%s\"; rename or remove one, or put a "
                "student's files into one folder",
                first, second, student->id);
}

// Numeric ids in order of number, then the others.
static int compare_students(const void *a, const void *b)
{
    const char *ids[] = {(*(Student *const *)a)->id, (*(Student *const *)b)->id};
    size_t ranks[2];
    for (size_t i = 0; i < 2; i++)
        ranks[i] = ids[i][strspn(ids[i], "0123456789")] ? SIZE_MAX : strlen(ids[i]);
    return ranks[0] == ranks[1] ? strcmp(ids[0], ids[1]) : ranks[0] < ranks[1] ? -1 : 1;
}

static void note_doubt(Roster *roster, Student *student, const Claim *claim)
{
    if (!claim->other_ids || student->is_in_doubt)
        return;
    g_strfreev(student->other_ids);
    student->other_ids = g_strdupv(claim->other_ids);
    student->is_in_doubt = claim->is_in_doubt;
    if (!claim->is_in_doubt)
        return;
    g_autofree char *others = g_strjoinv(" or ", claim->other_ids);
    g_autofree char *what = g_strdup_printf(
        "was read as the work of %s; the id could also be %s%s", student->id, others,
        roster->listing.known.enrolled ? "" : ", which --gradebook would decide");
    add_note(roster, roster->entries->pdata[claim->entry], what);
}

static Student *add_student(Roster *roster, const char *id)
{
    Student *student = g_new(Student, 1);
    *student = (Student){.id = g_strdup(id), .name = g_strdup(id), .claims = g_ptr_array_new()};
    g_ptr_array_add(roster->students, student);
    return student;
}

// A group is those whose newest attempt is one and the same entry.
static void find_groups(const Roster *roster)
{
    g_autoptr(GHashTable) by_entry = g_hash_table_new(NULL, NULL);
    FOR_EACH (Student *, student, roster->students) {
        const Claim *newest = student->claims->pdata[0];
        for (size_t j = 1; j < student->claims->len; j++) {
            const Claim *claim = student->claims->pdata[j];
            if (claim->attempt > newest->attempt ||
                (claim->attempt == newest->attempt && claim->upload > newest->upload))
                newest = claim;
        }
        GPtrArray *group = g_hash_table_lookup(by_entry, GSIZE_TO_POINTER(newest->entry));
        student->group =
            group && newest->entry != NO_ENTRY ? g_ptr_array_ref(group) : g_ptr_array_new();
        g_ptr_array_add(student->group, student);
        g_hash_table_insert(by_entry, GSIZE_TO_POINTER(newest->entry), student->group);
    }
}

static bool gather_students(Roster *roster, RosterFiles files, GError **error)
{
    g_autoptr(GHashTable) plain = claim_the_rest(roster, files);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Claim *, claim, roster->claims) {
        if (!claim->id)
            continue;
        g_autofree char *id = roster_spelling(claim->id);
        Student *student = g_hash_table_lookup(by_id, id);
        if (student && g_hash_table_contains(plain, claim))
            return fail_twice(roster, student, claim, error);
        if (!student) {
            student = add_student(roster, id);
            g_hash_table_insert(by_id, student->id, student);
        }
        if (claim->name && *claim->name) {
            g_free(student->name);
            student->name = roster_spelling(claim->name);
        }
        student->late |= claim->late;
        student->is_plain = g_hash_table_contains(plain, claim);
        note_doubt(roster, student, claim);
        g_ptr_array_add(student->claims, claim);
    }
    g_ptr_array_sort(roster->students, compare_students);
    find_groups(roster);
    return true;
}

Roster *roster_open(const char *path, RosterFiles files, const GPtrArray *excluded, KnownIds known,
                    GError **error)
{
    g_autoptr(Roster) roster = g_new0(Roster, 1);
    roster->students = g_ptr_array_new_with_free_func(student_free);
    roster->notes = strings_new();
    roster->claims = g_ptr_array_new_with_free_func(claim_free);
    roster->names = strings_new();
    roster->listing = (Listing){roster->names, read_entry, roster, known};
    roster->download = download_open(path, excluded, error);
    if (!roster->download || !find_class(roster, error) || !gather_students(roster, files, error))
        return NULL;

    if (roster->students->len == 0)
        fail(error, FAULT_CALLER,
             "%s holds no submissions; each student needs a folder, a source file, an executable "
             "or an archive there",
             path);
    else if (roster->students->len > ROSTER_MAX_STUDENTS)
        fail(error, FAULT_CALLER, "%s holds more than %d students; grade it in parts", path,
             ROSTER_MAX_STUDENTS);
    else
        return g_steal_pointer(&roster);
    return NULL;
}

Student *roster_add(Roster *roster, const char *id)
{
    g_autofree char *spelling = roster_spelling(id);
    Student *student = add_student(roster, spelling);
    student->is_plain = true;
    g_ptr_array_sort(roster->students, compare_students);
    return student;
}

GPtrArray *roster_group(const Student *student)
{
    GPtrArray *members = g_ptr_array_new();
    for (guint i = 0; student->group && !student->replacement && i < student->group->len; i++)
        if (!((const Student *)student->group->pdata[i])->replacement)
            g_ptr_array_add(members, student->group->pdata[i]);
    if (members->len == 0)
        g_ptr_array_add(members, (void *)student);
    return members;
}

void roster_free(Roster *roster)
{
    if (!roster)
        return;
    g_ptr_array_unref(roster->students);
    g_ptr_array_unref(roster->notes);
    g_ptr_array_unref(roster->claims);
    g_ptr_array_unref(roster->names);
    download_free(roster->download);
    g_free(roster);
}
