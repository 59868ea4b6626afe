#include "host/precompiled.h"

#include "base/lists.h"
#include "host/leading_headers.h"
#include "host/user_cache.h"
#include "source/language.h"

#define PRODUCT PRECOMPILED_HEADER ".gch"
// Flags that a precompiled header need not share with its users.
#define INDIFFERENT "^-([cS]$|g0$|W(?!p,)|l|iquote|I\\.(/|$)|fdiagnostics|includepegmark)"
// With these, something may come before a source's first line, or stand in for a standard header.
#define UNFIT "^-(include|imacros|x|isystem|I[^.]|nostdinc)"
// The request at which a list is made. A student's third check is then quick.
enum {
    MADE_AT_REQUEST = 2,
    MADE_AT_REQUEST_BESIDE_PART = 8,
};

typedef struct {
    Runner *sandbox;
    const Command *compile;
    GStrv line;
    GPtrArray *headers; // and then NULL
    char *key;          // those two as one text; NULL if the command can have no headers
} Precompiler;

static void precompiler_clear(Precompiler *precompiler)
{
    g_strfreev(precompiler->line);
    g_clear_pointer(&precompiler->headers, g_ptr_array_unref);
    g_free(precompiler->key);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Precompiler, precompiler_clear)

// The line of `compile`, but for the headers alone; NULL if it cannot have them. It lists the
// sources too.
static GStrv precompiling_line(const Command *compile, GPtrArray *sources)
{
    g_autoptr(GRegex) indifferent = g_regex_new(INDIFFERENT, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) unfit = g_regex_new(UNFIT, G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    for (const char *const *word = compile->argv; *word; word++) {
        const char *name = *word + 2 * g_str_has_prefix(*word, "./");
        if (g_str_equal(*word, "-o") && word[1])
            word++;
        else if (fileset_get(compile->files, name) && language_of_file(name))
            g_ptr_array_add(sources, (char *)name);
        else if (fileset_get(compile->files, name) || g_regex_match(indifferent, *word, 0, NULL))
            continue;
        else if (g_regex_match(unfit, *word, 0, NULL))
            return NULL;
        else
            g_strv_builder_add(line, *word);
    }
    g_strv_builder_add_many(line, "-c", PRECOMPILED_HEADER, "-o", PRODUCT, "-MD", "-MF", "-", NULL);
    return g_strv_builder_end(line);
}

// Of `headers` but for the one that is `left_out`, if any.
static char *provide(const Precompiler *precompiler, const char *const *headers,
                     const char *left_out, int made_at_request)
{
    GString *text = g_string_new(NULL);
    for (; *headers; headers++)
        if (*headers != left_out)
            g_string_append_printf(text, "#include <%s>\n", *headers);
    g_autoptr(GBytes) source = g_string_free_to_bytes(text);
    g_autoptr(FileSet) files = fileset_new();
    fileset_put(files, PRECOMPILED_HEADER, source);

    // The search for warnings follows a build of the same sources, and is no second request.
    if (g_strv_contains(precompiler->compile->argv, "-S"))
        made_at_request = USER_CACHE_ONLY_IF_MADE;
    Command making = *precompiler->compile;
    making.argv = (const char *const *)precompiler->line;
    making.files = files;
    making.collect = (const char *[]){PRODUCT, NULL};
    return user_cache_provide(precompiler->sandbox, precompiler->compile->argv[0], &making,
                              made_at_request);
}

// Until a list has been asked for often enough, a part of it serves: all but one of its headers, or
// <iostream> alone.
static char *provide_list_or_part(const Precompiler *precompiler, bool is_in_demand)
{
    const char *const *headers = (const char *const *)precompiler->headers->pdata;
    const char *const iostream[] = {"iostream", NULL};
    bool has_iostream = headers[1] && g_strv_contains(headers, *iostream);
    g_autofree char *part = NULL;
    for (const char *const *header = headers; !part && headers[1] && *header; header++)
        part = provide(precompiler, headers, *header, USER_CACHE_ONLY_IF_MADE);
    if (!part && has_iostream)
        part = provide(precompiler, iostream, NULL, USER_CACHE_ONLY_IF_MADE);

    int request = is_in_demand ? 1 : part ? MADE_AT_REQUEST_BESIDE_PART : MADE_AT_REQUEST;
    char *folder = provide(precompiler, headers, NULL, request) ?: g_steal_pointer(&part);
    return folder || !has_iostream ? folder : provide(precompiler, iostream, NULL, MADE_AT_REQUEST);
}

// A plain build might find one of `files` in the place of a header that went into the precompiled
// one. The compiler has listed those.
static bool may_stand_in(const FileSet *files, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, USER_CACHE_OUTPUT, NULL), *listed = NULL;
    if (!g_file_get_contents(path, &listed, NULL, NULL))
        return true;
    g_strdelimit(listed, "\n", ' ');
    FOR_EACH_FILE (file, files) {
        g_autofree char *base = g_path_get_basename(file->name);
        g_autofree char *word = g_strconcat("/", base, " ", NULL);
        if (strstr(listed, word))
            return true;
    }
    return false;
}

static Precompiler precompiler_for(Runner *sandbox, const Command *compile)
{
    Precompiler precompiler = {sandbox, .compile = compile};
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    if (!g_str_equal(compile->argv[0], LANGUAGE_CXX.compile[0]) ||
        !(precompiler.line = precompiling_line(compile, sources)))
        return precompiler;
    precompiler.headers = leading_headers(compile->files, sources);
    g_ptr_array_add(precompiler.headers, NULL);
    g_autofree char *line = g_strjoinv(" ", precompiler.line);
    g_autofree char *headers = g_strjoinv(" ", (char **)precompiler.headers->pdata);
    precompiler.key = *headers ? g_strconcat(line, "\n", headers, NULL) : NULL;
    return precompiler;
}

size_t precompiled_announce(GHashTable *announced, const Command *compile)
{
    g_auto(Precompiler) precompiler = precompiler_for(NULL, compile);
    return precompiler.key ? string_table_count(announced, g_strdup(precompiler.key)) : 0;
}

char *precompiled_folder(Runner *sandbox, GHashTable *announced, const Command *compile)
{
    g_auto(Precompiler) precompiler = precompiler_for(sandbox, compile);
    if (!precompiler.key)
        return NULL;
    size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(announced, precompiler.key));
    g_autofree char *folder = provide_list_or_part(&precompiler, count >= RUNNER_ENOUGH_ANNOUNCED);
    return folder && !may_stand_in(compile->files, folder) ? g_steal_pointer(&folder) : NULL;
}
