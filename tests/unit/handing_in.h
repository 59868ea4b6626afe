// Makes submissions in a test's scratch folder, and checks what is read of them.
#pragma once

#include "grade/submission/submission.h"
#include "scratch.h"

static inline void shell(const char *script)
{
    int status = -1;
    const char *command[] = {"/bin/sh", "-ec", script, NULL};
    g_spawn_sync(NULL, (char **)command, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL);
    cr_assert_eq(status, 0, "%s", script);
}

// `expected` lists the names in order, with a space between them.
static inline void expect_files(const Submission *submission, const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < fileset_count(submission->files); i++)
        g_string_append_printf(names, "%s%s", i ? " " : "", fileset_at(submission->files, i)->name);
    cr_expect_str_eq(names->str, expected);
}

static inline void expect_note(const GPtrArray *notes, const char *part)
{
    bool found = false;
    for (size_t i = 0; i < notes->len; i++)
        found |= strstr(notes->pdata[i], part) != NULL;
    cr_expect(found, "no note says: %s", part);
}
