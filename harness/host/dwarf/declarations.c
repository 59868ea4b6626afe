#include "host/dwarf/declarations.h"

#include "base/disk.h"
#include "base/text.h"
#include "host/dwarf/types.h"
#include "source/language.h"

#include <dwarf.h>
#include <string.h>

// Past one of these the list counts as incomplete.
#define MAX_SCOPE_DEPTH 200
#define MAX_DECLARATIONS 20000

#define MAX_NAME_BYTES 200

typedef struct {
    const char *file; // borrowed from the submission
    guint32 line;
    char *name;
    ForbiddenKinds nature;
} Declaration;

typedef struct {
    const FileSet *submitted;
    GHashTable *codes; // from each of those Files to its Code
    GArray *found;     // of Declaration
    bool saw_submitted_file, cut_short;

    // Of the compilation unit at hand.
    GPtrArray *files; // by DWARF's file number: a submitted File, or NULL
    StandardLibrary *library;
    GHashTable *announced_globals; // offsets of declarations whose definition comes later
} DwarfWalk;

typedef enum {
    SCOPE_NAMESPACE,
    SCOPE_NAMELESS_CLASS,
    SCOPE_OTHER,
} Scope;

static const File *find_submitted(const FileSet *submitted, const char *folder, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    if (!disk_is_within(path, folder))
        return NULL;
    const char *relative = path + strlen(folder);
    relative += *relative == '/';
    FOR_EACH_FILE (file, submitted)
        if (g_str_equal(file->name, relative))
            return file;
    return NULL;
}

// Fills `walk->files`. False if the unit has nothing from the submission.
static bool map_files(DwarfWalk *walk, Dwarf_Die *unit)
{
    Dwarf_Attribute attribute;
    const char *compiled_in = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    g_autofree char *folder = g_canonicalize_filename(compiled_in ? compiled_in : ".", "/");
    Dwarf_Files *table;
    size_t count;
    if (dwarf_getsrcfiles(unit, &table, &count) != 0)
        return false;

    bool any = false;
    g_ptr_array_set_size(walk->files, 0);
    for (size_t i = 0; i < count; i++) {
        const char *name = dwarf_filesrc(table, i, NULL, NULL);
        const File *file = name ? find_submitted(walk->submitted, folder, name) : NULL;
        g_ptr_array_add(walk->files, (gpointer)file);
        any |= file != NULL;
    }
    return any;
}

static const File *file_of(const DwarfWalk *walk, Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_decl_file, &attribute), &number) != 0 ||
        attribute.cu != die->cu || number >= walk->files->len)
        return NULL;
    return walk->files->pdata[number];
}

static bool is_global(const DwarfWalk *walk, Dwarf_Die *die, Scope scope)
{
    // A static member is defined outside its class too, but announced within it.
    Dwarf_Attribute attribute;
    Dwarf_Die announced;
    if (dwarf_formref_die(dwarf_attr(die, DW_AT_specification, &attribute), &announced))
        return g_hash_table_contains(walk->announced_globals,
                                     GSIZE_TO_POINTER(dwarf_dieoffset(&announced)));
    return scope == SCOPE_NAMESPACE && !dwarf_hasattr(die, DW_AT_abstract_origin);
}

static bool is_harmless(ForbiddenKinds nature)
{
    return !nature.is && !nature.may_be && !nature.may_hide;
}

static void visit_declaration(DwarfWalk *walk, Dwarf_Die *die, Scope scope)
{
    if (dwarf_hasattr(die, DW_AT_declaration)) {
        if (scope == SCOPE_NAMESPACE)
            g_hash_table_add(walk->announced_globals, GSIZE_TO_POINTER(dwarf_dieoffset(die)));
        return;
    }
    const File *file = file_of(walk, die);
    const char *name = file ? dwarf_diename(die) : NULL;
    int line;
    if (!name || !*name || dwarf_decl_line(die, &line) != 0 ||
        dwarf_hasattr_integrate(die, DW_AT_artificial))
        return;
    // What a lambda captures is the compiler's copy of a variable that is listed already.
    if (scope == SCOPE_NAMELESS_CLASS && g_str_has_prefix(name, "__"))
        return;

    Context context = {.global = is_global(walk, die, scope)};
    ForbiddenKinds nature = type_nature(die, context, walk->library);
    if (is_harmless(nature))
        return;
    // Only now, because most declarations are harmless and the source is slow to search.
    context.spelling = spelling_of(g_hash_table_lookup(walk->codes, file), line, name);
    nature = type_nature(die, context, walk->library);
    if (is_harmless(nature))
        return;
    if (walk->found->len == MAX_DECLARATIONS) {
        walk->cut_short = true;
        return;
    }
    char *safe_name = text_from_bytes(slice_of_string(name), MAX_NAME_BYTES);
    Declaration declaration = {file->name, line, safe_name, nature};
    g_array_append_val(walk->found, declaration);
}

