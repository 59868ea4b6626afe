#include "grade/rules/rules.h"

#include "base/text.h"
#include "grade/rules/declaration.h"
#include "grade/rules/recursion.h"
#include "grade/rules/sightings.h"

#define DECLARED_KINDS (FORBID_ARRAY | FORBID_VECTOR | FORBID_STRING | FORBID_GLOBAL)

enum {
    MAX_FINDINGS = 100, // for each rule; the finding that carries the penalty is listed in any case
    MAX_MESSAGE_BYTES = 4096,
    MAX_CODE_BYTES = 160,
};

typedef struct {
    GArray *lines;   // of Slice
    char *is_within; // for each byte, whether it lies in a function that the rule names
} SourceMap;

// One rule while it is being applied.
typedef struct {
    const Rule *rule;
    const RuleEvidence *evidence;
    const Names *names;
    GHashTable *maps; // from Sources to SourceMaps, each made when it is first needed
    GPtrArray *findings;
    bool is_charged;
} Inspection;

static const struct {
    Forbid kind;
    const char *noun;
} nouns[] = {
    {FORBID_ARRAY, "an array"},
    {FORBID_VECTOR, "a vector"},
    {FORBID_STRING, "a string"},
    {FORBID_GLOBAL, "a global variable"},
};

static const char *noun_for(guint32 kinds)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(nouns) && !(kinds & nouns[i].kind))
        i++;
    return nouns[i].noun;
}

void finding_free(Finding *finding)
{
    FREE_ALL(finding->rule, finding->file, finding->code, finding->name, finding->message, finding);
}

static Finding *add_for_review(Inspection *inspection, const char *what)
{
    g_autofree char *message = g_strjoin(" ", what, inspection->rule->message, NULL);
    Finding *finding = g_new0(Finding, 1);
    finding->rule = text_label(inspection->rule->name);
    finding->review = true;
    finding->message = text_from_bytes(slice_of_string(g_strchomp(message)), MAX_MESSAGE_BYTES);
    g_ptr_array_add(inspection->findings, finding);
    return finding;
}

static bool has_room(const Inspection *inspection, bool is_certain)
{
    return inspection->findings->len < MAX_FINDINGS + (guint)inspection->is_charged ||
           (is_certain && !inspection->is_charged);
}

// `place` lies in the source's text. Without a source, the caller says where it is.
static Finding *add(Inspection *inspection, const Source *source, const char *place,
                    const char *name, const char *does, bool is_certain)
{
    g_autofree char *what = g_strdup_printf("'%s' %s.", name, does);
    Finding *finding = add_for_review(inspection, what);
    finding->name = text_label(name);
    finding->review = !is_certain;
    finding->penalty = is_certain && !inspection->is_charged ? inspection->rule->penalty : 0;
    inspection->is_charged |= is_certain;
    if (!source)
        return finding;
    Slice rest = source->code->text, line = {rest.data, 0};
    while (rest.data <= place && slice_next_line(&rest, &line))
        finding->line++;
    finding->file = text_label(source->file.name);
    finding->code = text_from_bytes(slice_trim(line), MAX_CODE_BYTES);
    return finding;
}

static bool is_named(const Rule *rule, const char *name)
{
    return rule->penalize_if_named &&
           pattern_matches(rule->penalize_if_named, slice_of_string(name));
}

static bool may_penalize(const Inspection *inspection, const Source *source, const char *name)
{
    const FileSet *certain = inspection->evidence->certain;
    return (!inspection->rule->penalize_if_named || is_named(inspection->rule, name)) &&
           (!source || !certain || fileset_get(certain, source->file.name));
}

static void map_free(void *map)
{
    g_array_unref(((SourceMap *)map)->lines);
    FREE_ALL(((SourceMap *)map)->is_within, map);
}

static const SourceMap *map_of(Inspection *inspection, const Source *source)
{
    SourceMap *map = g_hash_table_lookup(inspection->maps, source);
    if (map)
        return map;
    Slice text = source->code->text;
    map = g_new(SourceMap, 1);
    *map = (SourceMap){g_array_new(FALSE, FALSE, sizeof(Slice)), g_malloc0(text.length + 1)};
    g_hash_table_insert(inspection->maps, (void *)source, map);
    for (Slice rest = text, line; slice_next_line(&rest, &line);)
        g_array_append_val(map->lines, line);
    for (char **name = inspection->rule->within; name && *name; name++)
        for (int i = -1; (i = source_next_definition(source, i + 1, *name)) >= 0;) {
            const Definition *function = source_definition(source, i);
            Slice body = code_between(source->code, function->name, function->last);
            memset(map->is_within + (body.data - text.data), true, body.length);
        }
    return map;
}

// Whether the rule holds anywhere in this part of the source.
static bool holds_in(Inspection *inspection, const Source *source, Slice part)
{
    return !inspection->rule->within || (source && memchr(map_of(inspection, source)->is_within +
                                                              (part.data - source->code->text.data),
                                                          true, part.length));
}

static const Source *source_named(const Names *names, const char *label)
{
    for (guint i = 0; i < names->sources->len; i++) {
        g_autofree char *own = text_label(((const Source *)names->sources->pdata[i])->file.name);
        if (g_str_equal(own, label))
            return names->sources->pdata[i];
    }
    return NULL;
}

