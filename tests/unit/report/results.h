// Results made by hand, for the tests of the writers.
#pragma once

#include "grade/result/difference_cause.h"
#include "report/class/class.h"

#include <criterion/criterion.h>
#include <string.h>

#define assert_has(text, part) cr_assert(strstr(text, part), "no \"%s\" in:\n%s", part, text)
#define assert_lacks(text, part) cr_assert(!strstr(text, part), "\"%s\" in:\n%s", part, text)

static inline Result *new_result(void)
{
    Result *result = result_new();
    result->suite = g_strdup("Sums");
    result->submission = g_strdup("main.c");
    return result;
}

static inline CaseResult *add_case(Result *result, const char *name, Verdict verdict, double points)
{
    CaseResult *graded = g_new0(CaseResult, 1);
    graded->name = g_strdup(name);
    graded->verdict = verdict;
    graded->max_score = (Points)(points * POINTS_ONE);
    graded->score = verdict == VERDICT_PASS ? graded->max_score : 0;
    g_ptr_array_add(result->cases, graded);
    return graded;
}

// "ab[c]d" is "abcd" with the "c" marked.
static inline RowSide marked_side(const char *text)
{
    if (!text || !strchr(text, '['))
        return (RowSide){.text = g_strdup(text)};
    g_auto(GStrv) parts = g_strsplit_set(text, "[]", 3);
    return (RowSide){g_strjoinv("", parts), strlen(parts[0]), strlen(parts[0]) + strlen(parts[1])};
}

static inline Row *add_row(Difference *difference, RowKind kind, size_t line, const char *expected,
                           const char *actual)
{
    Row *row = g_new0(Row, 1);
    *row = (Row){kind, line, marked_side(expected), marked_side(actual), NULL};
    g_ptr_array_add(difference->rows, row);
    return row;
}

// A case of one point with one wrong, missing or extra line.
static inline CaseResult *add_wrong_line(Result *result, const char *name, size_t line,
                                         const char *expected, const char *actual)
{
    Difference *difference = difference_new();
    RowKind kind = !expected ? ROW_EXTRA : !actual ? ROW_MISSING : ROW_CHANGED;
    const Row *row = add_row(difference, kind, line, expected, actual);
    difference->source = g_strdup("stdout");
    difference->line = line;
    difference->expected = g_strdup(row->expected.text);
    difference->actual = g_strdup(row->actual.text);
    difference->count = difference->shown = 1;

    CaseResult *graded = add_case(result, name, VERDICT_WRONG_OUTPUT, 1);
    graded->failure = g_new0(Failure, 1);
    graded->failure->difference = difference;
    graded->failure->cause = difference_cause(difference);
    return graded;
}

// With no penalty, it is one for review.
static inline void add_finding(Result *result, Points penalty)
{
    Finding *finding = g_new0(Finding, 1);
    *finding = (Finding){
        g_strdup("no-arrays"), g_strdup("main.c"),         12,  g_strdup("board"), penalty,
        penalty == 0,          g_strdup("Use variables."), NULL};
    g_ptr_array_add(result->findings, finding);
}

static inline void add_adjustment(Result *result, Points points)
{
    Adjustment *adjustment = g_new0(Adjustment, 1);
    *adjustment = (Adjustment){points, g_strdup("style")};
    g_ptr_array_add(result->adjustments, adjustment);
}

static inline char *shown(ReportWriter *write, const Result *result, Disclosure disclosure,
                          ReportOptions options)
{
    g_autoptr(StudentView) view = student_view_new(result, disclosure);
    GString *out = g_string_new(NULL);
    write(out, view, &options);
    return g_string_free(out, FALSE);
}

static inline char *written(ReportWriter *write, const Result *result, ReportOptions options)
{
    return shown(write, result, SHOW_EVERYTHING, options);
}

static inline GPtrArray *new_class(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
}

static inline Result *add_student(GPtrArray *results, const char *student)
{
    Result *result = new_result();
    result->student = g_strdup(student);
    g_ptr_array_add(results, result);
    return result;
}

static inline char *class_written(ClassWriter *write, const GPtrArray *results)
{
    GString *out = g_string_new(NULL);
    write(out, results);
    return g_string_free(out, FALSE);
}
