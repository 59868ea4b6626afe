#include "grade/rules/sightings.h"

typedef struct {
    const Names *names;
    const Source *source;
    const Grammar *grammar;
    GArray *sightings;
} Lookout;

typedef struct {
    const char *certainly, *perhaps;
} Wording;

static const Wording loop = {"makes a loop", "may make a loop"}, jump = {"is used", "may be used"},
                     call = {"is called", "may be called"},
                     import = {"is brought in", "may be brought in"};

// What the compiler may never see is never certain.
static void add(Lookout *lookout, Answer answer, Slice typed, Slice name, const Wording *wording)
{
    if (answer == ANSWER_NO)
        return;
    bool is_certain = answer == ANSWER_YES && !source_is_conditional(lookout->source, typed.data);
    Sighting sighting = {typed.data, slice_to_string(name),
                         is_certain ? wording->certainly : wording->perhaps, is_certain};
    g_array_append_val(lookout->sightings, sighting);
}

// A macro may never be expanded, so what is aside from the code is `at_most` perhaps.
static void find_keywords(Lookout *lookout, const Code *code, Forbid forbid, Answer at_most)
{
    for (int at = 0; at < code->count; at++) {
        Slice word = code_at(code, at).text;
        if (forbid & FORBID_LOOP)
            add(lookout, MIN(lookout->grammar->is_loop(code, at), at_most), word, word, &loop);
        if (forbid & FORBID_GOTO && code_is(code, at, lookout->grammar->jump ?: ""))
            add(lookout, at_most, word, word, &jump);
    }
}

// "java.util" and "List", or "" and "sort".
typedef struct {
    Slice whole, owner, last;
} QualifiedName;

static QualifiedName split_name(Slice whole)
{
    size_t start = whole.length;
    while (start > 0 && !strchr(".:", whole.data[start - 1]))
        start--;
    Slice owner = {whole.data, start};
    while (owner.length > 0 && strchr(".:", owner.data[owner.length - 1]))
        owner.length--;
    return (QualifiedName){whole, owner, slice_from(whole, start)};
}

// Whether `name` is `outer`, or lies within it.
static bool is_within(Slice name, Slice outer)
{
    return slice_shared_start(name, outer) == outer.length &&
           (name.length == outer.length || name.data[outer.length] == '.');
}

// Whether a call is of the `Arrays.sort` that was asked for, and not of some other `sort`.
static bool fits_owner(const Source *source, int token, QualifiedName name, bool is_imported)
{
    if (name.owner.length == 0 || !names_is_member(source, token))
        return name.owner.length == 0 || is_imported;
    return slice_equal(code_at(source->code, token - 2).text, split_name(name.owner).last);
}

static void find_calls(Lookout *lookout, QualifiedName name)
{
    const Source *source = lookout->source;
    const Code *code = source->code, *aside = code->directive_code;
    bool is_own = names_has(lookout->names, name.last);
    g_autofree char *glob = g_strdup_printf("*%.*s", (int)name.whole.length, name.whole.data);
    bool is_imported = slice_contains(name.whole, "::") || source_import_like(source, glob);
    for (int at = 0; at < code->count; at++) {
        Slice word = code_at(code, at).text;
        Use use =
            slice_equal(word, name.last) ? names_use(lookout->names, source, at) : USE_DECLARES;
        if (use == USE_LIBRARY_CALL && fits_owner(source, at, name, is_imported))
            add(lookout, ANSWER_YES, word, name.whole, &call);
        else if (use == USE_LIBRARY_CALL || use == USE_DOUBTFUL_CALL ||
                 (use == USE_MENTION && (!is_own || names_is_member(source, at))))
            add(lookout, ANSWER_PERHAPS, word, name.whole, &call);
    }
    for (int at = 0; at < aside->count; at++)
        if (slice_equal(code_at(aside, at).text, name.last) &&
            (!is_own || code_is(aside, at - 1, lookout->grammar->selectors)))
            add(lookout, ANSWER_PERHAPS, code_at(aside, at).text, name.whole, &call);
}

static bool is_class(QualifiedName name)
{
    return name.last.length > 0 && g_ascii_isupper(*name.last.data);
}

static Answer imports_module(const Names *names, const SourceImport *given, QualifiedName name)
{
    Slice imported = slice_of_string(given->name);
    if (names_has_module(names, (Slice){given->name, strcspn(given->name, ".")}))
        return ANSWER_NO;
    if (is_within(imported, name.whole))
        return ANSWER_YES;
    if (name.owner.length > 0 || !slice_equal(split_name(imported).last, name.last))
        return ANSWER_NO;
    return is_class(name) && !names_has(names, name.last) ? ANSWER_YES : ANSWER_PERHAPS;
}

