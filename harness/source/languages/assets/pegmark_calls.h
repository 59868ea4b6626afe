/* The part of a driver that C and C++ share, and then how C shows a value. source/call.h describes
 * the report. No header is included, since a submission may well define its own abs or getline. */
#pragma GCC system_header

#ifdef __cplusplus
#define PEGMARK_FROM_LIBRARY extern "C"
#else
#define PEGMARK_FROM_LIBRARY extern
#endif
PEGMARK_FROM_LIBRARY void *pegmark_open(const char *, const char *) __asm__("fopen");
PEGMARK_FROM_LIBRARY int pegmark_print(void *, const char *, ...) __asm__("fprintf");
PEGMARK_FROM_LIBRARY int pegmark_format(char *, __SIZE_TYPE__, const char *,
                                        ...) __asm__("snprintf");
PEGMARK_FROM_LIBRARY int pegmark_close(void *) __asm__("fclose");
PEGMARK_FROM_LIBRARY void pegmark_buffer(void *, char *) __asm__("setbuf");
PEGMARK_FROM_LIBRARY char *pegmark_variable(const char *) __asm__("getenv");
PEGMARK_FROM_LIBRARY double pegmark_number(const char *, char **) __asm__("strtod");

enum {
    PEGMARK_WORD_BYTES = 48,
    PEGMARK_DOUBLE_DIGITS = 12,
    PEGMARK_FLOAT_DIGITS = 6
};

static void *pegmark_report;
static double pegmark_most_bytes;
/* What a call returns is the caller's to free, and so is no leak. */
static const volatile void *volatile pegmark_kept;

/* Returns the number of the call. */
static int pegmark_begin(void)
{
    char *rest;
    int number = (int)pegmark_number(pegmark_variable("PEGMARK_CALL"), &rest);
    pegmark_most_bytes = pegmark_number(rest, &rest);
    pegmark_report = pegmark_open(".pegmark-call", "w");
    pegmark_buffer(pegmark_report, 0);
    pegmark_print(pegmark_report, "C");
    return number;
}

static void pegmark_end(const char *ending, const char *name, const char *text)
{
    pegmark_print(pegmark_report, "\n%s\n%s\n\n%s", ending, name, text);
}

static const char *pegmark_real(char *word, double value, int digits)
{
    if (value > -1e16 && value < 1e16 && value == (double)__extension__(long long) value)
        pegmark_format(word, PEGMARK_WORD_BYTES, "%.1f", value + 0.0);
    else
        pegmark_format(word, PEGMARK_WORD_BYTES, value == value ? "%.*g" : "nan", digits, value);
    return word;
}

/* As it is written between `quote`s. */
static const char *pegmark_letter(char *word, char letter, char quote)
{
    int is_control = (unsigned char)letter < ' ' || letter == 127;
    const char *format = letter == '\n'                      ? "\\n"
                         : letter == '\t'                    ? "\\t"
                         : letter == 0                       ? "\\0"
                         : is_control                        ? "\\%03o"
                         : letter == quote || letter == '\\' ? "\\%c"
                                                             : "%c";
    pegmark_format(word, PEGMARK_WORD_BYTES, format, letter);
    return word;
}

#ifndef __cplusplus

typedef struct {
    char unused;
} pegmark_void;

/* Each type that has a text: its name, and the statement that prints a `value` of it. */
#define PEGMARK_TYPES(X)                                                                           \
    X(truth, _Bool, PEGMARK_PUT("%s", value ? "true" : "false"))                                   \
    X(tiny, signed char, PEGMARK_PUT("%d", value))                                                 \
    X(byte, unsigned char, PEGMARK_PUT("%d", value))                                               \
    X(short, short, PEGMARK_PUT("%d", value))                                                      \
    X(ushort, unsigned short, PEGMARK_PUT("%d", value))                                            \
    X(int, int, PEGMARK_PUT("%d", value))                                                          \
    X(uint, unsigned, PEGMARK_PUT("%u", value))                                                    \
    X(long, long, PEGMARK_PUT("%ld", value))                                                       \
    X(ulong, unsigned long, PEGMARK_PUT("%lu", value))                                             \
    X(llong, long long, PEGMARK_PUT("%lld", value))                                                \
    X(ullong, unsigned long long, PEGMARK_PUT("%llu", value))                                      \
    X(float, float, PEGMARK_PUT("%s", pegmark_real(word, value, PEGMARK_FLOAT_DIGITS)))            \
    X(double, double, PEGMARK_PUT("%s", pegmark_real(word, value, PEGMARK_DOUBLE_DIGITS)))         \
    X(ldouble, long double, PEGMARK_PUT("%s", pegmark_real(word, value, PEGMARK_DOUBLE_DIGITS)))   \
    X(text, pegmark_string, pegmark_put_string(value, -1))                                         \
    X(fixed_text, pegmark_fixed_string, pegmark_put_string(value, -1))
