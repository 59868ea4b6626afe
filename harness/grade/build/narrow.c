#include "grade/build/narrow.h"

#include "base/lists.h"
#include "base/search.h"
#include "grade/build/calls.h"
#include "grade/build/compiler.h"
#include "grade/build/required.h"
#include "grade/build/unit_tests.h"

enum {
    UNITS_MAX = 60,
    STEPS_MAX = 2000,
};

// One source, with sets of the names that it defines and needs. One that does not compile has none.
typedef struct {
    const char *name;
    GHashTable *defined, *needed;
    GHashTable *offered; // what it has a copy of, which clashes with no other
    bool is_start;
} SourceUnit;

typedef struct {
    const Recipe *whole;
    GPtrArray *units; // the likeliest first
    GPtrArray *recipes;
    size_t steps;
} Narrowing;

static void unit_free(void *data)
{
    SourceUnit *unit = data;
    g_hash_table_unref(unit->defined);
    g_hash_table_unref(unit->needed);
    g_hash_table_unref(unit->offered);
    g_free(unit);
}

// The compiler and nm say what a C or C++ file defines, whatever its macros do.
static void read_object(Runner *runner, const Program *whole, SourceUnit *unit)
{
    const Language *language = whole->recipe->language;
    bool starts_at_main = !whole->settings->framework && !whole->settings->calls;
    g_autoptr(Outcome) object = program_compile_alone(runner, whole, unit->name, NULL);
    const char *const argv[] = {"nm", "-P", "-g", language->product, NULL};
    g_autoptr(Outcome) listing = object && outcome_exited(object, 0)
                                     ? compiler_run(runner, argv, object->files, NULL, NULL)
                                     : NULL;
    if (!listing) {
        File file = recipe_file(whole->recipe, unit->name);
        unit->is_start |= recipe_has_main(whole->recipe, &file) && starts_at_main;
        return;
    }
    g_autofree char *symbols = slice_to_string(slice_of_bytes(listing->output));
    search_all("(?m)^(\\S+) [TDBRC]\\b", symbols, unit->defined);
    search_all("(?m)^(\\S+) U\\b", symbols, unit->needed);
    search_all("(?m)^(?!_ZN?K?S[tsa])(\\S+) [WV]\\b", symbols, unit->offered);
    unit->is_start |= g_hash_table_remove(unit->defined, "main") && starts_at_main;
}

// Any other file defines its top-level types, and may need any word that it has. Its own name
// counts too, since a typing error may hide the type.
static void read_names(const Source *source, SourceUnit *unit)
{
    g_hash_table_add(unit->offered, search_first("([^/]*)\\.\\w+$", unit->name, NULL));
    const Definition *type;
    for (int i = 0; (type = source_definition(source, i)); i++)
        if (type->is_type && type->parent < 0)
            g_hash_table_add(unit->defined,
                             slice_to_string(code_at(source->code, type->name).text));
    for (int at = 0; at < source->code->count; at++)
        if (code_at(source->code, at).kind == TOKEN_WORD)
            g_hash_table_add(unit->needed, slice_to_string(code_at(source->code, at).text));
}

static GPtrArray *read_units(Runner *runner, const Program *whole)
{
    const Recipe *recipe = whole->recipe;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int is_given = 0; is_given <= 1; is_given++) {
        const FileSet *files = is_given ? recipe->given : recipe->own_files;
        for (size_t i = 0; i < fileset_count(files); i++)
            if (language_takes(recipe->language, fileset_at(files, i)->name))
                g_ptr_array_add(names, fileset_at(files, i)->name);
        // With one source of the student's there is nothing to choose.
        if (!is_given && (names->len < 2 || names->len > UNITS_MAX))
            return NULL;
    }
    plan_sort_by_likelihood(recipe, whole->settings, names);
    GPtrArray *units = g_ptr_array_new_with_free_func(unit_free);
    for (guint i = 0; i < names->len; i++) {
        SourceUnit *unit = g_new(SourceUnit, 1);
        *unit = (SourceUnit){names->pdata[i], string_table_new(), string_table_new(),
                             string_table_new(), g_strcmp0(names->pdata[i], recipe->start) == 0};
        File file = recipe_file(recipe, unit->name);
        if (recipe->language->is_native)
            read_object(runner, whole, unit);
        else
            read_names(recipe_read(recipe, &file), unit);
        if (unit->is_start && whole->settings->calls)
            calls_add_words(whole->settings->calls, recipe->language, unit->needed);
        g_ptr_array_add(units, unit);
    }
    return units;
}

