// Which of a student's entries count, under which names, and which of them feedback answers.
#include "course/roster/roster.h"

#include "grade/submission/intake.h"
#include "grade/submission/role.h"

typedef struct {
    const Claim *claim;
    const DownloadItem *node;
    char *name; // in the submission
} AttemptPart;

static void part_free(void *part)
{
    FREE_ALL(((AttemptPart *)part)->name, part);
}

// The `attempt` of the newest one with files: a comment alone does not undo the files before it.
static int64_t student_newest_attempt(const Student *student)
{
    int64_t newest = INT64_MIN;
    FOR_EACH (const Claim *, claim, student->claims)
        if (claim->file)
            newest = MAX(newest, claim->attempt);
    return newest;
}

static bool attempts_add_up(const Roster *roster)
{
    return roster->lms && roster->lms->download.attempts_add_up;
}

static const char *entry_name(const Roster *roster, const Claim *claim)
{
    return ((const DownloadItem *)roster->entries->pdata[claim->entry])->name;
}

static void add_part(GPtrArray *parts, const Claim *claim, const DownloadItem *node,
                     const char *name)
{
    g_ptr_array_add(parts,
                    g_memdup2(&(AttemptPart){claim, node, g_strdup(name)}, sizeof(AttemptPart)));
}

// Where attempts add up, each file of one is a part of its own, which a later upload can replace.
static void add_parts(GPtrArray *parts, const Roster *roster, const Claim *claim)
{
    DownloadItem *node = roster->entries->pdata[claim->entry];
    if (*claim->file || node->kind != ENTRY_FOLDER || !attempts_add_up(roster)) {
        add_part(parts, claim, node,
                 !*claim->file && node->kind == ENTRY_FILE ? node->name : claim->file);
        return;
    }
    const GPtrArray *files = download_list(roster->download, node);
    for (size_t i = 0; i < files->len; i++)
        add_part(parts, claim, files->pdata[i], ((const DownloadItem *)files->pdata[i])->name);
}

// The newest attempt that is whole: any with files, or where they add up, any with an archive.
static int64_t first_attempt_that_counts(const Roster *roster, const Student *student)
{
    if (!attempts_add_up(roster))
        return student_newest_attempt(student);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(part_free);
    FOR_EACH (const Claim *, claim, student->claims)
        add_parts(parts, roster, claim);
    int64_t first = INT64_MIN;
    FOR_EACH (const AttemptPart *, part, parts)
        if (role_of(part->name) == ROLE_ARCHIVE)
            first = MAX(first, part->claim->attempt);
    return first;
}

static GPtrArray *counted_parts(const Roster *roster, const Student *student, Intake *intake)
{
    int64_t first = first_attempt_that_counts(roster, student);
    GPtrArray *parts = g_ptr_array_new_with_free_func(part_free);
    FOR_EACH (const Claim *, claim, student->claims) {
        if (!claim->file || (claim->entry == NO_ENTRY && claim->attempt < first))
            continue;
        if (claim->entry == NO_ENTRY)
            intake_visit(&(Entry){*claim->file ? claim->file : "the submission", ENTRY_UNREADABLE,
                                  .reason = "the download lists it, but does not hold it"},
                         intake);
        else if (claim->attempt < first)
            intake_note(intake, "%s was left out: there is a newer attempt",
                        entry_name(roster, claim));
        else
            add_parts(parts, roster, claim);
    }
    return parts;
}

static void undo_renames(const Roster *roster, const Student *student, GPtrArray *parts)
{
    FOR_EACH (AttemptPart *, part, parts) {
        char *original =
            roster->lms->download.original_name(&roster->listing, student->claims, part->claim);
        if (original) {
            g_free(part->name);
            part->name = original;
        }
    }
}

// For each name, the Part that was uploaded last.
static GHashTable *newest_uploads(const GPtrArray *parts)
{
    GHashTable *newest = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const AttemptPart *, part, parts) {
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
    Intake *intake = intake_new();
    g_autoptr(GPtrArray) parts = counted_parts(roster, student, intake);
    if (roster->lms && roster->lms->download.original_name)
        undo_renames(roster, student, parts);

    g_autoptr(GHashTable) newest = newest_uploads(parts);
    int64_t newest_attempt = student_newest_attempt(student);
    g_autoptr(GString) label = g_string_new(NULL);
    FOR_EACH (const AttemptPart *, part, parts) {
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
        download_walk(roster->download, part->node, part->name, intake_visit, intake);
        if (label->len < NAME_MAX)
            g_string_append_printf(label, "%s%s", label->len ? " " : "",
                                   *part->name ? part->name : part->node->name);
    }
    return intake_finish(intake, label->len ? label->str : student->id, error);
}

// Greater is better: the newest attempt, and within it what the LMS prefers.
static int aptness(const Roster *roster, const Claim *claim, int64_t newest_attempt)
{
    const LmsFeedback *feedback = &roster->lms->feedback;
    return (claim->attempt == newest_attempt) * 2 +
           (feedback->prefers && feedback->prefers(claim, entry_name(roster, claim)));
}

char *roster_feedback_name(const Roster *roster, const Student *student)
{
    int64_t newest_attempt = student_newest_attempt(student);
    char *name = NULL;
    int best = -1;
    for (size_t i = 0;
         roster_takes_feedback(roster) && !student->is_plain && i < student->claims->len; i++) {
        const Claim *claim = student->claims->pdata[i];
        g_autofree char *own = roster->lms->feedback.name(claim, entry_name(roster, claim));
        if (own && fileset_name_is_safe(own) && aptness(roster, claim, newest_attempt) > best) {
            best = aptness(roster, claim, newest_attempt);
            g_free(name);
            name = g_steal_pointer(&own);
        }
    }
    return name;
}

bool roster_takes_feedback(const Roster *roster)
{
    return roster->lms && roster->lms->feedback.name;
}

GDateTime *roster_handed_in(const Roster *roster, const Student *student, GTimeZone *zone)
{
    bool tells_times = roster->lms && roster->lms->lateness.handed_in;
    int64_t attempt = tells_times ? student_newest_attempt(student) : 0;
    return attempt > 0 ? roster->lms->lateness.handed_in(attempt, zone) : NULL;
}
