// The patterns fit GCC's words and Clang's, which the students' page has. Only the first error is
// explained, since the others often follow from it.
#include "source/languages/c_errors.h"

#include "base/search.h"
#include "base/text.h"
#include "source/language.h"
#include "source/plain_error.h"

#include <stdlib.h>

#define WINDOWS_HEADERS                                                                            \
    "(?i)conio|windows|stdafx|pch|tchar|io|direct|process|dos|crtdbg|winsock2?|intrin|graphics"
#define WINDOWS_NAMES                                                                              \
    "(?:s|f|w)?scanf_s|(?:s|f|sn)?printf_s|(?:str|wcs)(?:n?cpy|n?cat|tok)_s|(?:gets|fopen|"        \
    "localtime|ctime|memcpy)_s|"                                                                   \
    "errno_t|__int\\d+|_?getche?|_?kbhit|clrscr|gotoxy|Sleep|_tmain|_TCHAR|_countof|_?itoa|_?str(" \
    "?:icmp|nicmp|cmpi|rev|lwr|upr)|_strdup"

#define OPEN "(?:‘|')"
#define CLOSE "(?:’|')"
#define QUOTED(text) OPEN text CLOSE
#define WORD "[A-Za-z0-9_]+"
#define NAME QUOTED("(?:\\w+::)*(\\w+)")
#define LACKS_SEMICOLON                                                                            \
    "^expected (?:(?!before).)*" QUOTED(                                                           \
        ";") "(?! in 'for'| before ‘\\)’)|^expected initializer before"
// A later error tells of the brace that is missing before it.
#define INNER_FUNCTION "(?:a )?function.definition is not allowed"
#define STREAM(kind) OPEN "(?:std::)?(?:basic_)?" kind "stream"

enum {
    TAB_COLUMNS = 8,
};

static const PlainError errors[] = {
    {"^(.+): No such file",
     "There is no header {}: check its spelling, and if it is your own, hand it in too."},
    {"(?:operator<<’ \\(operand types are |binary expression \\()" STREAM("i") "(?:.*\\n.*<<)",
     "Input is read with `>>`, as in `cin >> x`; `<<` is for output."},
    {"(?:operator>>’ \\(operand types are |binary expression \\()" STREAM("o") "(?:.*\\n.*>>)",
     "Output is written with `<<`, as in `cout << x`; `>>` is for input."},
    {"(?|^" NAME " (?:undeclared|was not declared|is not a member of ‘std’|in namespace ‘std’ does "
     "not|does not name a type)"
     "|^(?:unknown type name|no template named) " NAME "|^no member named " NAME
     " in namespace 'std')",
     "`{}` is not known here: check its spelling, and declare it or include its header above this "
     "line."},
    {"^expected (?:';' in 'for'|‘;’ before ‘\\)’ token\\n.*\\bfor\\b)",
     "A `for` needs two semicolons between its parentheses, as in `for (i = 0; i < n; i++)`."},
    {"^expected (?:declaration or statement at end of input|‘}’ at end of input|'}')",
     "A `{` is never closed, so a `}` is missing here or further up."},
    {"^expected (?:identifier or ‘\\(’|declaration) before ‘}’|^extraneous closing brace",
     "This `}` closes nothing: there is one too many, or a `{` is missing further up."},
    {"^expected statement before ‘\\)’|^extraneous '\\)'|^expected ‘;’ before ‘\\)’",
     "There is a `)` too many, or a `(` is missing before it."},
    {LACKS_SEMICOLON, "A `;` seems to be missing after the statement or declaration on this line."},
    {"^expected " QUOTED("([()\\]])"),
     "A `{}` is missing on this line, or something before its place is mistyped."},
    {"^expected (?:primary-)?expression", "A value is missing on this line: look for a stray comma "
                                          "or operator, or an unfinished statement."},
    {"(?|^" NAME " redeclared as|^(?:redeclaration|redefinition) of " OPEN "(?:[^’'(]* )?(" WORD
     "))",
     "`{}` is declared a second time: give one of the two another name, or leave out the type to "
     "assign to it."},
    {"^lvalue required as left|^expression is not assignable",
     "What stands left of `=` is not a variable; to compare two values, write `==`."},
    {0},
};

static const PlainError undefined[] = {
    {"(\\w+)", "`{}` is used but never defined: check its spelling and its parameters, and hand in "
               "the file that has it."},
    {0},
};

static const Source *own_source(const Recipe *recipe, const char *name)
{
    return recipe_read(recipe, &(File){(char *)name, fileset_get(recipe->own_files, name)});
}

