// The box is the folder in which a supervisor's commands live: program/ and shared-files/, which
// they may read, and work/, which is theirs for one run. It is the supervisor's current folder.
#pragma once

#include "run/sandbox/sandbox.h"

#include <sys/stat.h>

#define BOX_PROGRAM "program"
#define BOX_SHARED "shared-files"
#define BOX_WORK "work"
// Without namespaces: what stands in for /tmp and /dev/shm during one run.
#define BOX_OUTSIDE "outside"

#define BOX_USER_NAME "student"

typedef struct {
    Layers layers;
    const Command *model; // what all its commands have in common; see sandbox.c
    GBytes *syscall_filter;
    const char *path;
    uid_t user; // whom commands run as, in the supervisor's own numbering
    gid_t group;
    time_t user_since; // when the user was borrowed

    int child_signals; // a signalfd for SIGCHLD
    int path_rules;    // with Landlock: the ruleset for the present work/, or 0

    bool is_furnished;
    int64_t work_bytes;   // with namespaces: the size of the file system on work/, or 0
    struct stat pristine; // ...and how its top looked when it was new
} Box;

// Without namespaces: makes a box in a temporary folder of the host's, and enters it.
bool box_make_on_host(Box *box, GError **error);

// Makes program/ and work/, both empty.
bool box_make_folders(const Box *box, GError **error);

// Makes program/ hold the command's program and links. Only with namespaces can that be done again,
// and then no trace of the earlier program stays.
bool box_furnish(Box *box, const Command *command, GError **error);

// Writes "passwd" and "group" into `folder`, with a name for the box's user.
bool box_write_accounts(const Box *box, const char *folder);

// Makes work/ hold the command's files, and no trace of an earlier run.
bool box_prepare(Box *box, const Command *command, GError **error);

// Adds to `outcome` the files that the command asks for. No process of the run may be left.
// `sink` is that of sandbox_run_into(), or -1.
bool box_collect(Box *box, const Command *command, int sink, Outcome *outcome, GError **error);
