// Reads back what a report.html knows of each failure beyond results.json: the rows of its diff,
// and its dialogue. A regrade of some students needs that for the others, whom it cannot run again.
#pragma once

#include "report/json.h"

#define PAGE_DATA_START "<script id=\"data\" type=\"application/json\">"

// The page's data, with its `students` as an object by their ids. It has none if `html` is no such
// page.
json_t *page_data_read(Slice html);

// Completes those failures of a result from results.json that the page has too.
void page_data_restore(const json_t *page, Result *result);
