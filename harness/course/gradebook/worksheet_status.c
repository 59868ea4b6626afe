#include "course/gradebook/worksheet_status.h"

#define UNIT "(\\d{1,4}) (year|day|hour|min|sec)s?"

enum {
    DAYS_IN_YEAR = 365
};

// 0 if `part` is no English lateness.
static int64_t english_days(const char *part)
{
    g_auto(GStrv) words =
        g_regex_split_simple("^" UNIT "(?: " UNIT ")? late$()", part, G_REGEX_RAW, 0);
    int64_t days = 0;
    bool begins_another = false;
    for (guint i = 1; i < 5 && i + 1 < g_strv_length(words) && *words[i]; i += 2) {
        int64_t count = g_ascii_strtoll(words[i], NULL, 10);
        if (*words[i + 1] == 'y' || *words[i + 1] == 'd')
            days += count * (*words[i + 1] == 'y' ? DAYS_IN_YEAR : 1);
        else
            begins_another = true;
    }
    return days + begins_another;
}

// The other part with numbers is an extension, whose date has a year.
static bool is_foreign_duration(const char *part)
{
    return g_regex_match_simple("^(?!.*\\d{4})(?!.*(?:early|overdue)).*\\d ?[^\\d ]", part,
                                G_REGEX_RAW, 0);
}

static Lateness read_status(const char *status)
{
    g_auto(GStrv) parts = g_strsplit(status, " - ", -1);
    for (guint i = 1; parts[0] && parts[i]; i++) {
        int64_t days = english_days(parts[i]);
        if (days || (is_foreign_duration(parts[i]) && !strpbrk(parts[0], "0123456789")))
            return (Lateness){MAX(days, 1), days == 0, .source = LATE_BY_WORKSHEET};
    }
    return (Lateness){.source = LATE_BY_WORKSHEET};
}

Lateness worksheet_lateness(const Sheet *sheet, const GradebookLayout *layout, size_t row)
{
    size_t status =
        sheet_find(sheet, sheet->head, (const char *[]){"Status", "Statut", "Estado", NULL});
    Lateness lateness = read_status(sheet_text(sheet, row, status));
    for (size_t column = layout->id_column + 1;
         status == NO_COLUMN && !lateness.days && column < layout->grade_column; column++)
        lateness = read_status(sheet_text(sheet, row, column));
    return lateness;
}
