// Moodle tells lateness only in its worksheet: "Submitted for grading - 2 days 3 hours late".
#pragma once

#include "class/gradebook_layout.h"
#include "result/result.h"

// A duration in another language tells only that the submission is late.
Lateness worksheet_lateness(const Sheet *sheet, const GradebookLayout *layout, size_t row);
