#include "grade/explain/call.h"

#include "base/lists.h"
#include "base/search.h"
#include "base/text.h"
#include "grade/explain/difference/describe.h"
#include "grade/explain/site.h"
#include "grade/judge/call.h"

enum {
    NAME_BYTES_MAX = 100,
    DETAILS_BYTES_MAX = 2000,
    SHORT_VALUE_BYTES = 30, // a sentence shows these well enough
};

typedef struct {
    const Source *source;
    const Definition *definition;
} OwnDefinition;

// Of OwnDefinition: all in the student's files.
static GArray *list_definitions(const Recipe *recipe)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(OwnDefinition));
    FOR_EACH_FILE (file, recipe->own_files) {
        OwnDefinition own = {recipe_is_code(recipe, file->name) ? recipe_read(recipe, file) : NULL,
                             NULL};
        for (int j = 0; own.source && (own.definition = source_definition(own.source, j)); j++)
            g_array_append_val(all, own);
    }
    return all;
}

static char *name_of(OwnDefinition own)
{
    return text_from_bytes(code_at(own.source->code, own.definition->name).text, NAME_BYTES_MAX);
}

static char *place_of(OwnDefinition own)
{
    const Code *code = own.source->code;
    g_autofree char *file = text_label(own.source->file.name);
    return g_strdup_printf(
        "%s:%zu", file,
        slice_count_lines((Slice){code->text.data, code_offset(code, own.definition->name) + 1}));
}

// is_prime and isPrime are one name to a beginner.
static char *fold_name(const char *name)
{
    GString *folded = g_string_ascii_down(g_string_new(name));
    g_string_replace(folded, "_", "", 0);
    return g_string_free(folded, FALSE);
}

static void find_near_match(Cause *cause, const GArray *definitions)
{
    g_autofree char *wanted = fold_name(cause->subject);
    int fewest = (int)strlen(wanted) / 3 + 1;
    for (guint i = 0; i < definitions->len; i++) {
        OwnDefinition own = g_array_index(definitions, OwnDefinition, i);
        g_autofree char *name = name_of(own), *folded = fold_name(name);
        int edits = text_distance(wanted, folded);
        if (edits >= fewest)
            continue;
        fewest = edits;
        // It is there, but within something else.
        cause->kind = g_str_equal(name, cause->subject) ? CAUSE_FUNCTION_OUT_OF_REACH
                                                        : CAUSE_FUNCTION_MISSING;
        FREE_ALL(cause->remark, cause->place);
        cause->remark = g_steal_pointer(&name);
        cause->place = place_of(own);
    }
}

// Where the compiler names no function, it is the last of the student's that the call has.
static void find_parameters(Cause *cause, const FailedCase *failed, const GArray *definitions)
{
    const Language *language = failed->program->recipe->language;
    g_autoptr(Code) call = code_read(slice_of_string(failed->test->call.code), &language->tokens);
    for (int at = call->count; at >= 0 && !cause->remark; at--)
        for (guint i = 0; i < definitions->len && !cause->remark; i++) {
            OwnDefinition own = g_array_index(definitions, OwnDefinition, i);
            g_autofree char *name = name_of(own);
            if (own.definition->is_type ||
                !(cause->subject ? g_str_equal(name, cause->subject) : code_is(call, at, name)))
                continue;
            const Code *code = own.source->code;
            int open = own.definition->name + 1;
            g_autofree char *heading = text_from_bytes(
                code_between(code, open - 1, MAX(open, code_at(code, open).partner)),
                NAME_BYTES_MAX);
            cause->remark = text_label(heading);
            cause->place = place_of(own);
            cause->subject = cause->subject ?: g_steal_pointer(&name);
        }
}

// The places of the driver's own files would mean nothing to a student.
static void add_compiler_words(Failure *failure, Slice errors)
{
    g_autofree char *text = text_from_bytes(errors, DETAILS_BYTES_MAX);
    g_autoptr(GRegex) place =
        g_regex_new("(?m)^.*(?:pegmark_calls\\.|In function|PEGMARK_|ld returned|^\\d+ "
                    "errors?$).*\\n?|" CALL_PLACE "\\d+[\\w.]*(?::\\d+)*: ",
                    0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(place, text, -1, 0, "", 0, NULL);
    // Only the first error, since a driver's macro has the call several times.
    int length = (int)strlen(words);
    g_free(search_first("(?s)error: .*?\\K\\n[^\\n]*error: ", words, &length));
    words[length] = '\0';
    g_free(failure->details);
    failure->details = runner_hide_paths(g_strstrip(words));
    failure->details_title = "The compiler";
}

static char *find_throw(const FailedCase *failed)
{
    Case again = *failed->test;
    g_auto(GStrv) environment = g_environ_setenv(g_strdupv((GStrv)again.run.environment),
                                                 CALL_UNCAUGHT_VARIABLE, "1", TRUE);
    again.run.environment = (const char *const *)environment;
    FailedCase uncaught = *failed;
    uncaught.test = &again;
    return site_of_crash(&uncaught);
}

static void add_value_difference(Failure *failure, const FailedCase *failed, Slice actual)
{
    const Expectation *expected = failed->test->checks.returns;
    Slice wanted = slice_trim(slice_of_bytes(expected->text));
    CompareRules rules = call_value_rules(failed->test);
    g_autofree char *sentence = NULL;
    if (wanted.length > SHORT_VALUE_BYTES && actual.length > SHORT_VALUE_BYTES)
        failure->difference =
            difference_describe(&rules, expected->name, wanted, actual, &sentence);
}

void call_explain(Failure *failure, const FailedCase *failed)
{
    Cause *cause = &failure->cause;
    g_auto(CallReport) report = call_report_read(fileset_get(failed->outcome->files, CALL_REPORT));
    g_autoptr(GArray) definitions = list_definitions(failed->program->recipe);
    failure->call =
        text_from_bytes(slice_trim(slice_of_string(failed->test->call.code)), DETAILS_BYTES_MAX);
    if (cause->kind == CAUSE_FUNCTION_MISSING && cause->subject)
        find_near_match(cause, definitions);
    else if (cause->kind == CAUSE_PARAMETERS)
        find_parameters(cause, failed, definitions);
    else if (cause->kind == CAUSE_WRONG_VALUE && failed->test->checks.returns)
        add_value_difference(failure, failed, report.text);
    else if (cause->kind == CAUSE_EXCEPTION_IN_CALL && program_is_native(failed->program))
        cause->place = find_throw(failed);
    else if (report.ending == CALL_UNCOMPILED)
        add_compiler_words(failure, report.text);
    if (!report.is_loaded && failed->outcome->end != END_EXIT &&
        failed->program->recipe->language->is_script) {
        failure->clues = failure->clues ?: strings_new();
        g_ptr_array_add(failure->clues, g_strdup("That was before the call, in code outside any "
                                                 "function; " CAUSE_GUARD_IT "."));
    }
}
