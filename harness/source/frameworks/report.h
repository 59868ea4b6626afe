// What pegmark's part in a program of tests reports. The file is a series of entries, each a key
// and a value that both end with NUL.
//
//   listed              the id of a test; `points`, `hidden` and `description` may follow it
//   passed, failed      the framework's verdict on a run of the test, with its words
//   skipped             the reason
//   exception, message  what ended the test, if that was no assertion
//   unstarted           the tests could not be loaded
//   on-load             the failure is in code that runs on import
//   undefined           a name whose stand-in the test has reached
//   share               the part of its points that the test has awarded
//   control             `failed`, unless something has got at the framework
#pragma once

#include "base/fileset.h"

#define FRAMEWORK_REPORT "pegmark-report"

// Takes the next whole entry off the front of `rest`. The strings are borrowed, and may be any
// bytes.
bool test_report_next(Slice *rest, const char **key, const char **value);

// The value of the first entry with this key, or NULL.
const char *test_report_find(Slice report, const char *key);
