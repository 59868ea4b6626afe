#include "suite/place.h"

#include "base/text.h"

Place place_of_offset(const char *file, Slice content, size_t offset)
{
    Place place = {file, 1, 1};
    for (size_t i = 0; i < MIN(offset, content.length); i++) {
        if (content.data[i] == '\n')
            place = (Place){file, place.line + 1, 1};
        else
            place.column += (content.data[i] & 0xc0) != 0x80;
    }
    return place;
}

char *place_format(Place place)
{
    g_autofree char *file = text_label(place.file);
    return g_strdup_printf("%s:%zu:%zu", file, place.line, place.column);
}

bool fail_at(GError **error, Place place, const char *format, ...)
{
    g_autofree char *what = FORMATTED(format);
    g_autofree char *where = place_format(place);
    return fail(error, FAULT_CALLER, "%s: %s", where, what);
}
