// The standard output and error of a command.
#pragma once

#include "report/report.h"

// Colour and width for stdout: only on a terminal, and no colour under NO_COLOR.
ReportOptions console_report_options(void);

// Writes to stdout. Output that cannot be written is an error, not a silent success.
bool console_print(const GString *text, GError **error);

// One message on stderr, made safe for a terminal.
void console_notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
void console_error(const GError *error);
