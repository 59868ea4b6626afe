#include "run/sandbox/terminal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum {
    PIECE_BYTES_MAX = 1024, // well within a terminal's buffer
};

bool terminal_open(Terminal *terminal, Slice input, Streams streams)
{
    *terminal = (Terminal){.input = input,
                           .types_lines = streams == STREAMS_LINES,
                           .turns = g_array_new(FALSE, FALSE, sizeof(Turn))};
    terminal->user_side = open("/dev/ptmx", O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (terminal->user_side < 0 || unlockpt(terminal->user_side) != 0)
        return false;
    terminal->program_side = ioctl(terminal->user_side, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC);
    struct termios settings;
    if (tcgetattr(terminal->program_side, &settings) != 0)
        return false;
    cfmakeraw(&settings);
    return tcsetattr(terminal->program_side, TCSANOW, &settings) == 0;
}

// A word goes with the blanks before it and the one character that ends it.
static size_t next_word_length(const char *rest, size_t length)
{
    size_t end = 0;
    while (end < length && (rest[end] == ' ' || rest[end] == '\t'))
        end++;
    while (end < length && !g_ascii_isspace(rest[end]))
        end++;
    return MIN(MIN(end + 1, length), PIECE_BYTES_MAX);
}

static size_t next_line_length(const char *rest, size_t length)
{
    length = MIN(length, PIECE_BYTES_MAX);
    const char *newline = memchr(rest, '\n', length);
    return newline ? (size_t)(newline + 1 - rest) : length;
}

// False at the end of the input.
static bool type_next(Terminal *terminal, size_t output_offset)
{
    const char *rest = terminal->input.data + terminal->typed;
    size_t length = (terminal->types_lines ? next_line_length : next_word_length)(
        rest, terminal->input.length - terminal->typed);
    ssize_t written = length ? write(terminal->user_side, rest, length) : 0;
    terminal->typed += (size_t)MAX(written, 0);
    if (!terminal->told_of_end) {
        Turn turn = {(uint32_t)output_offset, (uint32_t)terminal->typed};
        g_array_append_val(terminal->turns, turn);
    }
    terminal->told_of_end |= written <= 0;
    return written > 0;
}

Reply terminal_answer_read(Terminal *terminal, pid_t reader, size_t output_offset)
{
    // A program that has put a file in the place of stdin is not reading from the terminal.
    g_autofree char *link = g_strdup_printf("/proc/%d/fd/0", reader);
    g_autofree char *source = g_file_read_link(link, NULL);
    bool reads_elsewhere = source && !g_str_has_prefix(source, "/dev/pts/");
    int unread = 0;
    ioctl(terminal->program_side, FIONREAD, &unread);

    // A raw terminal has no key for the end of input, so then the read itself returns 0.
    return reads_elsewhere || unread > 0 || type_next(terminal, output_offset) ? REPLY_PROCEED : 0;
}

GBytes *terminal_finish(Terminal *terminal)
{
    close(terminal->program_side);
    size_t size = terminal->turns->len * sizeof(Turn);
    return g_bytes_new_take(g_array_free(terminal->turns, FALSE), size);
}
