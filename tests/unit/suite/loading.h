// Loads suites that a test writes into its scratch folder.
#pragma once

#include "scratch.h"
#include "suite/suite.h"

static inline Suite *load_for(SuitePurpose purpose, const char *yaml)
{
    put("cases.yaml", yaml);
    g_autoptr(GError) error = NULL;
    Suite *suite = suite_load("cases.yaml", purpose, &error);
    cr_assert_not_null(suite, "%s", error ? error->message : "");
    return suite;
}

static inline Suite *load(const char *yaml)
{
    return load_for(SUITE_FOR_GRADING, yaml);
}

// The message with which `yaml` is refused.
static inline char *refusal(const char *yaml)
{
    put("cases.yaml", yaml);
    g_autoptr(GError) error = NULL;
    g_autoptr(Suite) suite = suite_load("cases.yaml", SUITE_FOR_GRADING, &error);
    cr_assert_null(suite, "accepted: %.200s", yaml);
    cr_expect_eq(error_fault(error), FAULT_CALLER);
    return g_strdup(error->message);
}

static inline void expect_refusal(const char *yaml, const char *place, const char *words)
{
    g_autofree char *message = refusal(yaml);
    cr_expect(strstr(message, place) && strstr(message, words) && strstr(message, "; "),
              "wanted %s and \"%s\", got: %s", place, words, message);
}

static inline const Case *case_at(const Suite *suite, guint index)
{
    cr_assert(index < suite->cases->len);
    return suite->cases->pdata[index];
}

static inline bool holds(GBytes *bytes, const char *text)
{
    return bytes && slice_equal(slice_of_bytes(bytes), slice_of_string(text));
}
