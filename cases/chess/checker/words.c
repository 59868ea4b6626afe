#include "words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

Words words_open(FILE *stream)
{
    Words words = {.stream = stream};
    words_advance(&words);
    return words;
}

void words_advance(Words *words)
{
    int byte;
    do
        byte = getc(words->stream);
    while (isspace(byte));

    int length = 0;
    bool cut = false;
    for (; byte != EOF && !isspace(byte); byte = getc(words->stream)) {
        if (length >= WORD_LIMIT)
            cut = true;
        else
            length += snprintf(words->word + length, sizeof words->word - length,
                               isprint(byte) ? "%c" : "\\x%02x", byte);
    }
    snprintf(words->word + length, sizeof words->word - length, "%s", cut ? "..." : "");
}

bool words_at_answer(const Words *words, long *value)
{
    const char *word = words->word;
    bool is_none = strcasecmp(word, "none") == 0;
    *value = is_none ? NONE : strtol(word, NULL, 10);
    return is_none || (*word && !word[strspn(word, "0123456789")]);
}

bool words_at_item(const Words *words)
{
    long value;
    return words->word[0] && !words_at_answer(words, &value);
}
