#include "grade/compare/numbers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Room for any double printed with %f. A longer number equals only its own spelling.
#define NUMBER_MAX_BYTES 1500

static char byte_at(Slice text, size_t offset)
{
    return (char)(offset < text.length ? text.data[offset] : '\0');
}

static size_t skip_digits(Slice text, size_t offset)
{
    while (g_ascii_isdigit(byte_at(text, offset)))
        offset++;
    return offset;
}

static size_t skip_sign(Slice text, size_t offset)
{
    return offset + (byte_at(text, offset) == '-' || byte_at(text, offset) == '+');
}

size_t number_length_at(Slice text, size_t offset)
{
    char first = byte_at(text, offset), before = byte_at(text, offset - 1);
    if (g_ascii_isdigit(first) ? g_ascii_isdigit(before)
                               : g_ascii_isalnum(before) || (first == '.' && before == '.'))
        return 0;

    size_t digits = skip_sign(text, offset), end = skip_digits(text, digits);
    if (byte_at(text, end) == '.' && g_ascii_isdigit(byte_at(text, end + 1)))
        end = skip_digits(text, end + 1);
    if (end == digits)
        return 0;
    if (byte_at(text, end) == 'e' || byte_at(text, end) == 'E') {
        size_t exponent = skip_sign(text, end + 1);
        if (g_ascii_isdigit(byte_at(text, exponent)))
            end = skip_digits(text, exponent);
    }
    return end - offset;
}

static long double value_of(Slice number)
{
    char copy[NUMBER_MAX_BYTES + 1];
    if (number.length > NUMBER_MAX_BYTES)
        return NAN;
    *(char *)mempcpy(copy, number.data, number.length) = '\0';
    return strtold(copy, NULL);
}

// The digits before any exponent, without the zeros at either end.
static char *significant_digits(Slice number)
{
    GString *digits = g_string_new(NULL);
    for (size_t i = 0; i < number.length && g_ascii_tolower(number.data[i]) != 'e'; i++) {
        if (g_ascii_isdigit(number.data[i]) && (digits->len > 0 || number.data[i] != '0'))
            g_string_append_c(digits, number.data[i]);
    }
    while (digits->len > 0 && digits->str[digits->len - 1] == '0')
        g_string_truncate(digits, digits->len - 1);
    return g_string_free(digits, FALSE);
}

bool number_is_within(const CompareRules *rules, Slice expected, Slice actual)
{
    if (slice_equal(expected, actual))
        return true;
    long double wanted = value_of(expected), printed = value_of(actual);
    if (!isfinite(wanted) || !isfinite(printed))
        return false;
    long double allowed = rules->tolerance;
    if (rules->tolerance_kind == TOLERANCE_RELATIVE)
        allowed *= fabsl(wanted);
    allowed = MAX(allowed, rules->or_share * fabsl(wanted));

    // Binary fractions must not push 1.01 out of 1 ± 0.01, nor pull two long integers together.
    long double rounding = 2 * LDBL_EPSILON * fabsl(wanted);
    if (rounding < allowed)
        return fabsl(wanted - printed) <= allowed * (1 + 2 * (long double)DBL_EPSILON) + rounding;
    if (wanted != printed)
        return false;
    g_autofree char *wanted_digits = significant_digits(expected);
    g_autofree char *printed_digits = significant_digits(actual);
    return strcmp(wanted_digits, printed_digits) == 0;
}

bool numbers_match(const CompareRules *rules, Slice expected, Slice actual, NumberPair *parting)
{
    size_t e = 0, a = 0;
    while (e < expected.length && a < actual.length) {
        NumberPair pair = {{expected.data + e, number_length_at(expected, e)},
                           {actual.data + a, number_length_at(actual, a)}};
        if (pair.expected.length > 0 && pair.actual.length > 0) {
            if (!number_is_within(rules, pair.expected, pair.actual)) {
                *parting = pair;
                return false;
            }
            e += pair.expected.length;
            a += pair.actual.length;
        } else if (pair.expected.length == pair.actual.length &&
                   expected.data[e] == actual.data[a]) {
            e++;
            a++;
        } else {
            break;
        }
    }
    *parting = (NumberPair){{expected.data + e, 0}, {actual.data + a, 0}};
    return e == expected.length && a == actual.length;
}