static int line_of(const Code *code, int token)
{
    return (int)slice_count_lines((Slice){code->text.data, code_offset(code, token) + 1});
}

// The line of the token before this place. A compiler may miss a `;` only at the next statement.
static int line_before(const Code *code, int line, int column)
{
    size_t at = 0;
    for (int passed = 1; passed < line && at < code->text.length; at++)
        passed += code->text.data[at] == '\n';
    int indent = 0;
    for (; at < code->text.length && g_ascii_isspace(code->text.data[at]); at++)
        indent += code->text.data[at] == '\t' ? TAB_COLUMNS - indent % TAB_COLUMNS : 1;
    for (int token = 1; column == indent + 1 && token < code->count; token++)
        if (code_offset(code, token) == at)
            return line_of(code, token - 1);
    return line;
}

static char *diagnose_first_error(const Recipe *recipe, const char *message, char **place)
{
    g_autoptr(GRegex) regex = g_regex_new(
        "(?m)^(?:\\./)*(.+?):(\\d+):(\\d+): (?:fatal )?error: (?!" INNER_FUNCTION ")(.*\\n?.*)",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, message, 0, &match))
        return NULL;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *file = parts[1], *words = parts[4];
    int line = (int)strtol(parts[2], NULL, 10);
    if (search_has(LACKS_SEMICOLON, words))
        line = line_before(own_source(recipe, file)->code, line, (int)strtol(parts[3], NULL, 10));
    return plain_error_at(recipe, file, line, errors, words, place);
}

// The linker gives no line, so this is the first call within a function of the student's.
static char *diagnose_undefined(const Recipe *recipe, const char *message, char **place)
{
    g_autofree char *name =
        search_first("undefined reference to `(?:\\w+::)*(\\w+)", message, NULL);
    FOR_EACH_FILE (file, name ? recipe->own_files : NULL) {
        const Source *source =
            recipe_is_code(recipe, file->name) ? recipe_read(recipe, file) : NULL;
        for (int at = 0; source && (at = code_find(source->code, at, TOKEN_RUN(name, "("))) >= 0;
             at++) {
            const Definition *around =
                source_definition(source, source_definition_around(source, at));
            if (around && !around->is_type)
                return plain_error_at(recipe, file->name, line_of(source->code, at), undefined,
                                      name, place);
        }
    }
    return NULL;
}

static char *diagnose_clash(const char *message)
{
    g_autofree char *name =
        search_first("multiple definition of `((?:\\w+::)*\\w+)", message, NULL);
    return name ? g_strdup_printf("`%s` is defined more than once. If that is in a header, only "
                                  "declare it there, and define it in one source file.",
                                  name)
                : NULL;
}

static char *find_cxx_in_c(const Recipe *recipe)
{
    FOR_EACH (const char *, name, recipe->language == &LANGUAGE_C ? recipe->sources : NULL) {
        const Source *source = own_source(recipe, name);
        if (source_import_like(source, "iostream") ||
            code_has(source->code, TOKEN_RUN("using std cout", "namespace :: <<")))
            return text_label(name);
    }
    return NULL;
}

// The program was written for another system, or in the other language.
static char *diagnose_setting(const Recipe *recipe, const char *message)
{
    g_autofree char *header =
        search_first("error: ((?:" WINDOWS_HEADERS ")\\.h): No such file", message, NULL);
    if (header)
        return g_strdup_printf("%s belongs to Windows or Visual Studio, but programs are built on "
                               "Linux here: leave it out, and use only the standard headers.",
                               header);
    g_autofree char *name =
        search_first("(?m)(?:error: |undefined reference to )(?:unknown type name |implicit "
                     "declaration of function )?(?:‘|`)(" WINDOWS_NAMES ")(?:’|')",
                     message, NULL);
    if (name)
        return g_strdup_printf("`%s` exists only on Windows or in Visual Studio, but programs are "
                               "built on Linux here: use what the standard library has instead.",
                               name);
    g_autofree char *misnamed = find_cxx_in_c(recipe);
    if (misnamed)
        return g_strdup_printf(
            "%s holds C++, but a name that ends in .c means C: rename it to %spp, or write C.",
            misnamed, misnamed);
    return NULL;
}

char *c_errors_diagnose(const Recipe *recipe, const char *message, char **place)
{
    char *sentence = diagnose_setting(recipe, message);
    // The suite's own command may have built anything.
    if (sentence || !recipe->language)
        return sentence;
    return diagnose_first_error(recipe, message, place)
               ?: diagnose_undefined(recipe, message, place) ?: diagnose_clash(message);
}
