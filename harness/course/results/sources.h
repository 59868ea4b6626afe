// Each student's sources in a folder of their own, for tools that look for copying.
#pragma once

#include "course/roster/roster.h"

// Refuses a folder inside the class, or one that holds what sources_write() did not put there.
bool sources_check_folder(const char *folder, const char *class, GError **error);

// Writes FOLDER/STUDENT/FILE, and removes what an earlier call wrote and this one does not.
bool sources_write(const char *folder, const Roster *roster, GError **error);