#define PEGMARK_PUT(format, value) pegmark_print(pegmark_report, format, value)

typedef char *pegmark_string;
typedef const char *pegmark_fixed_string;

static void pegmark_put_string(const char *text, __SIZE_TYPE__ most)
{
    char word[PEGMARK_WORD_BYTES];
    pegmark_kept = text;
    PEGMARK_PUT("%s", text ? "\"" : "NULL");
    for (; text && most-- > 0 && *text; text++)
        PEGMARK_PUT("%s", pegmark_letter(word, *text, '"'));
    PEGMARK_PUT("%s", text ? "\"" : "");
}

/* Each of these gets the address of a value, and the size of the array that it points to, or 0. */
static void pegmark_show_other(const void *address, __SIZE_TYPE__ bytes)
{
    pegmark_end("textless", "struct", "");
}

static void pegmark_show_pointer(const void *address, __SIZE_TYPE__ bytes)
{
    pegmark_kept = *(const void *const *)address;
    pegmark_end(pegmark_kept ? "textless" : "returned", "pointer", "NULL");
}

static void pegmark_show_void(const void *address, __SIZE_TYPE__ bytes)
{
    pegmark_end("returned", "", "void");
}

static void pegmark_show_letter(const void *address, __SIZE_TYPE__ bytes)
{
    char word[PEGMARK_WORD_BYTES];
    pegmark_end("returned", "", "");
    PEGMARK_PUT("'%s'", pegmark_letter(word, *(const char *)address, '\''));
}

#define PEGMARK_DEFINE(name, type, put)                                                            \
    static void pegmark_put_##name(type value)                                                     \
    {                                                                                              \
        char word[PEGMARK_WORD_BYTES];                                                             \
        put;                                                                                       \
    }                                                                                              \
    static void pegmark_show_##name(const void *address, __SIZE_TYPE__ bytes)                      \
    {                                                                                              \
        pegmark_end("returned", "", "");                                                           \
        if (bytes)                                                                                 \
            pegmark_put_string(*(const char *const *)address, bytes);                              \
        else                                                                                       \
            pegmark_put_##name(*(type const *)address);                                            \
    }                                                                                              \
    static void pegmark_show_all_##name(const void *address, __SIZE_TYPE__ bytes)                  \
    {                                                                                              \
        __SIZE_TYPE__ i;                                                                           \
        if (!bytes) {                                                                              \
            pegmark_show_pointer(address, bytes);                                                  \
            return;                                                                                \
        }                                                                                          \
        pegmark_end("returned", "", "{");                                                          \
        for (i = 0; i < bytes / sizeof(type); i++) {                                               \
            PEGMARK_PUT("%s", i ? ", " : "");                                                      \
            pegmark_put_##name((*(type const *const *)address)[i]);                                \
        }                                                                                          \
        PEGMARK_PUT("%s", "}");                                                                    \
    }
PEGMARK_TYPES(PEGMARK_DEFINE)

#define PEGMARK_CHOICE(name, type, put)                                                            \
    type:                                                                                          \
    pegmark_show_##name, type * : pegmark_show_all_##name, type const * : pegmark_show_all_##name,
#define PEGMARK_IS(type, other) __builtin_types_compatible_p(type, other)
#define PEGMARK_POINTER_CLASS 5
#define PEGMARK_OR_VOID(...)                                                                       \
    __builtin_choose_expr(PEGMARK_IS(__typeof__(__VA_ARGS__), void),                               \
                          ((void)(__VA_ARGS__), (pegmark_void){0}), (__VA_ARGS__))

#define PEGMARK_SHOW(...)                                                                          \
    __extension__({                                                                                \
        __auto_type pegmark_value = PEGMARK_OR_VOID(__VA_ARGS__);                                  \
        typedef __typeof__(PEGMARK_OR_VOID(__VA_ARGS__)) pegmark_type;                             \
        _Generic(pegmark_value, PEGMARK_TYPES(PEGMARK_CHOICE) char                                 \
                 : pegmark_show_letter, pegmark_void                                               \
                 : pegmark_show_void, default                                                      \
                 : __builtin_classify_type(pegmark_value) == PEGMARK_POINTER_CLASS                 \
                       ? pegmark_show_pointer                                                      \
                       : pegmark_show_other)(                                                      \
            &pegmark_value,                                                                        \
            PEGMARK_IS(pegmark_type, __typeof__(pegmark_value)) ? 0 : sizeof(pegmark_type));       \
    })

static int pegmark_run(void (*const *calls)(void))
{
    calls[pegmark_begin()]();
    return pegmark_close(pegmark_report);
}

#endif
