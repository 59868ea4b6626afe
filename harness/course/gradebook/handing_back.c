#include "course/gradebook/handing_back.h"

#include "report/class/tally.h"
#include "report/feedback.h"

#define COMMENT_START "Graded by pegmark"
#define COMMENT_END "End of feedback"

enum {
    COMMENT_MAX_BYTES = 30000 // a spreadsheet's cell holds 32,767 characters
};

GBytes *feedback_file(const Result *result, Disclosure disclosure)
{
    g_autoptr(StudentView) view = student_view_new(result, disclosure);
    GString *text = g_string_new(NULL);
    report_text(text, view, &(ReportOptions){0});
    return g_string_free_to_bytes(text);
}

// In ASCII and on one line, so that it suits a file in any encoding.
static char *as_html(Slice text)
{
    GString *html = g_string_new("<pre>" COMMENT_START "<br>");
    for (const char *at = text.data; at < text.data + text.length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n')
            g_string_append(html, "<br>");
        else if (character > '~' || strchr("<>&\"\t", *at))
            g_string_append_printf(html, "&#%u;", character);
        else
            g_string_append_c(html, *at);
    }
    return g_string_free(g_string_append(html, COMMENT_END "</pre>"), FALSE);
}

static char *ledger_as_html(const Result *result, Disclosure disclosure)
{
    g_autoptr(StudentView) view = student_view_new(result, disclosure);
    g_autoptr(GString) text = g_string_new(NULL);
    feedback_total(&(Pen){.out = text}, student_view_content(view));
    return as_html(slice_of_buffer(text));
}

char *feedback_comment(const Result *result, Disclosure disclosure, const char *held)
{
    g_autoptr(GBytes) file = feedback_file(result, disclosure);
    g_autofree char *whole = as_html(slice_of_bytes(file));
    g_autofree char *shorter =
        strlen(whole) > COMMENT_MAX_BYTES ? ledger_as_html(result, disclosure) : NULL;
    // An LMS may hand the comment out again without its tags.
    g_autoptr(GRegex) ours = g_regex_new("(<pre>)?" COMMENT_START ".*" COMMENT_END "(</pre>)?",
                                         G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *theirs = g_regex_replace_literal(ours, held, -1, 0, "", 0, NULL);
    return g_strconcat(theirs, shorter ?: whole, NULL);
}

FileSet *feedback_for_lms(const Roster *roster, const GPtrArray *results, Disclosure disclosure,
                          GPtrArray *remarks)
{
    FileSet *files = roster_takes_feedback(roster) ? fileset_new() : NULL;
    for (guint i = 0; files && i < results->len; i++) {
        const Student *student = roster->students->pdata[i];
        if (student->is_kept)
            continue;
        g_autofree char *name = roster_feedback_name(roster, student);
        g_autoptr(GBytes) file = feedback_file(results->pdata[i], disclosure);
        g_autofree char *label = student_label(results->pdata[i]);
        if (name)
            fileset_put(files, name, file);
        else
            strings_add(remarks, "feedback.zip has nothing for %s, who uploaded no file to %s",
                        label, roster->lms->title);
    }
    return files;
}
