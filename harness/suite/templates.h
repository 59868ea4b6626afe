// Checks the {{patterns}} of expected texts, so that a bad one fails the suite and no student.
#pragma once

#include "suite/reader.h"

// Checks every expectation of `test`, if its rules have `patterns`.
void check_templates(Reader *reader, const Case *test);
