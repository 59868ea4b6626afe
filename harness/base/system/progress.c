#include "base/system/progress.h"

#include <glib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    REDRAW_US = 200 * 1000,
    BAR_MAX_COLUMNS = 30,
    USUAL_COLUMNS = 80,
};

#define CLEAR_TO_END "\033[K"

Progress progress_start(const char *activity, size_t total)
{
    int64_t now_us = g_get_monotonic_time();
    bool visible = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (Progress){activity, total, now_us, now_us, visible};
}

char *progress_line(const char *activity, size_t done, size_t total, int64_t elapsed_us,
                    size_t columns)
{
    g_autoptr(GString) figures = g_string_new(NULL);
    g_string_printf(figures, "%zu/%zu", done, total);
    if (done > 0 && done < total) {
        size_t left_s = (size_t)elapsed_us * (total - done) / done / G_USEC_PER_SEC + 1;
        g_string_append_printf(figures, ", %zu:%02zu left", left_s / 60, left_s % 60);
    }

    // The bar's width must not change with the figures', or it would jitter.
    size_t taken = strlen(activity) + strlen(" [] 99999/99999, 999:99 left") + 1;
    size_t width = MIN(BAR_MAX_COLUMNS, columns - MIN(columns, taken));
    GString *line = g_string_new(NULL);
    if (width > 0) {
        g_string_printf(line, "%s [", activity);
        for (size_t i = 0; i < width; i++)
            g_string_append_c(line, (i + 1) * total <= done * width ? '#' : '.');
        g_string_append(line, "] ");
    }
    g_string_append(line, figures->str);
    return g_string_free(g_string_truncate(line, columns - 1), FALSE);
}

void progress_show(Progress *progress, size_t done)
{
    int64_t now_us = g_get_monotonic_time();
    if (!progress->visible || now_us - progress->drawn_us < REDRAW_US)
        return;
    progress->drawn_us = now_us;
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    g_autofree char *line =
        progress_line(progress->activity, done, progress->total, now_us - progress->started_us,
                      size.ws_col ? size.ws_col : USUAL_COLUMNS);
    fprintf(stderr, "\r%s" CLEAR_TO_END, line);
}

void progress_finish(Progress *progress)
{
    if (progress->drawn_us != progress->started_us)
        fputs("\r" CLEAR_TO_END, stderr);
}
