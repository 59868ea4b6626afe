#include "source/languages/includes.h"

#include "base/text.h"
#include "source/source.h"

// Libraries' headers may well have capitals, as <GL/gl.h> does, so only these are known not to.
#define STANDARD_HEADERS                                                                           \
    "^((c?(assert|ctype|errno|float|inttypes|limits|locale|math|signal|std(arg|bool|def|int|io|"   \
    "lib)|string|time|wchar)|unistd|bits/stdc\\+\\+|sys/\\w+)(\\.h)?|"                             \
    "(io|f|s|i|o)stream|iomanip|algorithm|array|bitset|chrono|deque|exception|filesystem|"         \
    "functional|iterator|list|(unordered_)?(map|set)|"                                             \
    "memory|numeric|optional|queue|random|stack|stdexcept|thread|tuple|utility|vector)$"

enum {
    NOTES_MAX = 10,
};

// Each end of a file's name that starts after a slash, and that in lower case too.
static GHashTable *list_tails(const FileSet *files)
{
    GHashTable *tails = string_table_new();
    for (int is_exact = 0; is_exact <= 1; is_exact++)
        FOR_EACH_FILE (file, files)
            for (char *tail = file->name; tail;
                 tail = strchr(tail, '/') ? strchr(tail, '/') + 1 : NULL)
                g_hash_table_insert(tails, is_exact ? g_strdup(tail) : g_ascii_strdown(tail, -1),
                                    tail);
    return tails;
}

static char *proper_name(GHashTable *tails, const char *typed, bool is_quoted)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\\\+", typed, G_REGEX_RAW, 0);
    g_autofree char *name = g_strjoinv("/", parts);
    size_t dots = 0;
    while (g_str_has_prefix(name + dots, "./") || g_str_has_prefix(name + dots, "../"))
        dots += strcspn(name + dots, "/") + 1;
    g_autofree char *lower = g_ascii_strdown(name + dots, -1);
    bool is_plain = g_str_equal(lower, name + dots);
    const char *own = g_hash_table_lookup(tails, name + dots) ?: g_hash_table_lookup(tails, lower);
    // <string.h> stays the system's beside a student's String.h.
    bool is_standard =
        (own || !is_plain) && g_regex_match_simple(STANDARD_HEADERS, lower, G_REGEX_RAW, 0);
    if (own && (is_quoted || !is_standard))
        return g_strdup_printf("%.*s%s", (int)dots, name, own);
    // The path may lead through folders of the student's own machine.
    bool leaves_project = is_quoted && (dots > 0 || strchr(name, ':') || *name == '/');
    for (const char *slash = lower; leaves_project && (slash = strchr(slash, '/')); slash++)
        if (g_hash_table_contains(tails, slash + 1))
            return g_strdup(g_hash_table_lookup(tails, slash + 1));
    return is_standard && dots == 0 ? g_steal_pointer(&lower) : g_steal_pointer(&name);
}

static void note_mending(Recipe *recipe, const char *file, const char *typed, const char *proper)
{
    bool is_shortened = strchr("./", *typed) ? *proper != *typed : strchr(typed, ':') != NULL;
    g_autofree char *note =
        g_strdup_printf("%s includes %s, which was taken for %s%s.", file, typed, proper,
                        is_shortened ? "" : ": on Linux, letter case counts and folders end in /");
    g_autofree char *label = text_label(note);
    if (recipe->notes->len < NOTES_MAX && fileset_get(recipe->own_files, file) &&
        !g_ptr_array_find_with_equal_func(recipe->notes, label, g_str_equal, NULL))
        g_ptr_array_add(recipe->notes, g_steal_pointer(&label));
}

static void mend_file(Recipe *recipe, const File *file, GHashTable *tails)
{
    const Source *source = recipe_read(recipe, file);
    g_autoptr(GString) mended = g_string_new(NULL);
    Slice rest = source->code->text;
    for (guint i = 0; i < source->imports->len; i++) {
        const SourceImport *include = &g_array_index(source->imports, SourceImport, i);
        g_autofree char *proper = proper_name(tails, include->name, include->is_quoted);
        if (g_str_equal(include->name, proper))
            continue;
        note_mending(recipe, file->name, include->name, proper);
        gssize before = include->typed.data - rest.data;
        g_string_append(g_string_append_len(mended, rest.data, before), proper);
        rest = slice_from(rest, before + include->typed.length);
    }
    if (mended->len == 0)
        return;
    g_string_append_len(mended, rest.data, (gssize)rest.length);
    g_autoptr(GBytes) content = g_string_free_to_bytes(g_steal_pointer(&mended));
    fileset_put(recipe->files, file->name, content);
}

void includes_mend(Recipe *recipe)
{
    g_autoptr(FileSet) before = fileset_overlay(recipe->files, NULL);
    g_autoptr(GHashTable) tails = list_tails(before);
    FOR_EACH_FILE (file, before)
        if (recipe_is_code(recipe, file->name))
            mend_file(recipe, file, tails);
}

bool includes_would_hide_system(const char *name)
{
    const char *slash = strrchr(name, '/');
    const char *base = slash ? slash + 1 : name;
    // The standard headers include these in turn.
    const char *others =
        "^(features|endian|strings|alloca|pthread|sched|fcntl|wctype|libintl|syscall|memory|malloc|"
        "dirent|termios|getopt|setjmp|complex|fenv|error)\\.h$";
    return g_regex_match_simple(STANDARD_HEADERS, base, G_REGEX_RAW, 0) ||
           g_regex_match_simple(others, base, G_REGEX_RAW, 0);
}
