#include "source/languages/c_library.h"

typedef enum {
    HEADER_OF_C,
    HEADER_OF_CXX,
    // C++ finds these by their iterators. A bare sort(a, n) is more likely the student's to write.
    HEADER_OF_ALGORITHMS,
} HeaderKind;

static const struct {
    const char *name;
    HeaderKind kind;
    const char *words;
} headers[] = {
    {"assert.h", HEADER_OF_C, "assert"},
    {"ctype.h", HEADER_OF_C,
     "isalnum isalpha isdigit islower ispunct isspace isupper tolower toupper"},
    {"errno.h", HEADER_OF_C, "errno EDOM EINVAL ENOENT ENOMEM ERANGE"},
    {"float.h", HEADER_OF_C, "DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN"},
    {"limits.h", HEADER_OF_C,
     "CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN SHRT_MAX "
     "SHRT_MIN UCHAR_MAX UINT_MAX ULLONG_MAX ULONG_MAX"},
    {"math.h", HEADER_OF_C,
     "INFINITY M_E M_PI NAN atan atan2 ceil cos exp fabs fabsf floor fmax fmin fmod hypot isinf "
     "isnan log log10 log2 lround pow round sin sqrt tan"},
    {"stdbool.h", HEADER_OF_C, "bool false true"},
    {"stddef.h", HEADER_OF_C, "NULL offsetof ptrdiff_t size_t"},
    {"stdint.h", HEADER_OF_C,
     "INT32_MAX INT32_MIN INT64_MAX INT64_MIN SIZE_MAX UINT32_MAX UINT64_MAX int8_t int16_t "
     "int32_t int64_t uint8_t uint16_t uint32_t uint64_t"},
    {"stdio.h", HEADER_OF_C,
     "EOF FILE fclose fflush fgets fopen fprintf fputs printf putchar puts rewind snprintf sprintf "
     "sscanf stderr stdin stdout tmpfile"},
    {"stdlib.h", HEADER_OF_C,
     "abs atof atoi calloc free labs malloc qsort rand realloc srand strtol"},
    {"string.h", HEADER_OF_C,
     "memcmp memcpy memmove memset strcat strchr strcmp strcpy strdup strlen strncmp strncpy "
     "strstr"},
    {"algorithm", HEADER_OF_ALGORITHMS,
     "all_of any_of count count_if equal find is_sorted max max_element min min_element reverse "
     "sort"},
    {"array", HEADER_OF_CXX, "array"},
    {"deque", HEADER_OF_CXX, "deque"},
    {"fstream", HEADER_OF_CXX, "ifstream ofstream"},
    {"functional", HEADER_OF_CXX, "function greater less"},
    {"iomanip", HEADER_OF_CXX, "setfill setprecision setw"},
    {"iostream", HEADER_OF_CXX, "boolalpha cin cout endl fixed"},
    {"limits", HEADER_OF_CXX, "numeric_limits"},
    {"list", HEADER_OF_CXX, "list"},
    {"map", HEADER_OF_CXX, "map multimap"},
    {"memory", HEADER_OF_CXX, "make_shared make_unique shared_ptr unique_ptr"},
    {"numeric", HEADER_OF_ALGORITHMS, "accumulate iota"},
    {"optional", HEADER_OF_CXX, "nullopt optional"},
    {"queue", HEADER_OF_CXX, "priority_queue queue"},
    {"set", HEADER_OF_CXX, "multiset set"},
    {"sstream", HEADER_OF_CXX, "istringstream ostringstream stringstream"},
    {"stack", HEADER_OF_CXX, "stack"},
    {"stdexcept", HEADER_OF_CXX,
     "domain_error invalid_argument logic_error out_of_range runtime_error"},
    {"string", HEADER_OF_CXX, "stod stoi string to_string"},
    {"tuple", HEADER_OF_CXX, "make_tuple tuple"},
    {"unordered_map", HEADER_OF_CXX, "unordered_map"},
    {"unordered_set", HEADER_OF_CXX, "unordered_set"},
    {"utility", HEADER_OF_CXX, "make_pair move pair"},
    {"vector", HEADER_OF_CXX, "vector"},
};

static void add_once(GString *lines, const char *text)
{
    if (!strstr(lines->str, text))
        g_string_append(lines, text);
}

// Where the submission has its own strlen or M_PI, the header's gets another name.
static void include_header(GString *lines, size_t index, GHashTable *defined)
{
    g_autoptr(GString) text = g_string_new(NULL), after = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit(headers[index].words, " ", -1);
    for (char **word = words; headers[index].kind == HEADER_OF_C && *word; word++) {
        if (!g_hash_table_contains(defined, *word))
            continue;
        g_string_append_printf(
            text, "#pragma push_macro(\"%s\")\n#undef %s\n#define %s pegmark_other_%s\n", *word,
            *word, *word, *word);
        g_string_append_printf(after, "#pragma pop_macro(\"%s\")\n", *word);
    }
    g_string_append_printf(text, "#include <%s>\n%s", headers[index].name, after->str);
    add_once(lines, text->str);
}

char *c_library_lines_for(const Code *code, const Language *language, GHashTable *defined)
{
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        if (headers[i].kind != HEADER_OF_C && language != &LANGUAGE_CXX)
            continue;
        for (int at = 0; (at = code_find(code, at, TOKEN_RUN(headers[i].words))) >= 0; at++) {
            g_autofree char *word = slice_to_string(code_at(code, at).text);
            bool is_bare = !code_is(code, at - 1, "::");
            if (code_is(code, at - 1, ". ->") || (is_bare && g_hash_table_contains(defined, word)))
                continue;
            include_header(lines, i, defined);
            g_autofree char *using = g_strdup_printf("using std::%s;\n", word);
            if (headers[i].kind == HEADER_OF_CXX && is_bare)
                add_once(lines, using);
        }
    }
    return g_string_free(lines, lines->len == 0);
}

bool c_library_supplies(const Code *code, int token)
{
    int closing = code_at(code, token + 1).partner;
    bool has_iterators = slice_contains(code_between(code, token, closing), "begin(");
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        if (code_is(code, token, headers[i].words))
            return headers[i].kind != HEADER_OF_ALGORITHMS || has_iterators;
    return false;
}
