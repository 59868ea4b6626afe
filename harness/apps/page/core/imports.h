// What the page does for the grader; see imports.js and site/checker.js. In this JSON, bytes are a
// pair of an address and a length.
#pragma once

// Carries out a command, while the grader waits. The caller frees the outcome and its bytes.
char *page_run(const char *command_json);

void page_show(const char *result_json);
