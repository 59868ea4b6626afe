/* Goes into a C or C++ program whose memory is checked. The linker sends main and exit here. */
#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define UNCHECKED __attribute__((noinline, no_sanitize_address))

int pegmark_main(int, char **, char **) __asm__("__real_main");
int pegmark_start(int, char **, char **) __asm__("__wrap_main");
void pegmark_exit(int) __asm__("__real_exit");
void pegmark_leave(int) __asm__("__wrap_exit");
void pegmark_refuse(const char *, int, const char *,
                    const char *) __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");
void pegmark_check(void) __asm__("__lsan_do_leak_check");
int pegmark_has_leak(void) __asm__("__lsan_do_recoverable_leak_check");
void pegmark_print_stack(void) __asm__("__sanitizer_print_stack_trace");
/* C reserves none of POSIX's names, so a program may have an `open` or a `write` of its own. */
int pegmark_open(const char *, int, ...) __asm__("__open");
int pegmark_close(int) __asm__("__close");
int pegmark_dup2(int, int) __asm__("__dup2");
int pegmark_fcntl(int, int, ...) __asm__("__fcntl");
ssize_t pegmark_write(int, const void *, size_t) __asm__("__write");
pid_t pegmark_getpid(void) __asm__("__getpid");

static pid_t process;
static int own_stderr = -1;
static void *frame_of_start;
static jmp_buf after_main;

/* What a function has left on the stack would make lost blocks look reachable. */
UNCHECKED static void wipe(void)
{
    volatile long stack[8192];
    int i;
    for (i = 0; i < 8192; i++)
        stack[i] = 0;
    (void)stack;
}

UNCHECKED static void plant_leaks(void)
{
    static void *volatile block;
    int i;
    for (i = 0; i < 8; i++)
        block = malloc(8);
    (void)block;
}

/* A report ends the program before its output is flushed. Without one, the control follows. */
__attribute__((destructor(101))) UNCHECKED static void finish(void)
{
    static const char mark[] = "<pegmark: the planted leak was found>";
    fflush(NULL);
    pegmark_check();
    if (pegmark_getpid() != process)
        return;
    plant_leaks();
    wipe();
    pegmark_close(2);
    pegmark_open("/dev/null", O_WRONLY);
    if (pegmark_has_leak() && pegmark_write(own_stderr, mark, sizeof mark - 1) < 0)
        _exit(1);
}

/* C++'s library calls this for such as v[v.size()], which lies within the vector's own block. */
void pegmark_refuse(const char *file, int line, const char *function, const char *condition)
{
    (void)file, (void)line, (void)function;
    fprintf(stderr, "==ERROR: AddressSanitizer: library-check %s\n", condition);
    pegmark_print_stack();
    _exit(86);
}

UNCHECKED static int is_called_by_main(void *frame)
{
    void *caller = *(void **)frame;
    return caller > frame && caller < frame_of_start && *(void **)caller == frame_of_start;
}

/* exit(0) in main counts as its return. C++ asks here first, and then runs destructors that exit()
   would not, so what they print is dropped. */
#ifdef __cplusplus
extern void *pegmark_cout __asm__("_ZSt4cout");
void pegmark_flush(void *) __asm__("_ZNSo5flushEv");

static int own_stdout = -1;

static void send_output_to(int descriptor)
{
    if (pegmark_cout)
        pegmark_flush(&pegmark_cout);
    fflush(stdout);
    pegmark_dup2(descriptor, 1);
}

bool pegmark_may_return(void);
UNCHECKED bool pegmark_may_return(void)
{
    if (!is_called_by_main(__builtin_frame_address(0)))
        return false;
    own_stdout = pegmark_fcntl(1, F_DUPFD, 50);
    send_output_to(pegmark_open("/dev/null", O_WRONLY));
    return true;
}
#endif

UNCHECKED void pegmark_leave(int code)
{
#ifndef __cplusplus
    if (code == 0 && is_called_by_main(__builtin_frame_address(0)))
        longjmp(after_main, 1);
#endif
    wipe();
    pegmark_exit(code);
}

/* The sanitizer keeps variables off the stack, and forgets those of a main that was left by
   longjmp only once it places another. */
__attribute__((noinline)) static void forget_frames(void)
{
    char text[8];
    sprintf(text, "%d", 0);
}

UNCHECKED int pegmark_start(int argc, char **argv, char **environment)
{
    volatile int code = 0;
    process = pegmark_getpid();
    own_stderr = pegmark_fcntl(9, F_DUPFD, 50); /* see MEMORY_SHELL_START */
    if (own_stderr < 0)
        own_stderr = pegmark_fcntl(2, F_DUPFD, 50);
    frame_of_start = __builtin_frame_address(0);
    if (!setjmp(after_main))
        code = pegmark_main(argc, argv, environment);
#ifdef __cplusplus
    if (own_stdout >= 0)
        send_output_to(own_stdout);
#endif
    forget_frames();
    wipe();
    return code;
}
