// The checker of the chess assignment, in the Kattis protocol (docs/comparing.md).
//
// It takes only the numbers from ANSWER and holds no answers itself, so students may have it.
#include "judge.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    EXIT_ACCEPTED = 42,
    EXIT_REJECTED = 43,
    EXIT_BROKEN_CASE = 1, // INPUT or ANSWER is at fault, so nobody gets a score
};

typedef struct {
    FILE *input;
    long line; // of `input`
    Words answers;
    const char *feedback_folder;
} Key;

// The reason for a rejection goes to the student, and any other message to stderr, for staff.
__attribute__((format(printf, 3, 4))) static _Noreturn void finish(const Key *key, int status,
                                                                   const char *format, ...)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/teammessage.txt", key->feedback_folder);
    FILE *file = status == EXIT_REJECTED ? fopen(path, "w") : NULL;
    va_list values;
    va_start(values, format);
    vfprintf(file ? file : stderr, format, values);
    va_end(values);
    exit(status);
}

// The next request with its best number; false after the last.
static bool next_task(Key *key, Task *task, long *best)
{
    char *line = NULL;
    size_t capacity = 0;
    LineKind kind = LINE_BLANK;
    for (; kind == LINE_BLANK && getline(&line, &capacity, key->input) >= 0; key->line++)
        kind = task_parse(line, task);
    free(line);

    if (kind == LINE_MALFORMED)
        finish(key, EXIT_BROKEN_CASE, "Line %ld of the input is not a request.\n", key->line);
    if (kind == LINE_BLANK) {
        if (key->answers.word[0])
            finish(key, EXIT_BROKEN_CASE, "The expected output has more answers than requests.\n");
        return false;
    }
    if (!words_at_answer(&key->answers, best))
        finish(key, EXIT_BROKEN_CASE, "The expected output has no answer for line %ld.\n",
               key->line);
    do
        words_advance(&key->answers);
    while (words_at_item(&key->answers));
    return true;
}

// One missing answer would shift all the others, so the whole key is checked before it is used.
static void check_key(Key *key)
{
    Task task;
    long best;
    while (next_task(key, &task, &best))
        ;
    rewind(key->input);
    rewind(key->answers.stream);
    key->line = 0;
    words_advance(&key->answers);
}

static FILE *open_or_exit(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(EXIT_BROKEN_CASE);
    }
    return file;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("Usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
        return EXIT_BROKEN_CASE;
    }
    Key key = {open_or_exit(argv[1]), 0, words_open(open_or_exit(argv[2])), argv[3]};
    check_key(&key);

    Words output = words_open(stdin);
    Task task;
    long best;
    while (next_task(&key, &task, &best)) {
        char reason[REASON_SIZE];
        Ruling ruling = judge_answer(&task, best, &output, reason);
        if (ruling == WRONG)
            finish(&key, EXIT_REJECTED, "For \"%s\" (input line %ld), %s.\n", task.title, key.line,
                   reason);
        if (ruling == BETTER_THAN_BEST)
            finish(&key, EXIT_BROKEN_CASE,
                   "The output has a valid answer to line %ld that beats the expected one.\n",
                   key.line);
    }
    if (output.word[0])
        finish(&key, EXIT_REJECTED, "\"%s\" follows the last answer; print nothing else.\n",
               output.word);
    return EXIT_ACCEPTED;
}
