#include "base/points.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(points, are_read_exactly_and_spelled_shortest)
{
    static const struct {
        const char *typed;
        Points value;
        const char *spelled;
    } examples[] = {
        {"0", 0, "0"},           {"010", 10000, "10"},    {"12.10", 12100, "12.1"},
        {"-2.5", -2500, "-2.5"}, {"+.125", 125, "0.125"}, {"1.50000", 1500, "1.5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        Points points;
        cr_assert(points_parse(examples[i].typed, &points), "%s", examples[i].typed);
        cr_assert_eq(points, examples[i].value);
        PointsText spelled = points_format(points);
        cr_assert_str_eq(spelled.text, examples[i].spelled);
    }
}

Test(points, refuse_what_they_cannot_hold)
{
    static const char *const refused[] = {
        "", ".", "-", "1,5", "1e3", "3 pt", "0.0001", "1000001", "99999999999999999999999"};
    Points points;
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        cr_assert_not(points_parse(refused[i], &points), "%s", refused[i]);
}
