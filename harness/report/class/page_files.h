// The files beside report.html, which it loads when they are looked at. They are scripts, since a
// page on a disk may load nothing else.
#pragma once

#include "grade/result/result.h"

#define PAGE_FILES "report-files"

// It depends on where the command was typed, and so is kept apart from the reports.
#define PAGE_COMMAND_FILE PAGE_FILES "/.command.js"

// Names are relative to the page, and follow from the content.
char *page_sources_name(const Result *result);
GString *page_sources_script(const FileSet *files);

// NULL if a failure holds all of the case's input.
char *page_input_name(const Case *test);
GString *page_input_script(const Case *test);

// `command` grades the class again when it is run in `folder`.
GString *page_command_script(const char *folder, const char *command);
