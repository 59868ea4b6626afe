// A hunt's findings, for staff.
#pragma once

#include "author/hunt/hunt.h"
#include "report/json.h"
#include "report/report.h"

void hunt_text(GString *out, const Hunt *hunt, const ReportOptions *options);

// A line on what `--add` would do, if anything.
void hunt_offer_text(GString *out, const Hunt *hunt, const ReportOptions *options);

json_t *hunt_to_json(const Hunt *hunt);
