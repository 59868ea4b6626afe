#include "source/plain_error.h"

#include "base/search.h"
#include "base/text.h"

enum {
    NAME_BYTES_MAX = 100,
};

char *plain_error_at(const Recipe *recipe, const char *file, int line, const PlainError *known,
                     const char *words, char **place)
{
    for (; fileset_get(recipe->own_files, file) && known->pattern; known++) {
        g_autofree char *found = search_first(known->pattern, words, NULL);
        if (!found)
            continue;
        g_autofree char *name = text_from_bytes(slice_of_string(found), NAME_BYTES_MAX);
        g_autofree char *label = text_label(file);
        *place = g_strdup_printf("%s:%d", label, line);
        GString *sentence = g_string_new(known->sentence);
        g_string_replace(sentence, "{}", name, 0);
        return g_string_free(sentence, FALSE);
    }
    return NULL;
}
