#include "grade/build/partial.h"

#include "base/lists.h"
#include "base/search.h"
#include "base/text.h"

static bool is_blamed(const Program *failed, const char *name)
{
    g_autofree char *place = g_strconcat("\n", name, ":", NULL);
    g_autofree char *said = g_strconcat("\n", failed->problem, NULL);
    for (const char *at = said; (at = strstr(at, place)); at++)
        if (search_has("^\\d+: error", at + strlen(place)))
            return true;
    return false;
}

Recipe *partial_recipe(const Program *failed)
{
    const Recipe *all = failed->recipe;
    if (!failed->problem || !all->is_narrowed || !all->language->empty_out ||
        !(failed->settings->calls || failed->settings->framework) ||
        all->members->len != all->sources->len)
        return NULL;
    g_autoptr(Recipe) recipe = recipe_copy(all);
    bool keeps_some = false;
    for (guint i = 0; i < all->members->len; i++) {
        char *member = all->members->pdata[i];
        const char *source = all->sources->pdata[i];
        g_ptr_array_add(recipe->members, g_strdup(member));
        bool is_own = fileset_get(all->own_files, member);
        if (g_ptr_array_find_with_equal_func(all->emptied, member, g_str_equal, NULL)) {
            g_ptr_array_add(recipe->emptied, g_strdup(member));
        } else if (is_own && is_blamed(failed, source)) {
            g_autofree char *label = text_label(member);
            strings_add(recipe->notes, "%s does not compile, which costs the cases that need it.",
                        label);
            recipe_put_text(recipe, source,
                            all->language->empty_out(recipe_read_as_built(all, source)));
            g_ptr_array_add(recipe->emptied, g_strdup(member));
        } else {
            keeps_some |= is_own;
        }
    }
    return keeps_some && recipe->emptied->len > all->emptied->len ? g_steal_pointer(&recipe) : NULL;
}

// A method's name says whose it is only where it is called bare.
static bool is_of_emptied(const Recipe *recipe, const Code *code, int at)
{
    g_autofree char *word = slice_to_string(code_at(code, at).text);
    FOR_EACH (const char *, name, recipe->emptied) {
        File file = recipe_file(recipe, name);
        const Source *source = recipe_read(recipe, &file);
        const Definition *meant = source_definition(source, source_find_definition(source, word));
        if (meant && (meant->is_type ? meant->parent < 0
                                     : code_is(code, at + 1, "(") && !code_is(code, at - 1, ".")))
            return true;
    }
    return false;
}

bool partial_is_lacking_for(const Program *program, const Case *test)
{
    const Recipe *recipe = program->recipe;
    g_autoptr(GBytes) call = bytes_from_string(test->call.code ?: "");
    g_autoptr(Source) source = source_read(
        test->call.code ? &(File){(char *)"", call} : test->build->tests, recipe->language);
    g_autofree char *method = search_first("(\\w*)(?:\\(.*)?$", test->checks.unit_test ?: "", NULL);
    const Definition *own = source_definition(source, source_find_definition(source, method));
    for (int at = own ? own->first : 0; at < (own ? own->last : source->code->count); at++)
        if (is_of_emptied(recipe, source->code, at))
            return true;
    return false;
}
