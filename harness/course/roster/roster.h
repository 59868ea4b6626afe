// A class: who handed something in, found in a folder or an archive, as an LMS writes it or with
// one entry for each student. Only names are held; a submission is read when it is asked for.
#pragma once

#include "course/lms/lms.h"
#include "course/roster/download.h"
#include "grade/submission/submission.h"

enum {
    ROSTER_MAX_STUDENTS = 20000
};

// Strings are safe text on one line.
typedef struct {
    char *id;          // the LMS's id, else the entry's name; never empty, and no two alike
    char *name;        // the id where the LMS gives none
    bool late;         // the download says so
    bool is_plain;     // the entry is not named by an LMS
    bool is_kept;      // others are being regraded, and this one keeps their earlier result
    GStrv other_ids;   // what the id would be if the names were read another way, or NULL
    bool is_in_doubt;  // the files may as well be one of those students'
    char *replacement; // the path of a submission that counts in place of the download's, or NULL
    char *program;     // what staff want run, or NULL
    GPtrArray *claims; // private
    GPtrArray *group;  // private
} Student;

typedef struct {
    const Lms *lms;      // NULL for a plain class
    GPtrArray *students; // of Student, in order of id; never empty
    GPtrArray *notes;    // safe text: each entry that is no student's, or that stands out
    // Private.
    Download *download;
    const GPtrArray *entries; // of DownloadItem: what a Claim's `entry` counts in
    GPtrArray *names;         // of those entries
    Listing listing;
    GPtrArray *claims;
} Roster;

// Which loose files of a plain class are students.
typedef enum {
    ROSTER_KNOWN_FILES, // sources of a known language, executables and archives
    ROSTER_ANY_FILES,   // also those of unknown kinds, for a suite with its own way to build
} RosterFiles;

// `excluded` is as for submission_load(). A class without students, or with two of one name, is
// the caller's fault.
Roster *roster_open(const char *path, RosterFiles files, const GPtrArray *excluded, KnownIds known,
                    GError **error);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

// Adds a student who is not in the download, and so needs a `replacement`.
Student *roster_add(Roster *roster, const char *id);

// The Students who are graded on the very files that `student` is, in order of id. Never empty.
GPtrArray *roster_group(const Student *student);

// The newest attempt of `student`. It fails only if the host or a damaged download keeps the
// files from being read, which is no reason for a zero. Forked children may call it at once.
Submission *roster_load(const Roster *roster, const Student *student, GError **error);

// When the attempt that counts was handed in, or NULL if the download does not tell. A time without
// a zone is taken to be in `zone`.
GDateTime *roster_handed_in(const Roster *roster, const Student *student, GTimeZone *zone);

// The path in a zip under which the LMS takes back this student's feedback, or NULL if it has none.
char *roster_feedback_name(const Roster *roster, const Student *student);
bool roster_takes_feedback(const Roster *roster);

// `text` in the form that ids have, whichever way its accents were encoded.
char *roster_spelling(const char *text);

// The same without letter case, for comparing.
char *roster_folded(const char *text);
