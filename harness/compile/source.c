#include "compile/source.h"

// Comments, and string and character literals, as C, C++ and Java write them.
#define COMMENT "//[^\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?"
#define LITERAL "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?|'(?:[^'\\\\\\n]|\\\\.)'"

static char *text_of(const File *file)
{
    Slice content = slice_of_bytes(file->content);
    return g_strndup(content.data, content.length);
}

static char *blank_out(const File *file, const char *pattern)
{
    g_autofree char *text = text_of(file);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    char *code = g_regex_replace_literal(regex, text, -1, 0, " ", 0, NULL);
    return code ? code : g_steal_pointer(&text);
}

static char *code_of(const Language *language, const File *file)
{
    return language->start == START_SCRIPT ? text_of(file) : blank_out(file, COMMENT "|" LITERAL);
}

// The first match of `pattern`: its last group, and where it starts. NULL if there is none.
static char *find(const char *pattern, const char *text, int *offset)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 0, offset, NULL);
    return g_match_info_fetch(match, g_regex_get_capture_count(regex));
}

bool source_has_main(const Language *language, const File *file)
{
    g_autofree char *code = code_of(language, file);
    return g_regex_match_simple(language->main_pattern, code, G_REGEX_RAW, 0);
}

bool source_pulls_in(const Language *language, const File *file, const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    if (language->start == START_SCRIPT)
        *strrchr(base, '.') = '\0';
    if (!slice_contains(slice_of_bytes(file->content), base))
        return false;

    g_autofree char *valid = g_utf8_make_valid(base, -1);
    g_autofree char *escaped = g_regex_escape_string(valid, -1);
    bool is_script = language->start == START_SCRIPT;
    g_autofree char *pattern =
        is_script ? g_strdup_printf("(?m)^[ \\t]*(from|import[^#\\n]*)[ ,.]%s\\b", escaped)
                  : g_strdup_printf("#[ \\t]*include[ \\t]*\"([^\"\\n]*/)?%s\"", escaped);
    g_autofree char *code = is_script ? text_of(file) : blank_out(file, COMMENT);
    return g_regex_match_simple(pattern, code, G_REGEX_RAW, 0);
}

// Blanks out all that is within braces, which leaves a Java file's top-level declarations.
static void keep_top_level(char *code)
{
    for (int depth = 0; *code; code++) {
        depth += (*code == '{') - (*code == '}');
        if (depth > 0)
            *code = ' ';
    }
}

#define JAVA_TYPE "\\b(?:class|enum|interface|record)\\s+([\\w$\\x80-\\xff]+)"

char *source_main_class(const Language *language, const File *file)
{
    g_autofree char *code = code_of(language, file);
    int main_offset = 0;
    g_autofree char *main = find(language->main_pattern, code, &main_offset);
    code[main_offset] = '\0';
    keep_top_level(code);
    g_autofree char *class = find("(?s)\\A.*" JAVA_TYPE, code, NULL);
    g_autofree char *package = find("\\bpackage\\s+([\\w.]+)\\s*;", code, NULL);
    return class && package ? g_strconcat(package, ".", class, NULL) : g_steal_pointer(&class);
}

char *source_java_file_name(const File *file)
{
    g_autofree char *code = blank_out(file, COMMENT "|" LITERAL);
    keep_top_level(code);
    g_autofree char *class = find("\\bpublic\\s+(?:final\\s+|abstract\\s+)?" JAVA_TYPE, code, NULL);
    return class && strlen(class) < 200 ? g_strconcat(class, ".java", NULL) : NULL;
}
