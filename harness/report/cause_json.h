// A failure's cause as JSON, written and read.
#pragma once

#include "report/json.h"

json_t *cause_to_json(const Cause *cause);

// Gives a failure that has been read the cause that its `object` names. Releases before 1.2.0
// stored none: then that of a wrong output is found again in its wrong line, and any other stays
// unknown.
void cause_read_into(Failure *failure, const json_t *object);