static bool any_has(const GPtrArray *units, const char *name, bool may_be_a_copy)
{
    FOR_EACH (const SourceUnit *, unit, units)
        if (g_hash_table_contains(unit->defined, name) ||
            (may_be_a_copy && g_hash_table_contains(unit->offered, name)))
            return true;
    return false;
}

static bool can_join(const SourceUnit *unit, const GPtrArray *chosen)
{
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(unit->defined, NULL);
    for (char **name = names; *name; name++)
        if (any_has(chosen, *name, false))
            return false;
    return !g_ptr_array_find((GPtrArray *)chosen, unit, NULL);
}

// The units that could supply one name which the chosen ones lack. Empty if there is no such name.
static GPtrArray *find_suppliers(const Narrowing *narrowing, const GPtrArray *chosen,
                                 bool may_clash)
{
    GPtrArray *suppliers = g_ptr_array_new();
    for (guint i = 0; i < chosen->len && suppliers->len == 0; i++) {
        g_autofree char **names =
            (char **)g_hash_table_get_keys_as_array(((SourceUnit *)chosen->pdata[i])->needed, NULL);
        for (char **name = names; *name && suppliers->len == 0; name++) {
            for (guint j = 0; j < narrowing->units->len && !any_has(chosen, *name, true); j++) {
                SourceUnit *unit = narrowing->units->pdata[j];
                if ((g_hash_table_contains(unit->defined, *name) ||
                     g_hash_table_contains(unit->offered, *name)) &&
                    (may_clash ? !unit->is_start : can_join(unit, chosen)))
                    g_ptr_array_add(suppliers, unit);
            }
        }
    }
    return suppliers;
}

static void add_recipe(Narrowing *narrowing, const GPtrArray *chosen)
{
    Recipe *recipe = recipe_new_like(narrowing->whole);
    recipe->is_narrowed = true;
    recipe->entry = narrowing->whole->entry;
    recipe->start = g_strdup(((const SourceUnit *)chosen->pdata[0])->name);
    for (guint i = 0; i < chosen->len; i++)
        g_ptr_array_add(recipe->sources, g_strdup(((const SourceUnit *)chosen->pdata[i])->name));
    recipe_prepare(recipe);
    g_ptr_array_add(narrowing->recipes, recipe);
}

// Adds a recipe for each way of completing `chosen`, until there are `most` recipes.
static void complete(Narrowing *narrowing, GPtrArray *chosen, guint most)
{
    if (narrowing->steps++ >= STEPS_MAX)
        return;
    g_autoptr(GPtrArray) suppliers = find_suppliers(narrowing, chosen, false);
    // Without the only file that has a name, the linker would miss that and not tell of the clash.
    if (suppliers->len == 0 && narrowing->whole->language->is_native)
        g_ptr_array_extend_and_steal(suppliers, find_suppliers(narrowing, chosen, true));
    if (suppliers->len == 0)
        add_recipe(narrowing, chosen);
    for (guint i = 0; i < suppliers->len && narrowing->recipes->len < most; i++) {
        g_ptr_array_add(chosen, suppliers->pdata[i]);
        complete(narrowing, chosen, most);
        g_ptr_array_remove_index(chosen, chosen->len - 1);
    }
}

// The instructor's sources are part of every program.
static GPtrArray *begin_with(const Narrowing *narrowing, SourceUnit *start)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_ptr_array_add(chosen, start);
    FOR_EACH (SourceUnit *, unit, narrowing->units)
        if (unit != start && fileset_get(narrowing->whole->given, unit->name))
            g_ptr_array_add(chosen, unit);
    return chosen;
}

GPtrArray *narrow_recipes(Runner *runner, const Program *whole)
{
    const Recipe *recipe = whole->recipe;
    GPtrArray *recipes = g_ptr_array_new_with_free_func((GDestroyNotify)recipe_free);
    bool can_narrow =
        recipe->kind == RECIPE_SOURCES && !recipe->is_narrowed && !recipe->language->is_script;
    g_autoptr(GPtrArray) units = can_narrow ? read_units(runner, whole) : NULL;
    Narrowing narrowing = {recipe, units, recipes, 0};
    bool has_driver = units && !whole->settings->calls && recipe_has_driver(recipe);
    for (guint i = 0; units && i < units->len && recipes->len < CANDIDATES_MAX; i++) {
        SourceUnit *unit = units->pdata[i];
        bool is_named = !whole->settings->program || required_is_start(whole->settings, unit->name);
        if (!unit->is_start ||
            !(has_driver ? fileset_get(recipe->given, unit->name) != NULL : is_named))
            continue;
        g_autoptr(GPtrArray) chosen = begin_with(&narrowing, unit);
        // Half of the places are left for the other starts.
        complete(&narrowing, chosen, recipes->len + CANDIDATES_MAX / 2);
    }
    return recipes;
}
