#include "source/exception.h"

#include "base/search.h"
#include "base/sizes.h"
#include "base/text.h"
#include "run/runner.h"
#include "source/language.h"

// Of stderr, only the end is read.
#define REPORT_BYTES_MAX MB
enum {
    WORDS_BYTES_MAX = 200,
};

void exception_free(Exception *exception)
{
    if (exception)
        FREE_ALL(exception->type, exception->message, exception->place, exception);
}

// NULL for nothing.
static char *fetch_words(const GMatchInfo *match, const char *group)
{
    g_autofree char *whole = g_match_info_fetch_named(match, group);
    g_autofree char *words = runner_hide_paths(whole ?: "");
    return *g_strstrip(words) ? text_from_bytes(slice_of_string(words), WORDS_BYTES_MAX) : NULL;
}

// A source may have been renamed for its compiler.
static char *find_place(TraceSyntax syntax, const char *report, const Recipe *recipe)
{
    g_autoptr(FileSet) own = fileset_overlay(recipe->own_files, NULL);
    FOR_EACH (const char *, name, recipe->sources)
        if (!fileset_get(recipe->given, name))
            fileset_put(own, name, fileset_get(recipe->files, name));
    return trace_find_place(syntax, report, own);
}

static Exception *read_last(const ExceptionSyntax *syntax, const char *errors, const Recipe *recipe)
{
    g_autoptr(GRegex) regex = g_regex_new(syntax->report, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int last = -1;
    for (g_regex_match(regex, errors, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_match_info_fetch_pos(match, 0, &last, NULL);
    g_clear_pointer(&match, g_match_info_free);
    if (last < 0 || !g_regex_match_full(regex, errors, -1, last, 0, &match, NULL))
        return NULL;

    g_autofree char *report = g_match_info_fetch(match, 0);
    char *type = fetch_words(match, "type") ?: g_strdup("?");
    Exception exception = {
        .type = type,
        .message = fetch_words(match, "message"),
        .place = recipe && syntax->trace.frame ? find_place(syntax->trace, report, recipe) : NULL,
        .means_end_of_input = syntax->end_of_input && search_has(syntax->end_of_input, type),
        .means_syntax_error = syntax->syntax_error && search_has(syntax->syntax_error, type),
    };
    return g_memdup2(&exception, sizeof exception);
}

void exception_take_mark(Outcome *outcome)
{
    Slice errors = slice_of_bytes(outcome->errors), mark = slice_of_string(EXCEPTION_NONE);
    const char *found = memmem(errors.data, errors.length, mark.data, mark.length);
    if (!found)
        return;
    GString *rest = g_string_new_len(errors.data, (gssize)errors.length);
    g_string_erase(rest, found - errors.data, (gssize)mark.length);
    g_bytes_unref(outcome->errors);
    outcome->errors = g_string_free_to_bytes(rest);
    outcome->has_caught_all = true;
}

// Every language is asked, since a script or a `run` line may have started any of them.
Exception *exception_that_ended(const Outcome *outcome, const Recipe *recipe)
{
    bool has_aborted = outcome_crashed(outcome, CRASH_ABORT);
    if (!has_aborted &&
        (outcome->end != END_EXIT || outcome->exit_code == 0 || outcome->has_caught_all))
        return NULL;
    Slice all = slice_of_bytes(outcome->errors);
    g_autofree char *errors =
        text_from_bytes(slice_from(all, all.length - MIN(all.length, REPORT_BYTES_MAX)), SIZE_MAX);
    Exception *exception = NULL;
    const Language *language;
    for (size_t i = 0; !exception && (language = language_at(i)); i++)
        if (language->uncaught.report && language->is_native == has_aborted)
            exception = read_last(&language->uncaught, errors, recipe);
    return exception;
}
