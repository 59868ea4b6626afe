// Starts and ends a student's program. The imports are those of site/native.js.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IMPORT(name) __attribute__((import_module("pegmark"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

enum {
    PAGE_BYTES = 65536,
    GLIBC_BUFFER_BYTES = 4096,
    FILLED_STACK_BYTES = 8192, // further down, Linux's stack is untouched too
};

// A call within WebAssembly must match the function's type, and main has several. JavaScript's
// need not.
IMPORT("main") int call_main(int count, char **arguments, char **environment);
IMPORT("argument_count") int argument_count(void);
IMPORT("argument") int copy_argument(int index, char *place, int size);
IMPORT("unbuffered") int is_unbuffered(void);
IMPORT("filling") int stack_filling(void);
IMPORT("abort") _Noreturn void end_by_abort(void);
IMPORT("claim") void claim_memory(intptr_t bytes); // ends the run at the limit

// NOLINTBEGIN(bugprone-reserved-identifier): the C library's names
int __wrap___main_void(void);
char **__wasilibc_get_environ(void);

// Before any constructor of the program's.
__attribute__((constructor(101))) static void prepare(void)
{
    // The library keeps the first bytes for ungetc().
    static char buffer[GLIBC_BUFFER_BYTES + 8];
    int mode = is_unbuffered() ? _IONBF : isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF;
    setvbuf(stdout, buffer, mode, sizeof buffer);
    chdir("/box/work");
}

// An array with no values must not hold what this start has left behind.
__attribute__((noinline)) static void fill_stack(void)
{
    char below[FILLED_STACK_BYTES];
    memset(below, stack_filling(), sizeof below);
}

int __wrap___main_void(void)
{
    int count = argument_count();
    char **arguments = calloc(count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++) {
        int size = copy_argument(i, NULL, 0);
        arguments[i] = calloc(size + 1, 1);
        copy_argument(i, arguments[i], size);
    }
    char **environment = __wasilibc_get_environ();
    fill_stack();
    return call_main(count, arguments, environment);
}
// NOLINTEND(bugprone-reserved-identifier)

// glibc shows a prompt before it reads from a terminal.
void pegmark_flush(void);
EXPORT("flush") void pegmark_flush(void)
{
    fflush(stdout);
}

// Leaves the program without running any more of it.
void pegmark_halt(void);
EXPORT("halt") void pegmark_halt(void)
{
    __builtin_trap();
}

void abort(void)
{
    end_by_abort();
}

void *sbrk(intptr_t increment)
{
    claim_memory(increment);
    uintptr_t pages = __builtin_wasm_memory_grow(0, (uintptr_t)increment / PAGE_BYTES);
    return (void *)(pages == UINTPTR_MAX ? pages : pages * PAGE_BYTES);
}
