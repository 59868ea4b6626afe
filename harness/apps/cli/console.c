#include "apps/cli/console.h"

#include "base/text.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

ReportOptions console_report_options(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return (ReportOptions){0};
    const char *no_colour = g_getenv("NO_COLOR");
    bool colour = !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (ReportOptions){.colour = colour, .columns = size.ws_col};
}

bool console_print(const GString *text, GError **error)
{
    return (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0) ||
           fail_errno(error, FAULT_HOST, "cannot write the output");
}

static void print_message(const char *prefix, const char *message)
{
    g_autofree char *safe = text_from_bytes(slice_of_string(message), SIZE_MAX);
    fprintf(stderr, "%s%s\n", prefix, safe);
}

void console_notice(const char *format, ...)
{
    g_autofree char *message = FORMATTED(format);
    print_message("pegmark: ", message);
}

void console_error(const GError *error)
{
    // A message that starts with its place stays as editors expect it.
    bool has_place = g_regex_match_simple("^[^:\\n]+:\\d+:\\d+: ", error->message, G_REGEX_RAW, 0);
    print_message(has_place ? "" : "pegmark: ", error->message);
}
