#include "source/call.h"

#include "source/language.h"

#define STAGE_CALLING 'C'

// In the order of CallEnding.
static const char *const endings[] = {"",     "returned", "textless", "endless",  "raised",
                                      "read", "exited",   "missing",  "mismatch", "uncompiled"};

CallReport call_report_read(GBytes *report)
{
    Slice rest = slice_of_bytes(report), lines[4];
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        if (!slice_next_line(&rest, &lines[i]))
            lines[i] = rest;
    CallReport read = {memchr(lines[0].data, STAGE_CALLING, lines[0].length) != NULL,
                       CALL_UNFINISHED, slice_to_string(lines[2]), slice_to_string(lines[3]), rest};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (slice_equal(lines[1], slice_of_string(endings[i])))
            read.ending = (CallEnding)i;
    return read;
}

void call_report_clear(CallReport *report)
{
    FREE_ALL(report->name, report->place);
}

GBytes *call_report_write(CallEnding ending, const char *name, const char *text)
{
    g_autofree char *report =
        g_strdup_printf("%c\n%s\n%s\n\n%s", STAGE_CALLING, endings[ending], name, text);
    return bytes_from_string(report);
}

static bool ends_statement(const Code *code, int at)
{
    return code_at(code, at).parent < 0 &&
           (code_is(code, at, "; \n") || (code_is(code, at, "}") && !code->is_indented &&
                                          code_at(code, at + 1).kind == TOKEN_WORD));
}

void call_split(const char *call, const Language *language, Slice *statements, Slice *expression)
{
    g_autoptr(Code) code = code_read(slice_of_string(call), &language->tokens);
    int last = code->count - 1;
    while (code_is(code, last, ";") || code_at(code, last).kind == TOKEN_LINE_END)
        last--;
    int first = last;
    while (first > 0 && !ends_statement(code, first - 1))
        first--;
    *expression = code_between(code, first, last);
    *statements = (Slice){call, expression->data - call};
}

static void append_plain(GString *plain, const Code *code, int at, const CallDriver *driver)
{
    Token token = code_at(code, at);
    g_autofree char *text = slice_to_string(token.text);
    if (driver->one && (g_str_equal(text, driver->one) || g_str_equal(text, driver->zero))) {
        g_string_append(plain, g_str_equal(text, driver->one) ? "1" : "0");
        return;
    }
    if (driver->has_two_quotes && token.kind == TOKEN_LITERAL && !strpbrk(text, "'\\"))
        g_strdelimit(text, "\"", '\'');
    if (token.kind == TOKEN_NUMBER && g_str_has_suffix(text, ".0"))
        text[strlen(text) - strlen(".0")] = '\0';
    g_string_append(plain, text);
}

char *call_plain_value(Slice value, const Language *language)
{
    g_autoptr(Code) code = code_read(value, &language->tokens);
    GString *plain = g_string_new(NULL);
    const char *copied = value.data;
    for (int at = 0; at < code->count; at++) {
        Slice text = code_at(code, at).text;
        g_string_append_len(plain, copied, text.data - copied);
        append_plain(plain, code, at, language->calls);
        copied = text.data + text.length;
    }
    g_string_append_len(plain, copied, value.data + value.length - copied);
    return g_string_free(plain, FALSE);
}

char *call_set_text(const CallSet *calls)
{
    GString *text = g_string_new(calls->setup);
    FOR_EACH (const char *, code, calls->codes)
        g_string_append_printf(text, "\n%s", code ?: "");
    return g_string_free(text, FALSE);
}
