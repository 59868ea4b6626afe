// All that pegmark knows of each learning management system: its download, its gradebook, what
// tells lateness, and how it takes feedback back. To add a system, write its file and list it in
// lms.c. Nothing here touches the disk.
#pragma once

#include "course/csv/sheet.h"
#include "grade/result/result.h"

enum {
    GRADEBOOK_MAX_KEYS = 16
};

// Where a gradebook keeps its students, its grades and their maximum. Any column but those of the
// id and the grade may be NO_COLUMN.
typedef struct {
    const struct Lms *lms;
    size_t first_row; // of the students
    size_t id_column, name_column;
    size_t first_name_column;        // where `name_column` has only the last name
    size_t keys[GRADEBOOK_MAX_KEYS]; // the columns that may identify a student, best first
    size_t key_count;
    size_t team_column;
    bool has_foreign_titles; // so any column between the name and the grade may be the team's
    size_t locked_column;    // says "No" where the grade cannot be changed
    size_t comment_column, comment_format_column;

    size_t grade_column;
    size_t maximum_row, maximum_column;
    char maximum[32]; // as that cell, or a part of it, spells it
} GradebookLayout;

// "55", "55.00" or "55,00", whether or not sheet_points() would find it ambiguous.
bool looks_numeric(const char *text);

bool layout_has_key(const GradebookLayout *layout, size_t column);
void layout_add_key(GradebookLayout *layout, size_t column);

// For a gradebook that has a row of titles and nothing else above the students.
void layout_survey_people(const Sheet *sheet, GradebookLayout *layout,
                          const char *const *key_titles);

// `text` may be NULL or empty, for no maximum.
void layout_take_maximum(GradebookLayout *layout, size_t column, const char *text);

// What helps where a name can be read as the work of several ids. Each is a set, or NULL.
typedef struct {
    GHashTable *enrolled; // the ids in the gradebook
    GHashTable *graded;   // the ids of an earlier grading
} KnownIds;

// The top level of a download.
typedef struct {
    const GPtrArray *names; // a folder's ends in a slash
    // The start of the file at `index`, or NULL.
    GBytes *(*read)(size_t index, size_t max_bytes, void *context);
    void *context;
    KnownIds known;
} Listing;

#define NO_ENTRY SIZE_MAX
#define FEEDBACK_FILE "feedback.txt"

// One entry is one student's. An entry has several claims if a group handed it in.
typedef struct {
    size_t entry;     // an index into the listing, or NO_ENTRY where the download lacks it
    char *id;         // never empty; NULL for an entry that is the system's own and nobody's
    char *name;       // the student's, or NULL
    char *file;       // the entry's name in the submission: "" for a folder that is all of it,
                      // and NULL for the system's note on an attempt
    char *when;       // the time of the attempt in words, for `refine` to read; or NULL
    GStrv other_ids;  // what the id would be if the name were read another way, or NULL
    bool is_in_doubt; // one of those is as likely as `id`
    bool late;
    int64_t attempt; // greater is newer
    int64_t upload;  // the same, for one file within an attempt
} Claim;

Claim *claim_new(size_t entry);
void claim_free(void *data);

typedef enum {
    IDS_SHARED,          // other systems' gradebooks may have them too
    IDS_OF_TEAMS,        // only its own gradebook has them, and one may be a team's instead
    IDS_IN_NO_GRADEBOOK, // so names have to match
} LmsDownloadIds;

typedef struct {
    // Named groups fill the fields of a Claim. The first pattern that matches counts.
    const char *patterns[5];
    const char *index_file; // a file that every such download has
    bool needs_majority;    // other names can fit the patterns by chance
    // Chooses among the ways in which the names can be read, before they are believed.
    void (*reread)(const Listing *listing, GPtrArray *claims);
    // Corrects the claims with what the names alone do not tell.
    bool (*refine)(const Listing *listing, GPtrArray *claims, GError **error);
    // What the student called the file of `claim`, one of their `claims`; NULL if the same.
    char *(*original_name)(const Listing *listing, const GPtrArray *claims, const Claim *claim);
    bool attempts_add_up; // an attempt may hold only the files that changed
    bool hides_members;   // a group's work has the group's name, and the id of one member
    LmsDownloadIds ids;
} LmsDownload;

typedef struct {
    SheetTest *is_head;
    // Fills in what does not depend on the grade's column.
    void (*survey)(const Sheet *sheet, GradebookLayout *layout);
    bool (*holds_grades)(const Sheet *sheet, const GradebookLayout *layout, size_t column);
    // Fills in the rest, or refuses a column that takes no points.
    bool (*finish)(const Sheet *sheet, GradebookLayout *layout, GError **error);
    bool numbers_ids;            // it writes an id as "Participant 123"
    const char *key_prefix;      // stands before an id of any kind
    const char *title_ending;    // a pattern for what it adds to an assignment's title
    const char *total_mark;      // stands for the maximum of a column that takes no grades
    const char *placeholders[4]; // stand for a grade that has not been given
    bool skips_above_maximum;
    const char *upload_advice;
} LmsGradebook;

typedef struct {
    bool is_in_names; // they have a mark for late work
    // The time that a Claim's `attempt` stands for. One without a zone is in `zone`.
    GDateTime *(*handed_in)(int64_t attempt, GTimeZone *zone);
    // `policy` may be NULL.
    Lateness (*of_row)(const Sheet *sheet, const GradebookLayout *layout, size_t row,
                       const LatePolicy *policy);
    const char *untold_advice;  // for a class of which nothing has told it
    const char *penalty_advice; // for a class in which it has cost points
} LmsLateness;

typedef struct {
    // The name under which the system takes back feedback on the entry named `entry`, or NULL if it
    // takes none on that one.
    char *(*name)(const Claim *claim, const char *entry);
    // Whether feedback had better answer this entry than the others of its attempt.
    bool (*prefers)(const Claim *claim, const char *entry);
} LmsFeedback;

// What a system does not have or need is NULL.
typedef struct Lms {
    const char *title;
    LmsDownload download;
    LmsGradebook gradebook;
    LmsLateness lateness;
    LmsFeedback feedback;
} Lms;

extern const Lms lms_blackboard, lms_brightspace, lms_canvas, lms_gradescope, lms_moodle;

#define LMS_GRADEBOOKS                                                                             \
    "give Canvas's gradebook export, Moodle's grading worksheet, or the grades that Blackboard "   \
    "or Brightspace export"

// Fills the empty `claims` with those on `listing`. `lms` becomes NULL if the names are no
// system's.
bool lms_claim(const Listing *listing, const Lms **lms, GPtrArray *claims, GError **error);

// The system whose gradebook starts at `row`, or NULL.
const Lms *lms_of_gradebook(const Sheet *sheet, size_t row);

// Hooks that systems share: for an `attempt` of the digits YYYYMMDDhhmmss, and for feedback that
// goes into a folder named as in the download.
GDateTime *lms_time_from_digits(int64_t attempt, GTimeZone *zone);
char *lms_feedback_in_folder(const Claim *claim, const char *entry);
