// C and C++. The linker finds where they start.
#include "base/text.h"
#include "source/languages/c_errors.h"
#include "source/languages/c_linkage.h"
#include "source/languages/drivers.h"
#include "source/languages/includes.h"

// A backslash joins two lines, even in a comment.
#define LINE_COMMENT "//(?:\\\\\\h*+\\r?\\n|[^\\n])*+"
#define COMMENT LINE_COMMENT "|" CODE_BLOCK_COMMENT
#define RAW_STRING                                                                                 \
    "R\"(?<tag>[^()\\\\\\s]{0,16})\\((?:[^)]++|\\)(?!\\k<tag>\"))*+(?:\\)\\k<tag>\")?"
#define LITERAL "(?:u8|[uUL])?(?:" RAW_STRING "|" CODE_QUOTED("\"") "|" CODE_QUOTED("'") ")"
#define DIRECTIVE "(?:#|%:)(?:\\\\\\r?\\n|" COMMENT "|" CODE_QUOTED("\"") "|[^\\n])*+"

static void add_include(Source *source, const Directive *directive)
{
    const Code *line = source->code->directive_code;
    int name = directive->first + 1, end = name;
    if (name > directive->last || !code_is(line, directive->first, "include"))
        return;
    while (end < directive->last && !code_is(line, end, ">"))
        end++;
    bool is_angled = code_is(line, name, "<") && end > name + 1 && code_is(line, end, ">");
    Slice typed = is_angled ? code_between(line, name + 1, end - 1) : code_quoted(line, name);
    if (typed.length > 0)
        source_add_import(source, slice_to_string(typed), typed, !is_angled);
}

// This does not go by the definitions, which a brace under #if can throw off.
static bool defines_main(const Code *code)
{
    for (int at = 0; (at = code_find(code, at, TOKEN_RUN("main", "("))) >= 0; at++) {
        int after = code_at(code, at + 1).partner + 1;
        while (code_at(code, after).kind == TOKEN_WORD || code_is(code, after, "->"))
            after++;
        if (code_is(code, after, "{") && !code_is(code, at - 1, ". -> ::"))
            return true;
    }
    return false;
}

// An include guard is no condition.
static void find_conditional(Source *source)
{
    const Code *code = source->code, *lines = code->directive_code;
    const char *start = NULL;
    for (guint i = 0, depth = 0; i < code->directives->len; i++) {
        int first = g_array_index(code->directives, Directive, i).first;
        bool is_guard = i == 0 && code_matches(lines, first, TOKEN_RUN("ifndef", "", "define")) &&
                        slice_equal(code_at(lines, first + 1).text, code_at(lines, first + 3).text);
        const char *here = code_at(lines, first).text.data;
        if (code_is(lines, first, "if ifdef ifndef") && !is_guard && depth++ == 0)
            start = here;
        else if (code_is(lines, first, "endif") && depth > 0 && --depth == 0)
            g_array_append_vals(source->conditional, &(Slice){start, here - start}, 1);
    }
}

// <cmath> is <math.h>, and <bits/stdc++.h> is all of the standard library.
static Answer includes_header(const SourceImport *include, const char *header)
{
    g_autofree char *in_cxx = g_str_has_suffix(header, ".h")
                                  ? g_strdup_printf("c%.*s", (int)(strlen(header) - 2), header)
                                  : g_strdup(header);
    g_autofree char *in_c = *header == 'c' ? g_strconcat(header + 1, ".h", NULL) : g_strdup(header);
    if (g_str_equal(include->name, header) || g_str_equal(include->name, in_cxx) ||
        g_str_equal(include->name, in_c))
        return include->is_quoted ? ANSWER_PERHAPS : ANSWER_YES;
    return g_str_equal(include->name, "bits/stdc++.h") ? ANSWER_PERHAPS : ANSWER_NO;
}

static bool is_std(const Source *source, int token)
{
    return code_matches(source->code, token, TOKEN_RUN("std ranges", "::"));
}

// A lambda may call itself. So may an operator or a destructor, and nothing names those.
static bool hides_calls(const Source *source, int token)
{
    const Code *code = source->code;
    return braced_hides_calls(source, token) || code_matches(code, token, TOKEN_RUN("]", "(")) ||
           code_is(code, token, "operator") ||
           (code_is(code, token, "~") && source_names_definition(source, token + 1));
}

static void outline(Source *source)
{
    find_conditional(source);
    for (guint i = 0; i < source->code->directives->len; i++)
        add_include(source, &g_array_index(source->code->directives, Directive, i));
    source_add_braced_definitions(source);
    if (defines_main(source->code))
        g_ptr_array_add(source->entries, g_strdup("main"));
}

static const char *base_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool uses(const Source *source, const char *other)
{
    for (guint i = 0; i < source->imports->len; i++) {
        const SourceImport *include = &g_array_index(source->imports, SourceImport, i);
        if (include->is_quoted && g_str_equal(base_of(include->name), base_of(other)))
            return true;
    }
    return false;
}

