#include "suite/sections.h"

#include <inttypes.h>
#include <math.h>

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    HOUR_S = 60 * 60,
    MAX_PROCESSES = 1024
};

typedef struct {
    const char *name;
    int64_t factor;
} Unit;

static const Unit time_units[] = {
    {"ms", 1},        {"s", SECOND_MS},   {"sec", SECOND_MS},     {"second", SECOND_MS},
    {"m", MINUTE_MS}, {"min", MINUTE_MS}, {"seconds", SECOND_MS}, {0},
};
static const Unit grace_units[] = {
    {"s", 1},        {"sec", 1},    {"seconds", 1},   {"m", 60},         {"min", 60},
    {"minutes", 60}, {"h", HOUR_S}, {"hour", HOUR_S}, {"hours", HOUR_S}, {0},
};
static const Unit size_units[] = {
    {"B", 1},    {"K", KB}, {"KB", KB}, {"KiB", KB}, {"M", MB}, {"MB", MB},
    {"MiB", MB}, {"G", GB}, {"GB", GB}, {"GiB", GB}, {0},
};

typedef struct {
    const Unit *units;
    int64_t min, max;
    const char *advice;
} Quantity;

static const Quantity cpu_time = {time_units, 1, (int64_t)60 * MINUTE_MS,
                                  "write a time from 1ms to 60min with its unit, such as 2s"};
static const Quantity grace = {grace_units, 0, (int64_t)7 * 24 * HOUR_S,
                               "write a time from 0s to 168h with its unit, such as 15min"};
static const Quantity memory = {size_units, MB, 64 * GB,
                                "write a size from 1MB to 64GB with its unit, such as 256MB"};
static const Quantity output = {size_units, 1, 256 * MB,
                                "write a size from 1B to 256MB with its unit, such as 1MB"};

static void refuse_number(Reader *reader, Field field, const char *advice)
{
    if (strchr(field.node->text, ','))
        advice = "write the number without a comma: 2.5 for a decimal, 1000 for a thousand";
    refuse_value(reader, field, advice);
}

// Reads a decimal without a sign, and returns what follows it and its blanks; or NULL.
static const char *parse_decimal(const char *text, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    bool is_decimal = (g_ascii_isdigit(*text) || *text == '.') && !strpbrk(text, "xX");
    return is_decimal && end != text && isfinite(*number) ? end + strspn(end, " ") : NULL;
}

int64_t read_integer(Reader *reader, Field field, int64_t min, int64_t max, int64_t fallback)
{
    const char *typed = read_string(reader, field);
    gint64 number = fallback;
    if (typed && !g_ascii_string_to_signed(typed, 10, min, max, &number, NULL)) {
        g_autofree char *advice =
            g_strdup_printf("write a whole number from %" PRId64 " to %" PRId64, min, max);
        refuse_number(reader, field, advice);
    }
    return number;
}

Points read_points(Reader *reader, Field field, Points fallback)
{
    const char *typed = read_string(reader, field);
    Points points = fallback;
    if (typed && (!points_parse(typed, &points) || points < 0))
        refuse_number(reader, field, "write a number from 0 to 1000000 with at most 3 decimals");
    return points;
}

static int64_t read_quantity(Reader *reader, Field field, const Quantity *kind, int64_t fallback)
{
    const char *typed = read_string(reader, field);
    if (!typed)
        return fallback;
    double number;
    const char *unit_name = parse_decimal(typed, &number);
    for (const Unit *unit = kind->units; unit_name && unit->name; unit++) {
        double amount = round(number * (double)unit->factor);
        if (g_ascii_strcasecmp(unit->name, unit_name) == 0 && amount >= (double)kind->min &&
            amount <= (double)kind->max)
            return (int64_t)amount;
    }
    refuse_number(reader, field, kind->advice);
    return fallback;
}

int64_t read_grace(Reader *reader, Field field)
{
    return read_quantity(reader, field, &grace, 0);
}

Limits read_limits(Reader *reader, Field section, Limits limits)
{
    const Node *map = read_section(reader, section, SECTION_LIMITS);
    limits.cpu_ms = read_quantity(reader, field(map, "time"), &cpu_time, limits.cpu_ms);
    limits.memory_bytes = read_quantity(reader, field(map, "memory"), &memory, limits.memory_bytes);
    limits.output_bytes = read_quantity(reader, field(map, "output"), &output, limits.output_bytes);
    limits.processes =
        read_integer(reader, field(map, "processes"), 1, MAX_PROCESSES, limits.processes);
    return limits;
}

static void read_one_tolerance(Reader *reader, Field field, CompareRules *rules)
{
    const char *typed = read_string(reader, field);
    if (!typed)
        return;
    rules->or_share = 0;
    const char *unit = parse_decimal(typed, &rules->tolerance);
    if (g_str_equal(typed, "none")) {
        rules->tolerance_kind = TOLERANCE_NONE;
    } else if (g_strcmp0(unit, "") == 0) {
        rules->tolerance_kind = TOLERANCE_ABSOLUTE;
    } else if (g_strcmp0(unit, "%") == 0) {
        rules->tolerance_kind = TOLERANCE_RELATIVE;
        rules->tolerance /= 100;
    } else {
        refuse_number(reader, field, "write a distance such as 0.01, a share such as 1%, or none");
    }
}

void read_tolerance(Reader *reader, Field field, CompareRules *rules)
{
    if (!field.node || field.node->kind != NODE_LIST) {
        read_one_tolerance(reader, field, rules);
        return;
    }
    CompareRules share = {0};
    if (field_count(field) == 2) {
        read_one_tolerance(reader, field_item(field, 0), rules);
        read_one_tolerance(reader, field_item(field, 1), &share);
    }
    rules->or_share = share.tolerance;
    if (rules->tolerance_kind != TOLERANCE_ABSOLUTE || share.tolerance_kind != TOLERANCE_RELATIVE)
        reader_fail(
            reader, field.node->place,
            "a list of tolerances is a distance and then a share; write it as in [0.01, 1%%]");
}
