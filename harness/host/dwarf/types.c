#include "host/dwarf/types.h"

#include <dwarf.h>
#include <string.h>

// Real types nest a few deep; a forged one may be a cycle.
#define MAX_TYPE_DEPTH 32

#define ANY_CONTAINER (FORBID_ARRAY | FORBID_VECTOR | FORBID_STRING)

typedef struct {
    Dwarf_Off first, end;
} OffsetRange;

static const struct {
    const char *prefix;
    Forbid kind;
} standard_containers[] = {
    {"array<", FORBID_ARRAY},
    {"vector<", FORBID_VECTOR},
    {"basic_string<", FORBID_STRING},
};

// The C library defines these as arrays, which nobody who uses them need know.
static const char *const opaque_typedefs[] = {"va_list", "__gnuc_va_list", "jmp_buf", "sigjmp_buf",
                                              NULL};

StandardLibrary *standard_library_find(Dwarf_Die *unit)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(OffsetRange));
    Dwarf_Die die;
    for (bool more = dwarf_child(unit, &die) == 0; more;) {
        bool standard =
            dwarf_tag(&die) == DW_TAG_namespace && !g_strcmp0(dwarf_diename(&die), "std");
        OffsetRange span = {.first = dwarf_dieoffset(&die)};
        more = dwarf_siblingof(&die, &die) == 0;
        span.end = more ? dwarf_dieoffset(&die) : G_MAXUINT64;
        if (standard)
            g_array_append_val(spans, span);
    }
    return spans;
}

static bool follow(Dwarf_Die *die, unsigned name, Dwarf_Die *target)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, name, &attribute), target) != NULL;
}

static bool is_standard(Dwarf_Die *class, const StandardLibrary *library)
{
    Dwarf_Die declared;
    bool elsewhere = follow(class, DW_AT_specification, &declared);
    Dwarf_Off offset = dwarf_dieoffset(elsewhere ? &declared : class);
    for (guint i = 0; i < library->len; i++) {
        OffsetRange span = g_array_index(library, OffsetRange, i);
        if (span.first < offset && offset < span.end)
            return true;
    }
    return false;
}

// A type without its typedefs and qualifiers.
typedef struct {
    Dwarf_Die die;
    int tag; // 0 for void, and for what is opaque or unreadable
    bool constant;
} Type;

static Type type_of(Dwarf_Die *typed)
{
    Type type = {.die = *typed};
    for (int depth = 0; depth < MAX_TYPE_DEPTH && follow(&type.die, DW_AT_type, &type.die);
         depth++) {
        int tag = dwarf_tag(&type.die);
        const char *name = dwarf_diename(&type.die);
        if (tag == DW_TAG_typedef && name && g_strv_contains(opaque_typedefs, name))
            break;
        if (tag == DW_TAG_const_type) {
            type.constant = true;
        } else if (tag != DW_TAG_typedef && tag != DW_TAG_volatile_type &&
                   tag != DW_TAG_restrict_type && tag != DW_TAG_atomic_type) {
            type.tag = tag;
            break;
        }
    }
    return type;
}

// The type of the first child with this tag.
static Type type_of_child(Type parent, int tag)
{
    Dwarf_Die child;
    for (int status = dwarf_child(&parent.die, &child); status == 0;
         status = dwarf_siblingof(&child, &child))
        if (dwarf_tag(&child) == tag)
            return type_of(&child);
    return (Type){0};
}

static bool is_class(Type type)
{
    return type.tag == DW_TAG_class_type || type.tag == DW_TAG_structure_type;
}

static bool is_reference(Type type)
{
    return type.tag == DW_TAG_reference_type || type.tag == DW_TAG_rvalue_reference_type;
}

static Forbid standard_kind(Type class)
{
    const char *name = dwarf_diename(&class.die);
    for (size_t i = 0; name && i < G_N_ELEMENTS(standard_containers); i++)
        if (g_str_has_prefix(name, standard_containers[i].prefix))
            return standard_containers[i].kind;
    return 0;
}

