// Reads back what a report.html knows of each failure beyond results.json: the rows of its diff,
// and its dialogue. A regrade of some students needs that for the others, whom it cannot run again.
#pragma once

#include "grade/result/result.h"

#define PAGE_DATA_START "<script id=\"data\" type=\"application/json\">"

typedef struct PageData PageData;

// It knows nothing if `html` is no such page.
PageData *page_data_read(Slice html);
void page_data_free(PageData *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageData, page_data_free)

// Completes those failures of a result from results.json that the page has too.
void page_data_restore(const PageData *page, Result *result);
