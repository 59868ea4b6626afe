// The folder that `grade` writes: closed to other users, and locked against other graders.
#pragma once

#include "base/error.h"
#include "suite/arena.h"

#define RESULTS_JSON "results.json"
#define RESULTS_CSV "grades.csv"
#define RESULTS_HTML "report.html"
#define RESULTS_GRADEBOOK "gradebook.csv"
#define RESULTS_HISTORY "history.jsonl"
#define RESULTS_MARKS "marks.csv"
#define RESULTS_FEEDBACK "feedback"
#define RESULTS_FEEDBACK_ZIP "feedback.zip"
#define RESULTS_SHEETS "sheets"           // marks.csv, dealt out
#define RESULTS_REPLACED "replaced"       // files that no longer count
#define RESULTS_SUBMISSIONS "submissions" // those that staff put in place of the download's
#define RESULTS_STORE ".store"
#define RESULTS_OLD_ADJUSTMENTS "adjustments.csv" // from before there was a history

typedef enum {
    CLASS_PUBLISH, // grade everyone and write the reports
    CLASS_PREVIEW, // check and grade in the same way, but write only to the store
    CLASS_SHARD,   // no reports are read or written
} ClassPurpose;

typedef struct {
    char *path;
    int lock; // private
    Arena *arena;
} ResultsFolder;

// Makes the folder if need be, and waits for any grader that it cannot be shared with, saying so on
// stderr. The lock ends with `arena` or this process, however that ends, and its children do not
// hold it.
ResultsFolder *results_folder_open(Arena *arena, const char *path, ClassPurpose purpose,
                                   GError **error);

char *results_folder_path(const ResultsFolder *folder, const char *name);
bool results_folder_has(const ResultsFolder *folder, const char *name);

// An id as a file's name: "/", "%" and a leading "." are %-escaped. No two ids share one.
char *results_file_stem(const char *student);

// "feedback/STEM.txt"
char *results_feedback_name(const char *student);
