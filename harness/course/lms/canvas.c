#include "course/lms/canvas.h"

#define LATE "_LATE"

enum {
    // One assignment's attachments are numbered at about the same time, but its users over years.
    ATTACHMENT_SPREAD = 4,
    USER_SPREAD = 30,
    LEAST_LIKELY_USER = 100, // smaller numbers more often count groups
};

typedef struct {
    int user_start, user_end, file_start; // in the entry's name
    int64_t user, attachment;             // the latter is 0 for a text entry
} NameReading;

static const NameReading *reading_at(const GArray *readings, size_t index)
{
    return &g_array_index(readings, NameReading, index);
}

static bool is_late(const char *name, const NameReading *reading)
{
    g_autofree char *before = g_strndup(name, reading->user_start - 1);
    return g_str_has_suffix(before, LATE);
}

// From left to right. The ids follow the late mark, so no reading lies beyond it.
static GArray *find_readings(const GRegex *ids, const char *name)
{
    GArray *readings = g_array_new(FALSE, FALSE, sizeof(NameReading));
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(ids, name, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        NameReading reading = {0};
        g_match_info_fetch_pos(match, 1, &reading.user_start, &reading.user_end);
        g_match_info_fetch_pos(match, 2, &reading.file_start, NULL);
        reading.user = g_ascii_strtoll(name + reading.user_start, NULL, 10);
        reading.attachment = g_ascii_strtoll(name + reading.user_end + 1, NULL, 10);
        g_array_append_val(readings, reading);
        if (is_late(name, &reading))
            break;
    }
    return readings;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static int64_t median(GArray *numbers)
{
    g_array_sort(numbers, compare_numbers);
    return numbers->len ? g_array_index(numbers, int64_t, numbers->len / 2) : 0;
}

// The middle ids of the names that have only one reading; 0 if there are none.
static NameReading typical_reading(const GPtrArray *all)
{
    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_autoptr(GArray) attachments = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (size_t i = 0; i < all->len; i++) {
        const GArray *readings = all->pdata[i];
        if (readings->len == 1 && reading_at(readings, 0)->attachment) {
            g_array_append_vals(users, &reading_at(readings, 0)->user, 1);
            g_array_append_vals(attachments, &reading_at(readings, 0)->attachment, 1);
        }
    }
    return (NameReading){.user = median(users), .attachment = median(attachments)};
}

static bool is_near(int64_t number, int64_t typical, int64_t spread)
{
    return typical > 0 && number / spread <= typical && typical / spread <= number;
}

// Greater is likelier, and the greatest fits the class in both ids.
typedef enum {
    FIT_NONE,
    FIT_BY_ITSELF,
    FIT_ATTACHMENT,
    FIT_BOTH,
} ReadingFit;

static ReadingFit fit_of(const NameReading *reading, const NameReading *typical)
{
    bool user_fits = is_near(reading->user, typical->user, USER_SPREAD);
    if (reading->attachment == 0)
        return user_fits ? FIT_ATTACHMENT : FIT_NONE;
    if (is_near(reading->attachment, typical->attachment, ATTACHMENT_SPREAD))
        return user_fits ? FIT_BOTH : FIT_ATTACHMENT;
    return reading->user >= LEAST_LIKELY_USER && reading->attachment > reading->user ? FIT_BY_ITSELF
                                                                                     : FIT_NONE;
}

static char *user_of(const char *name, const NameReading *reading)
{
    return g_strndup(name + reading->user_start, reading->user_end - reading->user_start);
}

// Of equals the first counts, since students choose the end of a name and not its start.
static void choose(Claim *claim, const char *name, const GArray *readings,
                   const NameReading *typical)
{
    const NameReading *best = reading_at(readings, 0);
    for (size_t i = 1; i < readings->len; i++)
        if (fit_of(reading_at(readings, i), typical) > fit_of(best, typical))
            best = reading_at(readings, i);
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    ReadingFit least = fit_of(best, typical) >= FIT_ATTACHMENT ? fit_of(best, typical) : FIT_NONE;
    for (size_t i = 0; i < readings->len; i++) {
        const NameReading *reading = reading_at(readings, i);
        g_autofree char *user = user_of(name, reading);
        if (reading->user != best->user && fit_of(reading, typical) >= least)
            g_strv_builder_add(others, user);
    }
    FREE_ALL(claim->id, claim->name, claim->file);
    claim->other_ids = g_strv_builder_end(others);
    claim->id = user_of(name, best);
    claim->late = is_late(name, best);
    claim->name = g_strndup(name, best->user_start - 1 - (claim->late ? strlen(LATE) : 0));
    claim->file = g_strndup(name + best->file_start, strcspn(name + best->file_start, "/"));
    claim->upload = best->attachment;
}

void canvas_reread(const Listing *listing, GPtrArray *claims)
{
    g_autoptr(GRegex) ids =
        g_regex_new("_(?=(\\d+)_(?:\\d+_|(?=(?:text|link)\\.html$))([^/]))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < claims->len; i++) {
        const Claim *claim = claims->pdata[i];
        g_ptr_array_add(all,
                        find_readings(ids, claim->name ? listing->names->pdata[claim->entry] : ""));
    }
    NameReading typical = typical_reading(all);
    for (size_t i = 0; i < claims->len; i++) {
        Claim *claim = claims->pdata[i];
        if (((const GArray *)all->pdata[i])->len > 1)
            choose(claim, listing->names->pdata[claim->entry], all->pdata[i], &typical);
    }
}

char *canvas_feedback_name(const Claim *claim, const char *entry G_GNUC_UNUSED)
{
    if (!claim->upload)
        return NULL;
    return g_strdup_printf("%s_%s_%jd_" FEEDBACK_FILE, claim->name ?: "anon", claim->id,
                           (intmax_t)claim->upload);
}