static Scope scope_inside(Dwarf_Die *die)
{
    switch (dwarf_tag(die)) {
    case DW_TAG_compile_unit:
    case DW_TAG_namespace:
        return SCOPE_NAMESPACE;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
        return dwarf_hasattr(die, DW_AT_name) ? SCOPE_OTHER : SCOPE_NAMELESS_CLASS;
    default:
        return SCOPE_OTHER;
    }
}

static void visit_children(DwarfWalk *walk, Dwarf_Die *parent, int depth)
{
    Scope scope = scope_inside(parent);
    Dwarf_Die die;
    int status = depth < MAX_SCOPE_DEPTH ? dwarf_child(parent, &die) : -1;
    for (; status == 0; status = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_variable || tag == DW_TAG_member || tag == DW_TAG_formal_parameter)
            visit_declaration(walk, &die, scope);
        // A function that is only announced, as most of the library's are, declares nothing.
        else if (tag != DW_TAG_subprogram || !dwarf_hasattr(&die, DW_AT_declaration))
            visit_children(walk, &die, depth + 1);
    }
    walk->cut_short |= status < 0;
}

static void visit_units(DwarfWalk *walk, Dwarf *dwarf)
{
    // Unlike dwarf_get_units(), this never opens the file that a split unit names.
    Dwarf_Off offset = 0, next;
    size_t header_bytes;
    int status;
    for (; (status = dwarf_nextcu(dwarf, offset, &next, &header_bytes, NULL, NULL, NULL)) == 0;
         offset = next) {
        Dwarf_Die unit;
        if (!dwarf_offdie(dwarf, offset + header_bytes, &unit) ||
            dwarf_tag(&unit) != DW_TAG_compile_unit) {
            walk->cut_short = true;
        } else if (map_files(walk, &unit)) {
            walk->saw_submitted_file = true;
            walk->library = standard_library_find(&unit);
            visit_children(walk, &unit, 0);
            g_array_unref(walk->library);
        }
    }
    walk->cut_short |= status < 0;
}

static int compare_declarations(gconstpointer left, gconstpointer right)
{
    const Declaration *a = left, *b = right;
    int order = strcmp(a->file, b->file);
    if (order == 0)
        order = (a->line > b->line) - (a->line < b->line);
    return order ? order : strcmp(a->name, b->name);
}

// A header or a template yields the same declaration many times; those become one.
static GVariant *merge_declarations(GArray *found, bool complete)
{
    g_array_sort(found, compare_declarations);
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a" DECLARATION_VARIANT));
    ForbiddenKinds all = {0};
    for (guint i = 0; i < found->len; i++) {
        const Declaration *one = &g_array_index(found, Declaration, i);
        all.is |= one->nature.is;
        all.may_be |= one->nature.may_be;
        all.may_hide |= one->nature.may_hide;
        if (i + 1 < found->len && compare_declarations(one, one + 1) == 0)
            continue;
        g_autofree char *file = text_label(one->file);
        g_variant_builder_add(&list, DECLARATION_VARIANT, file, one->line, one->name, all.is,
                              all.may_be, all.may_hide);
        all = (ForbiddenKinds){0};
    }
    return g_variant_new(DECLARATIONS_VARIANT, complete, &list);
}

static void declaration_clear(gpointer declaration)
{
    g_free(((Declaration *)declaration)->name);
}

GVariant *declarations_collect(Dwarf *dwarf, const FileSet *submitted)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Declaration));
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GHashTable) announced_globals = g_hash_table_new(NULL, NULL);
    g_array_set_clear_func(found, declaration_clear);

    // A file of any name may be included.
    g_autoptr(GHashTable) codes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)code_free);
    bool renumbers_lines = false;
    FOR_EACH_FILE (file, submitted) {
        Code *code = code_read(source_bytes(file), &LANGUAGE_CXX.tokens);
        g_hash_table_insert(codes, (void *)file, code);
        renumbers_lines |= spelling_renumbers_lines(code);
    }
    DwarfWalk walk = {.submitted = submitted,
                      .found = found,
                      .files = files,
                      .announced_globals = announced_globals,
                      .codes = codes};
    visit_units(&walk, dwarf);
    return merge_declarations(found,
                              walk.saw_submitted_file && !walk.cut_short && !renumbers_lines);
}