// Whether an import could bring in `name` with much else, as `java.util.*` or `os` does.
static bool has_wider_import(const Source *source, QualifiedName name)
{
    for (guint i = 0; name.owner.length > 0 && i < source->imports->len; i++) {
        QualifiedName own =
            split_name(slice_of_string(g_array_index(source->imports, SourceImport, i).name));
        if (is_within(name.owner,
                      slice_equal(own.last, slice_of_string("*")) ? own.owner : own.whole))
            return true;
    }
    return false;
}

// Whether the words and dots that end at `token` spell all of `name`.
static bool spells(const Code *code, int token, QualifiedName name)
{
    for (; slice_equal(code_at(code, token).text, name.last); token -= 2) {
        if (name.owner.length == 0 || !code_is(code, token - 1, "."))
            return name.owner.length == 0 && !code_is(code, token - 1, ".");
        name = split_name(name.owner);
    }
    return false;
}

// What is used by its full name, or comes with a wider import.
static void find_unimported(Lookout *lookout, QualifiedName name)
{
    const Source *source = lookout->source;
    const Code *code = source->code;
    bool has_owner = name.owner.length > 0, is_wide = has_wider_import(source, name);
    bool is_own = names_has(lookout->names, name.last);
    bool needs_import = lookout->grammar->has_strict_scopes;
    const char *importers = lookout->grammar->importers;
    g_autofree char *glob = g_strdup_printf("*.%.*s", (int)name.last.length, name.last.data);
    bool has_namesake = source_import_like(source, glob) != NULL;
    for (int at = 0; at < code->count; at++) {
        Slice word = code_at(code, at).text;
        if (importers && code_matches(code, at - 2, TOKEN_RUN(importers, "(")) &&
            (code_at(code, at).kind != TOKEN_LITERAL ||
             is_within(code_quoted(code, at), name.whole)))
            add(lookout, ANSWER_PERHAPS, word, name.whole, &import);
        if (!slice_equal(word, name.last) || source_import_at(source, at))
            continue;
        if (has_owner && spells(code, at, name) && (is_wide || !needs_import))
            add(lookout, ANSWER_YES, word, name.whole, &import);
        else if (!is_own && !has_namesake && (is_wide || is_class(name)))
            add(lookout,
                is_class(name) && !names_is_member(source, at) &&
                        (is_wide || (!has_owner && !needs_import))
                    ? ANSWER_YES
                    : ANSWER_PERHAPS,
                word, name.whole, &import);
    }
}

static void find_imports(Lookout *lookout, const char *forbidden)
{
    const Source *source = lookout->source;
    Slice whole = slice_of_string(forbidden);
    whole.length -= g_str_has_suffix(forbidden, ".*") ? strlen(".*") : 0;
    QualifiedName name = split_name(whole);
    for (guint i = 0; i < source->imports->len; i++) {
        const SourceImport *given = &g_array_index(source->imports, SourceImport, i);
        add(lookout,
            lookout->grammar->imports ? lookout->grammar->imports(given, forbidden)
                                      : imports_module(lookout->names, given, name),
            given->typed, slice_of_string(given->name), &import);
    }
    if (!lookout->grammar->imports)
        find_unimported(lookout, name);
}

static void sighting_clear(void *sighting)
{
    g_free(((Sighting *)sighting)->name);
}

static int earlier_first(const void *a, const void *b)
{
    const char *left = ((const Sighting *)a)->place, *right = ((const Sighting *)b)->place;
    return (left > right) - (left < right);
}

GArray *sightings_find(const Names *names, const Source *source, const Rule *rule)
{
    Lookout lookout = {names, source, &source->language->grammar,
                       g_array_new(FALSE, FALSE, sizeof(Sighting))};
    g_array_set_clear_func(lookout.sightings, sighting_clear);
    find_keywords(&lookout, source->code, rule->forbid, ANSWER_YES);
    find_keywords(&lookout, source->code->directive_code, rule->forbid, ANSWER_PERHAPS);
    for (char **name = rule->forbid_calls; name && *name; name++)
        find_calls(&lookout, split_name(slice_of_string(*name)));
    for (char **name = rule->forbid_imports; name && *name; name++)
        find_imports(&lookout, *name);
    g_array_sort(lookout.sightings, earlier_first);
    return lookout.sightings;
}
