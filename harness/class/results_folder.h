// The folder that `grade` writes: closed to other users, locked against other graders, and changed
// only once everything new is safely on the disk.
#pragma once

#include "base/error.h"
#include "base/slice.h"

#define RESULTS_JSON "results.json"
#define RESULTS_CSV "grades.csv"
#define RESULTS_HTML "report.html"
#define RESULTS_GRADEBOOK "gradebook.csv"
#define RESULTS_ADJUSTMENTS "adjustments.csv"
#define RESULTS_FEEDBACK "feedback"
#define RESULTS_STORE ".store"

typedef enum {
    RESULTS_TO_STORE, // only the store is written, which any number of graders may do at once
    RESULTS_TO_PUBLISH,
} ResultsAccess;

typedef struct ResultsFolder ResultsFolder;

// Makes the folder if need be, and waits for any grader that it cannot be shared with, saying so on
// stderr. The lock ends with this process, however that ends, and its children do not hold it.
ResultsFolder *results_folder_open(const char *path, ResultsAccess access, GError **error);

// Forgets all changes that were not committed.
void results_folder_close(ResultsFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultsFolder, results_folder_close)

char *results_folder_path(const ResultsFolder *folder, const char *name);
bool results_folder_has(const ResultsFolder *folder, const char *name);

// "feedback/ID.txt", in which "/", "%" and a leading "." are %-escaped. No two ids share one.
char *results_feedback_name(const char *student);

typedef enum {
    FILE_DERIVED,  // the next run writes it again if a power cut takes it
    FILE_PRECIOUS, // synced to the disk before it replaces anything
} FileWorth;

// These only prepare a change. A file that holds `content` already is left alone.
bool results_folder_put(ResultsFolder *folder, const char *name, Slice content, FileWorth worth,
                        GError **error);
void results_folder_remove(ResultsFolder *folder, const char *name);

// Makes the changes, in the order in which they were prepared. Ctrl-C waits until all are made.
bool results_folder_commit(ResultsFolder *folder, GError **error);
