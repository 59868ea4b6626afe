// Whose files are whose, in the downloads of learning management systems. To add a system, add a
// row in lms.c. Nothing here touches the disk.
#pragma once

#include "base/error.h"
#include "base/slice.h"

#include <stdint.h>

// The top level of a download.
typedef struct {
    const GPtrArray *names; // a folder's ends in a slash
    // The start of the file at `index`, or NULL.
    GBytes *(*read)(size_t index, size_t max_bytes, void *context);
    void *context;
} Listing;

#define NO_ENTRY SIZE_MAX
#define FEEDBACK_FILE "feedback.txt"

// One entry is one student's. An entry has several claims if a group handed it in.
typedef struct {
    size_t entry;    // an index into the listing, or NO_ENTRY where the download lacks it
    char *id;        // never empty; NULL for an entry that is the system's own and nobody's
    char *name;      // the student's, or NULL
    char *file;      // the entry's name in the submission: "" for a folder that is all of it,
                     // and NULL for the system's note on an attempt
    char *when;      // the time of the attempt in words, for `refine` to read; or NULL
    GStrv other_ids; // what the id would be if the name were read another way, or NULL
    bool late;
    int64_t attempt; // greater is newer
    int64_t upload;  // the same, for one file within an attempt
} Claim;

Claim *claim_new(size_t entry);
void claim_free(void *data);

// How a download tells when an attempt was handed in, as a Claim's `attempt`.
typedef enum {
    TIME_UNTOLD,
    TIME_ON_THE_WALL, // the digits YYYYMMDDhhmmss, in the course's time zone
    TIME_UNIX_US,
} TimeKind;

#define LMS_CANVAS "Canvas"
#define LMS_MOODLE "Moodle"
#define LMS_BLACKBOARD "Blackboard"
#define LMS_BRIGHTSPACE "Brightspace"

typedef struct {
    const char *title;
    // Named groups fill the fields of a Claim. The first pattern that matches counts.
    const char *patterns[5];
    // Chooses among the ways in which the names can be read, before they are believed; or NULL.
    void (*reread)(const Listing *listing, GPtrArray *claims);
    // Corrects the claims with what the names alone do not tell, or is NULL.
    bool (*refine)(const Listing *listing, GPtrArray *claims, GError **error);
    const char *index_file; // a file that every such download has, or NULL
    bool needs_majority;    // other names can fit the patterns by chance
    bool renames_uploads;   // see course/lms/uploads.h
    bool attempts_add_up;   // an attempt may hold only the files that changed
    TimeKind time_kind;
    // The name under which the system takes back feedback on the entry named `entry`, or NULL if it
    // takes none on that one. It is NULL itself where the system takes no files.
    char *(*feedback_name)(const Claim *claim, const char *entry);
} Lms;

// Fills the empty `claims` with those on `listing`. `lms` becomes NULL if the names are no
// system's.
bool lms_claim(const Listing *listing, const Lms **lms, GPtrArray *claims, GError **error);
