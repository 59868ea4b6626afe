#include "grade/build/build_diagnosis.h"

#include "base/search.h"
#include "base/text.h"

// What compilers say of bytes that are not UTF-8. In C they may stand harmlessly in a comment.
#define ABOUT_ENCODING                                                                             \
    "stray ‘\\\\|null character|extended character|unmappable character|Non-UTF-8|can't "        \
    "decode|null bytes|illegal character"

static const struct {
    const char *pattern, *sentence;
} limits[] = {
    {"File size limit exceeded|No space left on device",
     "The program is larger than a build's limit of 128 MB; a very large array with initial values "
     "does that, so allocate it when the program runs."},
    {"virtual memory exhausted|out of memory allocating|OutOfMemoryError",
     "The compiler needed more memory than a build may use; a very large array with initial "
     "values, or a file that includes itself, does that."},
    {"fork: (retry: )?Resource temporarily unavailable|Cannot fork",
     "The build started more than its limit of 128 processes."},
};

static bool is_utf16(const File *file)
{
    Slice text = slice_of_bytes(file->content);
    return text.length >= 2 &&
           (memcmp(text.data, "\xff\xfe", 2) == 0 || memcmp(text.data, "\xfe\xff", 2) == 0);
}

// With a `message`, only a file that it names counts.
static const File *find_not_utf8(const Recipe *recipe, const char *message)
{
    FOR_EACH_FILE (file, recipe->own_files) {
        Slice text = slice_of_bytes(file->content);
        if ((language_of_file(file->name) || language_is_header(file->name)) &&
            (!message || strstr(message, file->name)) &&
            !g_utf8_validate_len(text.data, text.length, NULL))
            return file;
    }
    return NULL;
}

static char *describe_encoding(const File *file)
{
    g_autofree char *name = text_label(file->name);
    return is_utf16(file) ? g_strdup_printf("%s is saved as UTF-16; save it as UTF-8.", name)
                          : g_strdup_printf("%s is not saved as UTF-8; open it in your editor, and "
                                            "choose that encoding under Save As.",
                                            name);
}

char *build_diagnose_encoding(const Recipe *recipe)
{
    const File *file = find_not_utf8(recipe, NULL);
    return file ? describe_encoding(file) : NULL;
}

// Windows hides the ending that Notepad adds.
static char *diagnose_ending(const Recipe *recipe, const char *message)
{
    for (size_t i = 0; i < fileset_count(recipe->own_files); i++) {
        g_autofree char *name = text_label(fileset_at(recipe->own_files, i)->name);
        g_autofree char *meant = search_first("(?i)^(.+)\\.(?:txt|rtf|docx?)$", name, NULL);
        if (meant && (language_of_file(meant) || language_is_header(meant)) &&
            !fileset_get(recipe->files, meant) &&
            (recipe->problem || strstr(message, meant) ||
             search_has("undefined reference|" RECIPE_NO_MAIN, message)))
            return g_strdup_printf("%s is a document, not a source file; save it as plain text "
                                   "named %s, with nothing after that.",
                                   name, meant);
    }
    return NULL;
}

static void replace_problem(Program *program, char *sentence)
{
    g_free(program->problem);
    program->problem = sentence;
}

void build_diagnose(Program *program)
{
    const Recipe *recipe = program->recipe;
    const File *misread = find_not_utf8(recipe, program->problem);
    bool is_about_encoding = search_has(ABOUT_ENCODING, program->problem);
    // A file that is UTF-16 hides its main, and javac knows a file by the name of its class.
    if (!misread && (is_about_encoding || g_str_equal(program->problem, RECIPE_NO_MAIN)))
        misread = find_not_utf8(recipe, NULL);
    if (misread && is_utf16(misread)) {
        replace_problem(program, describe_encoding(misread));
        return;
    }
    if (strstr(program->problem, "undefined reference to `main'"))
        replace_problem(program, g_strdup(RECIPE_NO_MAIN));

    const char *message = program->problem;
    char *sentence = misread && is_about_encoding ? describe_encoding(misread)
                                                  : diagnose_ending(recipe, message);
    for (size_t i = 0; !sentence && i < G_N_ELEMENTS(limits); i++)
        sentence = search_has(limits[i].pattern, message) ? g_strdup(limits[i].sentence) : NULL;
    // The suite's own command may have called any compiler.
    const Language *language;
    for (size_t i = 0; !sentence && (language = language_at(i)); i++)
        if (language->diagnose && (!recipe->language || language == recipe->language))
            sentence = language->diagnose(recipe, message, &program->place);
    program->diagnosis = sentence;
}

char *build_first_error(const char *message)
{
    char *error =
        search_first("(?m)(?:error: (?!ld returned)|(?=undefined reference)|^(?=\\w+Error: ))(.+)$",
                     message, NULL);
    return error ?: g_strndup(message, strcspn(message, "\n"));
}
