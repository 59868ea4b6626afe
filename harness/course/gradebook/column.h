// Which system's a gradebook is, and which of its columns gets the scores.
#pragma once

#include "course/lms/lms.h"

Sheet *gradebook_read_sheet(const char *path, GError **error);

// The grade's column is the one titled `column` if that is given, else the only one there is, else
// the one titled like `assignment`.
bool gradebook_find_layout(const Sheet *sheet, const char *column, const char *assignment,
                           GradebookLayout *layout, GError **error);
