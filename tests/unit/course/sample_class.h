// A class of three for the tests of gradebooks and adjustments.
#pragma once

#include "course/roster/roster.h"
#include "grade/result/result.h"
#include "handing_in.h"

static Student sample_students[] = {
    {.id = "007", .name = "Student A"},
    {.id = "102", .name = "Sample Ünïcode"},
    {.id = "103", .name = "Student C"},
};

static inline GPtrArray *students_new(void)
{
    GPtrArray *students = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sample_students); i++)
        g_ptr_array_add(students, &sample_students[i]);
    return students;
}

// They have 55, 37.5 and 0 of 55 points.
static inline GPtrArray *results_new(void)
{
    const Points scores[] = {55000, 37500, 0};
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    for (size_t i = 0; i < G_N_ELEMENTS(sample_students); i++) {
        Result *result = result_new();
        result->student = g_strdup(sample_students[i].id);
        result->name = g_strdup(sample_students[i].name);
        CaseResult graded = {.score = scores[i], .max_score = 55000};
        g_ptr_array_add(result->cases, g_memdup2(&graded, sizeof graded));
        g_ptr_array_add(results, result);
    }
    return results;
}