static void judge_declaration(Inspection *inspection, const char *file, guint32 number,
                              const char *name, ForbiddenKinds nature)
{
    const Rule *rule = inspection->rule;
    guint32 is = nature.is & rule->forbid;
    guint32 may_be = (nature.may_be | (is_named(rule, name) ? nature.may_hide : 0)) & rule->forbid;
    if (!is && !may_be)
        return;
    const Source *source = source_named(inspection->names, file);
    bool is_certain = is && may_penalize(inspection, source, name);
    if (!has_room(inspection, is_certain))
        return;
    const GArray *lines = source ? map_of(inspection, source)->lines : NULL;
    source = lines && number >= 1 && number <= lines->len ? source : NULL;
    Slice line = source ? g_array_index(lines, Slice, number - 1) : slice_of_string("");
    if (!holds_in(inspection, source, line))
        return;
    g_autofree char *does =
        g_strconcat(is ? "is " : "may stand for ", noun_for(is ? is : may_be), NULL);
    Finding *finding = add(inspection, source, line.data, name, does, is_certain);
    finding->file = finding->file ?: g_strdup(file);
    finding->line = number;
}

// Programs may share a file. False if some of the declarations could not be read.
static bool check_declarations(Inspection *inspection)
{
    const GPtrArray *printed = inspection->evidence->declarations;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool are_all_read = printed->len > 0;
    for (guint i = 0; i < printed->len; i++) {
        gboolean is_complete = FALSE;
        g_autoptr(GVariantIter) each = NULL;
        g_autoptr(GVariant) declarations =
            slice_of_bytes(printed->pdata[i]).length
                ? g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(DECLARATIONS_VARIANT),
                                                              printed->pdata[i], FALSE))
                : NULL;
        if (declarations)
            g_variant_get(declarations, DECLARATIONS_VARIANT, &is_complete, &each);
        are_all_read &= is_complete;
        const char *file, *name;
        guint32 line;
        ForbiddenKinds nature;
        while (each && g_variant_iter_next(each, "(&su&s(uuu))", &file, &line, &name, &nature.is,
                                           &nature.may_be, &nature.may_hide))
            if (g_hash_table_add(seen, g_strdup_printf("%s:%u:%s", file, line, name)))
                judge_declaration(inspection, file, line, name, nature);
    }
    return are_all_read;
}

// As the second does in `List l = new List()`.
static bool repeats(const Sighting *seen, const Sighting *before)
{
    return before && before->place < seen->place && before->does == seen->does &&
           g_str_equal(before->name, seen->name) &&
           !memchr(before->place, '\n', (size_t)(seen->place - before->place));
}

static void check_source(Inspection *inspection, const Source *source)
{
    g_autoptr(GArray) sightings = sightings_find(inspection->names, source, inspection->rule);
    const Sighting *listed = NULL;
    for (guint i = 0; i < sightings->len; i++) {
        const Sighting *seen = &g_array_index(sightings, Sighting, i);
        bool is_certain = seen->is_certain && may_penalize(inspection, source, seen->name);
        if (!has_room(inspection, is_certain) || repeats(seen, listed) ||
            !holds_in(inspection, source, (Slice){seen->place, 1}))
            continue;
        add(inspection, source, seen->place, seen->name, seen->does, is_certain);
        listed = seen;
    }
}

// `name` NULL stands for the whole program, and for its first function if that has to be shown.
static void check_function(Inspection *inspection, const char *name)
{
    const GPtrArray *sources = inspection->names->sources;
    const Source *source = sources->pdata[0];
    const Definition *function = NULL;
    for (guint i = 0; !function && i < sources->len; i++) {
        source = sources->pdata[i];
        function = source_definition(source, name ? source_find_definition(source, name) : 0);
    }
    if (name && !function) {
        g_autofree char *what = g_strdup_printf("No function '%s' was found to check.", name);
        add_for_review(inspection, what);
        return;
    }
    Answer recurses =
        inspection->rule->requires_recursion ? recursion_find(inspection->names, name) : ANSWER_YES;
    if (recurses != ANSWER_YES)
        add(inspection, source, code_at(source->code, function ? function->name : 0).text.data,
            name ?: source->file.name,
            recurses == ANSWER_NO ? "does not use recursion" : "might not be recursive",
            recurses == ANSWER_NO && may_penalize(inspection, NULL, name ?: ""));
}

static void apply_rule(Inspection *inspection)
{
    const Rule *rule = inspection->rule;
    const GPtrArray *sources = inspection->names->sources;
    bool is_checked = rule->forbid & DECLARED_KINDS ? check_declarations(inspection) : sources->len;
    if (!is_checked)
        add_for_review(inspection, "This rule could not be checked on this program.");
    for (guint i = 0; i < sources->len; i++)
        check_source(inspection, sources->pdata[i]);
    if (sources->len > 0 && !rule->within)
        check_function(inspection, NULL);
    for (char **name = rule->within; sources->len > 0 && name && *name; name++)
        check_function(inspection, *name);
}

bool rules_need_declarations(const GPtrArray *rules)
{
    for (guint i = 0; i < rules->len; i++)
        if (((const Rule *)rules->pdata[i])->forbid & DECLARED_KINDS)
            return true;
    return false;
}

GPtrArray *rules_apply(const GPtrArray *rules, const RuleEvidence *evidence)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    for (size_t i = 0; i < fileset_count(evidence->sources); i++) {
        Source *source = source_read(fileset_at(evidence->sources, i), NULL);
        if (source)
            g_ptr_array_add(sources, source);
    }
    g_auto(Names) names = names_of(sources);
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    for (guint i = 0; i < rules->len; i++) {
        g_autoptr(GHashTable) maps = g_hash_table_new_full(NULL, NULL, NULL, map_free);
        Inspection inspection = {rules->pdata[i], evidence, &names, maps, g_ptr_array_new(), false};
        apply_rule(&inspection);
        g_ptr_array_extend_and_steal(findings, inspection.findings);
    }
    return findings;
}
