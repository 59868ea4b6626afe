// In WebAssembly all memory can be read and written. This stops a program where Linux would.
//
//   0 … the stack, which grows down │ constants │ variables │ the heap …
//
// site/clang.js names the functions that are wrapped, and links this file first.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEAR_NULL = 16,
    STACK_MIDDLE = 4 << 20,
    BLOCK_ALIGNMENT = 16,
    BLOCK_IN_USE = 2, // in the word that dlmalloc keeps before a block
};

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's and the compiler's names
extern const char __global_base[], __heap_base[];
static volatile char first_variable = 1;

// A null pointer, or a number that was taken for a pointer.
static void check_readable(const void *place)
{
    if ((uintptr_t)place < STACK_MIDDLE && place < __builtin_frame_address(0))
        __builtin_trap();
}

static void check_writable(const void *place)
{
    check_readable(place);
    if ((uintptr_t)place >= (uintptr_t)__global_base &&
        (uintptr_t)place < (uintptr_t)&first_variable)
        __builtin_trap();
}

// To watch each of the program's own writes would slow it down. So site/native.js looks for changed
// constants, and only the build that seeks the line of a crash calls the functions after this one.
__attribute__((export_name("constants_end"))) uintptr_t pegmark_constants_end(void)
{
    return (uintptr_t)&first_variable;
}

#define WATCH_WRITES(bytes)                                                                        \
    void __sanitizer_cov_store##bytes(const void *place)                                           \
    {                                                                                              \
        check_writable(place);                                                                     \
    }
WATCH_WRITES(1)
WATCH_WRITES(2)
WATCH_WRITES(4)
WATCH_WRITES(8)
WATCH_WRITES(16)

#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters

// The letter of the next conversion, or NULL. `format` moves past it, and `start` is its %.
static const char *next_conversion(const char **format, const char **start)
{
    *start = strchr(*format, '%');
    const char *letter = *start ? *start + 1 + strspn(*start + 1, "-+ #'0123456789.*hlLjztm") : "";
    *format = letter + 1;
    return *letter && *letter != '$' ? letter : NULL;
}

static bool has(const char *start, const char *end, const char *part)
{
    return memmem(start, end - start, part, strlen(part)) != NULL;
}

// glibc prints a % that starts no conversion as it stands, and stops before one at the very end.
// This library would print nothing at all. `mended` has room for twice the format.
static const char *with_stray_signs_doubled(const char *format, char *mended)
{
    char *end = mended;
    const char *start, *letter;
    for (const char *at = format; (letter = next_conversion(&at, &start)); format = at) {
        end = mempcpy(end, format, start - format);
        if (!strchr("diouxXaAeEfFgGcCsSpn%", *letter))
            *end++ = '%';
        end = mempcpy(end, start, at - start);
    }
    size_t rest = start && !strchr(start, '$') ? (size_t)(start - format) : strlen(format);
    *(char *)mempcpy(end, format, rest) = '\0';
    return mended;
}

WRAP(int, vfprintf, (FILE * stream, const char *format, va_list values))
{
    check_readable(stream);
    check_readable(format);
    char mended[2 * strlen(format) + 1];
    format = with_stray_signs_doubled(format, mended);
    va_list rest;
    va_copy(rest, values);
    for (const char *at = format, *start, *letter; (letter = next_conversion(&at, &start));) {
        for (const char *mark = start; mark < letter; mark++)
            if (*mark == '*')
                (void)va_arg(rest, int);
        if (*letter == 's') {
            // A null pointer is printed as "(null)", except where GCC calls puts() instead.
            const char *text = va_arg(rest, const char *);
            if (text || (stream == stdout && strcmp(format, "%s\n") == 0))
                check_readable(text);
            // NOLINTNEXTLINE(bugprone-branch-clone): each steps over a value of another size
        } else if (strchr("aAeEfFgG", *letter) && has(start, letter, "L")) {
            (void)va_arg(rest, long double);
        } else if (strchr("aAeEfFgG", *letter) || has(start, letter, "ll") ||
                   has(start, letter, "j")) {
            (void)va_arg(rest, int64_t);
        } else if (*letter != '%') {
            (void)va_arg(rest, int);
        }
    }
    va_end(rest);
    return __real_vfprintf(stream, format, values);
}

// Lets the page say that a scanf has filled some of its variables, and left the others as they
// were.
__attribute__((import_module("pegmark"), import_name("half_read"))) void
pegmark_note_half_read(void);

// Only a value that was read is stored, so only its place counts.
WRAP(int, vfscanf, (FILE * stream, const char *format, va_list places))
{
    check_readable(stream);
    check_readable(format);
    // The list is a plain array. This library would pass over a null pointer in it, and not count
    // it.
    uintptr_t *each = (uintptr_t *)places;
    int count = 0;
    for (const char *at = format, *start, *letter; (letter = next_conversion(&at, &start));)
        if (*letter != '%' && start[1] != '*' && !each[count++])
            each[count - 1] = NEAR_NULL;
    int stored = __real_vfscanf(stream, format, places);
    for (int i = 0; i < stored; i++)
        check_writable((void *)each[i]);
    if (stored > 0 && stored < count && stream == stdin)
        pegmark_note_half_read();
    return stored;
}

WRAP(int, fputs, (const char *text, FILE *stream))
{
    check_readable(stream);
    return __real_fputs(text, stream);
}

WRAP(char *, fgets, (char *line, int size, FILE *stream))
{
    check_writable(line);
    check_readable(stream);
    return __real_fgets(line, size, stream);
}

WRAP(int, fgetc, (FILE * stream))
{
    check_readable(stream);
    return __real_fgetc(stream);
}

WRAP(int, fclose, (FILE * stream))
{
    check_readable(stream);
    return __real_fclose(stream);
}

WRAP(size_t, strlen, (const char *text))
{
    check_readable(text);
    return __real_strlen(text);
}

WRAP(int, strcmp, (const char *one, const char *other))
{
    check_readable(one);
    check_readable(other);
    return __real_strcmp(one, other);
}

// strcat() calls this too.
WRAP(char *, strcpy, (char *to, const char *from))
{
    check_writable(to);
    check_readable(from);
    return __real_strcpy(to, from);
}

WRAP(void, free, (void *block))
{
    if (!block)
        return;
    check_readable(block);
    volatile size_t *header = (size_t *)block - 1;
    if ((uintptr_t)block < (uintptr_t)__heap_base || (uintptr_t)block % BLOCK_ALIGNMENT ||
        !(*header & BLOCK_IN_USE))
        abort();
    __real_free(block);
    // dlmalloc leaves the mark on a block that it joins to the one before.
    *header &= ~(size_t)BLOCK_IN_USE;
}
// NOLINTEND(bugprone-reserved-identifier)
