// Moodle tells lateness only in its worksheet: "Submitted for grading - 2 days 3 hours late".
#pragma once

#include "course/gradebook/layout.h"
#include "grade/result/result.h"

// A duration in another language tells only that the submission is late.
Lateness worksheet_lateness(const Sheet *sheet, const GradebookLayout *layout, size_t row);