// The linker prefers any main to a weak one. In a file that is included, it has to be renamed
// instead. Either way no line of the student's moves.
static void make_main_yield(Recipe *recipe, const char *name)
{
    bool is_linked = g_ptr_array_find_with_equal_func(recipe->sources, name, g_str_equal, NULL);
    Slice source = source_bytes(&(File){NULL, fileset_get(recipe->files, name)});
    GString *text = g_string_new(is_linked ? "" : "#define main replaced_main\n#line 1\n");
    g_string_append_len(text, source.data, (gssize)source.length);
    g_string_append(text, is_linked ? "\n\n#pragma weak main\n" : "\n\n#undef main\n");
    recipe_put_text(recipe, name, text);
}

static void prepare(Recipe *recipe)
{
    includes_mend(recipe);
    // Beginners write #include "board.cpp", which compiles it already.
    for (guint i = recipe->sources->len; !recipe->is_narrowed && i-- > 0;)
        if (recipe->sources->len > 1 &&
            recipe_file_is_used(recipe, &(File){.name = recipe->sources->pdata[i]}))
            g_ptr_array_remove_index(recipe->sources, i);
    c_linkage_keep(recipe);
    for (size_t i = 0; i < fileset_count(recipe->given); i++)
        if (g_str_has_suffix(fileset_at(recipe->given, i)->name, ".o"))
            g_ptr_array_add(recipe->sources, g_strdup(fileset_at(recipe->given, i)->name));

    bool starts_elsewhere = recipe->start || recipe_has_driver(recipe);
    for (size_t i = 0; starts_elsewhere && i < fileset_count(recipe->own_files); i++) {
        const File *file = fileset_at(recipe->own_files, i);
        if (recipe_is_code(recipe, file->name) && g_strcmp0(file->name, recipe->start) != 0 &&
            recipe_has_main(recipe, file))
            make_main_yield(recipe, file->name);
    }
}

// GCC 14 made errors of what had been warnings, such as a call to a function that is not declared.
static const char *flag_for_c(int major_version)
{
    return major_version >= 14 ? "-fpermissive" : NULL;
}

const Language LANGUAGE_CXX = {
    .name = "c++",
    .title = "C++",
    .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"},
    .package = "g++",
    .version = {"g++", "-dumpfullversion"},
    .sibling = &LANGUAGE_C,
    .never = "false",
    .page_packs = {"clang", "c++"},
    // With -g1 an uncaught exception can be traced to its line.
    .compile = {"g++", "-std=gnu++17", "-O0", "-g1", "-pipe", "{sources}", "{flags}", "-lm", "-o",
                "a.out"},
    .run = {"{program}/a.out"},
    .product = "a.out",
    .empty_program = "int main() { return 0; }\n",
    .out_of_memory = "std::bad_alloc",
    .uncaught = {.report = "terminate called after throwing an instance of '(?<type>.*)'"
                           "(?:\\n  what\\(\\):(?<message>.*))?"},
    .usual_file = "main.cpp",
    .is_native = true,
    .stderr_way = "cerr",
    .buffering_words = "tie sync_with_stdio",
    .buffering_advice =
        "after tie() or sync_with_stdio(), output is kept back until endl, flush or fflush",
    .input_advice = "cin.sync(), fflush(stdin) and mixing cin with scanf can throw the rest away",
    .tokens = {COMMENT, LITERAL, DIRECTIVE},
    .grammar = {braced_is_loop, braced_declares, hides_calls, is_std, includes_header,
                .selectors = ". -> ::", .jump = "goto", .has_overloads = true},
    .calls = &C_CALLS,
    .outline = outline,
    .uses = uses,
    .prepare = prepare,
    .diagnose = c_errors_diagnose,
};

const Language LANGUAGE_C = {
    .name = "c",
    .title = "C",
    .extensions = {".c"},
    .package = "gcc",
    .version = {"gcc", "-dumpfullversion"},
    .sibling = &LANGUAGE_CXX,
    .never = "0",
    .page_packs = {"clang"},
    .compile = {"gcc", "-std=gnu17", "-O0", "-pipe", "{sources}", "{flags}", "-lm", "-o", "a.out"},
    .run = {"{program}/a.out"},
    .product = "a.out",
    .empty_program = "int main(void) { return 0; }\n",
    .usual_file = "main.c",
    .is_native = true,
    .stderr_way = "fprintf(stderr, …)",
    .input_advice =
        "fflush(stdin) and rewind(stdin) can throw the rest away, and read() can take it all",
    .flag_for = flag_for_c,
    .tokens = {COMMENT, LITERAL, DIRECTIVE},
    .grammar = {braced_is_loop, braced_declares, hides_calls, is_std, includes_header,
                .selectors = ". -> ::", .jump = "goto"},
    .calls = &C_CALLS,
    .outline = outline,
    .uses = uses,
    .prepare = prepare,
    .diagnose = c_errors_diagnose,
};
