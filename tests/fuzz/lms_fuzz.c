// The names of an LMS download, one to a line. What follows an empty line is every file's content.
#include "course/lms/lms.h"
#include "grade/submission/role.h"

static GBytes *read_content(size_t index G_GNUC_UNUSED, size_t max_bytes, void *context)
{
    const Slice *content = context;
    return g_bytes_new(content->data, MIN(content->length, max_bytes));
}

static void check_claim(const Lms *lms, const Listing *listing, const GPtrArray *claims,
                        const Claim *claim)
{
    g_assert(claim->entry == NO_ENTRY || claim->entry < listing->names->len);
    g_assert(!claim->id || *claim->id);
    if (!claim->file)
        return;
    g_assert(!strchr(claim->file, '/'));
    g_assert(role_stem_length(claim->file) <= strlen(claim->file));
    if (!lms->download.original_name)
        return;
    g_autofree char *original = lms->download.original_name(listing, claims, claim);
    g_assert(!original || (*original && strlen(original) < strlen(claim->file)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Slice rest = {size ? (const char *)data : "", size};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (Slice line; slice_next_line(&rest, &line) && line.length > 0;)
        g_ptr_array_add(names, g_strndup(line.data, line.length));

    const Lms *lms = NULL;
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(claim_free);
    Listing listing = {names, read_content, .context = &rest};
    if (!lms_claim(&listing, &lms, claims, NULL))
        return 0;
    g_assert(!lms == (claims->len == 0));
    for (size_t i = 0; i < claims->len; i++)
        check_claim(lms, &listing, claims, claims->pdata[i]);
    return 0;
}
