// The names of an LMS download, one to a line. What follows an empty line is every file's content.
#include "course/lms/lms.h"
#include "course/lms/uploads.h"
#include "grade/submission/role.h"

static GBytes *read_content(size_t index G_GNUC_UNUSED, size_t max_bytes, void *context)
{
    const Slice *content = context;
    return g_bytes_new(content->data, MIN(content->length, max_bytes));
}

static void check_claim(const Claim *claim, const GPtrArray *names, Slice content)
{
    g_assert(claim->entry == NO_ENTRY || claim->entry < names->len);
    g_assert(!claim->id || *claim->id);
    if (!claim->file)
        return;
    g_assert(!strchr(claim->file, '/'));
    g_assert(role_stem_length(claim->file) <= strlen(claim->file));
    g_autofree char *original = upload_original_name(claim->file);
    g_assert(!original || (*original && strlen(original) < strlen(claim->file)));
    g_assert(!upload_is_needed_as(claim->file, "main.c", content) ||
             slice_contains(content, claim->file));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Slice rest = {size ? (const char *)data : "", size};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (Slice line; slice_next_line(&rest, &line) && line.length > 0;)
        g_ptr_array_add(names, g_strndup(line.data, line.length));

    const Lms *lms = NULL;
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(claim_free);
    if (!lms_claim(&(Listing){names, read_content, &rest}, &lms, claims, NULL))
        return 0;
    g_assert(!lms == (claims->len == 0));
    for (size_t i = 0; i < claims->len; i++)
        check_claim(claims->pdata[i], names, rest);
    return 0;
}