// A type taken apart: `vector<string> x[3]` has all three kinds, `int x` has none.
typedef struct {
    guint32 kinds;
    Type element; // what is left inside the containers
    bool constant;
} Containers;

static Containers layers_of(Type type, const StandardLibrary *library)
{
    Containers layers = {.element = type};
    for (int depth = 0; depth < MAX_TYPE_DEPTH; depth++) {
        // An array is as constant as its elements; a vector can grow whatever they are.
        if (type.constant && !(layers.kinds & FORBID_VECTOR))
            layers.constant = true;
        if (type.tag == DW_TAG_array_type) {
            layers.kinds |= FORBID_ARRAY;
            layers.element = type = type_of(&type.die);
        } else if (!is_class(type)) {
            break;
        } else if (!is_standard(&type.die, library)) {
            type = type_of_child(type, DW_TAG_inheritance);
        } else {
            Forbid kind = standard_kind(type);
            layers.kinds |= kind;
            if (kind == 0 || kind == FORBID_STRING)
                break;
            layers.element = type = type_of_child(type, DW_TAG_template_type_parameter);
        }
    }
    return layers;
}

typedef enum {
    POINTS_TO_OTHER,
    POINTS_TO_CHARS,
    POINTS_TO_CONSTANT_CHARS,
} Pointee;

static Pointee pointee_of(Type pointer)
{
    Type target = pointer.tag == DW_TAG_pointer_type ? type_of(&pointer.die) : (Type){0};
    const char *name = target.tag == DW_TAG_base_type ? dwarf_diename(&target.die) : NULL;
    if (!name || !strstr(name, "char"))
        return POINTS_TO_OTHER;
    return target.constant ? POINTS_TO_CONSTANT_CHARS : POINTS_TO_CHARS;
}

ForbiddenKinds type_nature(Dwarf_Die *declaration, Context context, const StandardLibrary *library)
{
    Type type = type_of(declaration);
    if (is_reference(type)) {
        Containers target = layers_of(type_of(&type.die), library);
        return (ForbiddenKinds){.may_hide = target.constant ? 0 : target.kinds};
    }

    // In a function, GCC describes `const Row name` as a bare array: no typedef, and no const.
    Dwarf_Die direct;
    bool is_bare_array =
        follow(declaration, DW_AT_type, &direct) && dwarf_tag(&direct) == DW_TAG_array_type;
    type.constant |= is_bare_array && context.spelling.constant_alias;

    Containers layers = layers_of(type, library);
    guint32 global = context.global && !layers.constant ? FORBID_GLOBAL : 0;
    Pointee pointee = pointee_of(layers.element);
    if (type.tag == DW_TAG_pointer_type) {
        // `const char *title = "..."` is how most beginners write a constant.
        if (pointee == POINTS_TO_CONSTANT_CHARS)
            return (ForbiddenKinds){.may_be = global,
                                    .may_hide = layers.constant ? 0 : ANY_CONTAINER};
        return (ForbiddenKinds){.is = global, .may_hide = ANY_CONTAINER};
    }
    if (layers.constant || type.tag == 0)
        return (ForbiddenKinds){0};
    if (layers.kinds == 0) {
        bool from_library = is_class(type) && is_standard(&type.die, library);
        return (ForbiddenKinds){.is = global, .may_hide = from_library ? ANY_CONTAINER : 0};
    }

    // Copies of string literals may be messages that lack a const, or a board's rows.
    bool in_doubt =
        context.spelling.lists_texts || (is_bare_array && context.spelling.valued_alias);
    if (pointee == POINTS_TO_OTHER)
        return in_doubt ? (ForbiddenKinds){.may_be = layers.kinds | global}
                        : (ForbiddenKinds){.is = layers.kinds | global};

    // By its type alone, a table of messages looks like an array that points at variables.
    if (context.spelling.starts_as_texts)
        return (ForbiddenKinds){0};
    if (pointee == POINTS_TO_CONSTANT_CHARS && layers.kinds == FORBID_ARRAY)
        return (ForbiddenKinds){.may_hide = FORBID_ARRAY};
    return (ForbiddenKinds){.may_be = layers.kinds | global};
}
