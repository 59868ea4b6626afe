// Which of a student's entries count, under which names, and which of them feedback answers.
#include "course/roster/roster.h"

#include "course/roster/contents.h"
#include "grade/submission/intake.h"
#include "grade/submission/role.h"

typedef struct {
    const Claim *claim;
    const DownloadItem *node;
    char *name; // in the submission
} AttemptPart;

static void part_clear(void *part)
{
    g_free(((AttemptPart *)part)->name);
}

static GArray *parts_new(void)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(AttemptPart));
    g_array_set_clear_func(parts, part_clear);
    return parts;
}

static bool attempts_add_up(const Contents *contents)
{
    return contents->lms && contents->lms->download.attempts_add_up;
}

static const char *entry_name(const Contents *contents, const Claim *claim)
{
    return ((const DownloadItem *)contents->entries->pdata[claim->entry])->name;
}

static const AttemptPart *part_at(const GArray *parts, size_t index)
{
    return &g_array_index(parts, AttemptPart, index);
}

static void add_part(GArray *parts, const Claim *claim, const DownloadItem *node, const char *name)
{
    g_array_append_vals(parts, &(AttemptPart){claim, node, g_strdup(name)}, 1);
}

// Where attempts add up, each file of one is a part of its own, which a later upload can replace.
static void add_parts(GArray *parts, const Contents *contents, const Claim *claim)
{
    DownloadItem *node = contents->entries->pdata[claim->entry];
    if (*claim->file || node->kind != ENTRY_FOLDER || !attempts_add_up(contents)) {
        add_part(parts, claim, node,
                 !*claim->file && node->kind == ENTRY_FILE ? node->name : claim->file);
        return;
    }
    const GPtrArray *files = download_list(contents->download, node);
    for (size_t i = 0; i < files->len; i++)
        add_part(parts, claim, files->pdata[i], ((const DownloadItem *)files->pdata[i])->name);
}

// The newest attempt that is whole: any with files, or where they add up, any with an archive.
static int64_t first_attempt_that_counts(const Contents *contents, const Student *student)
{
    if (!attempts_add_up(contents))
        return student_newest_attempt(student);
    g_autoptr(GArray) parts = parts_new();
    for (size_t i = 0; i < student->claims->len; i++)
        add_parts(parts, contents, student->claims->pdata[i]);
    int64_t first = INT64_MIN;
    for (size_t i = 0; i < parts->len; i++)
        if (role_of(part_at(parts, i)->name) == ROLE_ARCHIVE)
            first = MAX(first, part_at(parts, i)->claim->attempt);
    return first;
}

static GArray *counted_parts(const Contents *contents, const Student *student, Intake *intake)
{
    int64_t first = first_attempt_that_counts(contents, student);
    GArray *parts = parts_new();
    for (size_t i = 0; i < student->claims->len; i++) {
        const Claim *claim = student->claims->pdata[i];
        if (!claim->file || (claim->entry == NO_ENTRY && claim->attempt < first))
            continue;
        if (claim->entry == NO_ENTRY)
            intake_visit(&(Entry){*claim->file ? claim->file : "the submission", ENTRY_UNREADABLE,
                                  .reason = "the download lists it, but does not hold it"},
                         intake);
        else if (claim->attempt < first)
            intake_note(intake, "%s was left out: there is a newer attempt",
                        entry_name(contents, claim));
        else
            add_parts(parts, contents, claim);
    }
    return parts;
}

static void undo_renames(const Contents *contents, const Student *student, GArray *parts)
{
    for (size_t i = 0; i < parts->len; i++) {
        AttemptPart *part = &g_array_index(parts, AttemptPart, i);
        char *original =
            contents->lms->download.original_name(&contents->listing, student->claims, part->claim);
        if (original) {
            g_free(part->name);
            part->name = original;
        }
    }
}

// For each name, the Part that was uploaded last.
static GHashTable *newest_uploads(const GArray *parts)
{
    GHashTable *newest = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < parts->len; i++) {
        const AttemptPart *part = part_at(parts, i);
        const AttemptPart *rival = g_hash_table_lookup(newest, part->name);
        if (!rival || rival->claim->upload < part->claim->upload)
            g_hash_table_insert(newest, part->name, (void *)part);
    }
    return newest;
}

static Submission *load_replacement(const Student *student, GError **error)
{
    Submission *submission = submission_load((char *[]){student->replacement, NULL}, NULL, error);
    if (submission) {
        g_free(submission->label);
        submission->label = g_strdup("a submission that staff put in place");
    }
    return submission;
}

Submission *roster_load(const Roster *roster, const Student *student, GError **error)
{
    if (student->replacement)
        return load_replacement(student, error);
    const Contents *contents = roster->contents;
    Intake *intake = intake_new();
    g_autoptr(GArray) parts = counted_parts(contents, student, intake);
    if (contents->lms && contents->lms->download.original_name)
        undo_renames(contents, student, parts);

    g_autoptr(GHashTable) newest = newest_uploads(parts);
    int64_t newest_attempt = student_newest_attempt(student);
    g_autoptr(GString) label = g_string_new(NULL);
    for (size_t i = 0; i < parts->len; i++) {
        const AttemptPart *part = part_at(parts, i);
        const AttemptPart *last = g_hash_table_lookup(newest, part->name);
        if (part->claim->upload < last->claim->upload) {
            intake_note(intake, "%s was left out: there is a newer upload of it", part->node->name);
            continue;
        }
        if (part->claim->attempt < newest_attempt)
            intake_note(intake, "%s is from the earlier attempt of %s", part->name,
                        part->claim->when);
        if (*part->claim->file && !g_str_equal(part->name, part->claim->file))
            intake_note(intake, "%s was renamed to %s, as it was before its upload",
                        part->claim->file, part->name);
        download_walk(contents->download, part->node, part->name, intake_visit, intake);
        if (label->len < NAME_MAX)
            g_string_append_printf(label, "%s%s", label->len ? " " : "",
                                   *part->name ? part->name : part->node->name);
    }
    return intake_finish(intake, label->len ? label->str : student->id, error);
}

// Greater is better: the newest attempt, and within it what the LMS prefers.
static int aptness(const Contents *contents, const Claim *claim, int64_t newest_attempt)
{
    const LmsFeedback *feedback = &contents->lms->feedback;
    return (claim->attempt == newest_attempt) * 2 +
           (feedback->prefers && feedback->prefers(claim, entry_name(contents, claim)));
}

char *roster_feedback_name(const Roster *roster, const Student *student)
{
    const Contents *contents = roster->contents;
    int64_t newest_attempt = student_newest_attempt(student);
    char *name = NULL;
    int best = -1;
    for (size_t i = 0; roster->takes_feedback && !student->is_plain && i < student->claims->len;
         i++) {
        const Claim *claim = student->claims->pdata[i];
        g_autofree char *own = contents->lms->feedback.name(claim, entry_name(contents, claim));
        if (own && fileset_name_is_safe(own) && aptness(contents, claim, newest_attempt) > best) {
            best = aptness(contents, claim, newest_attempt);
            g_free(name);
            name = g_steal_pointer(&own);
        }
    }
    return name;
}
