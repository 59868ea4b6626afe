/* Criterion's runner talks to its workers over a socket, which no program may open here. This takes
   the runner's place, by the rules of its src/core/. The tests' own macros decide, and call the
   functions below instead of the library's. */
#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <criterion/redirect.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* The linker gathers the tests and the suites. There may be none of the second. */
extern struct criterion_test *__start_cr_tst[], *__stop_cr_tst[];
extern struct criterion_suite *__start_cr_sts[] __attribute__((weak));
extern struct criterion_suite *__stop_cr_sts[] __attribute__((weak));

void pegmark_report_on(void *) __asm__("__sanitizer_set_report_fd") __attribute__((weak));
/* C reserves none of POSIX's names, so a program may have a `wait` of its own. */
pid_t pegmark_wait(int *) __asm__("__wait");
int pegmark_dup2(int, int) __asm__("__dup2");

struct criterion_test *pegmark_test __asm__("criterion_current_test");
struct criterion_suite *pegmark_suite __asm__("criterion_current_suite");
static struct criterion_test_extra_data *own, *shared; /* of that test, and of that suite */
static void *parameter;
static jmp_buf after_step;
static int failures;
static bool is_judged; /* not the control, nor a test's `fini` */

static void tell(const char *key, const char *format, va_list values)
{
    char words[2000];
    vsnprintf(words, sizeof words, format, values);
    pegmark_tell(key, words);
}

static void fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (failures++ < 50 && is_judged)
        tell("failed", format, values);
    va_end(values);
}

void criterion_send_assert(struct criterion_assert_stats *check)
{
    if (!check->passed)
        fail("%s:%u: %s", check->file, check->line, check->message);
}

#if __has_include(<criterion/new/assert.h>)
#include <criterion/new/assert.h>

static void show_values(const struct cri_assert_node *node)
{
    if (node->params->name)
        fail("  %s", node->repr);
    for (const struct cri_assert_param *value = node->params; value->name; value++)
        fail("    %s: %s", value->name,
             value->type == CRI_ASSERT_RT_STR ? (char *)value->data : "(bytes)");
    for (unsigned i = 0; !node->params->name && i < node->nchild; i++)
        if (!node->children[i].pass)
            show_values(&node->children[i]);
}

void cri_assert_node_send(const char *file, size_t line, struct cri_assert_node *tree)
{
    fail("%s:%zu: %s", file, line, tree->message && *tree->message ? tree->message : "failed");
    show_values(tree);
}
#endif

void criterion_abort_test(void)
{
    longjmp(after_step, 1);
}

void criterion_skip_test(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    tell("skipped", format, values);
    exit(0);
}

void criterion_test_die(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    tell("failed", format, values);
    exit(0);
}

/* What the library itself sends, such as the rounds of a Theory, gets the answer "OK". */
int nn_send(int socket, const void *message, size_t size)
{
    return (int)size;
}
int nn_recv(int socket, const char **answer)
{
    return *answer = "\x08", 2;
}
int nn_freemsg(void *answer)
{
    return 0;
}

void cr_log(enum criterion_severity severity, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (severity > CR_LOG_INFO && vfprintf(stderr, format, values) >= 0)
        fputc('\n', stderr);
    va_end(values);
}

/* Parameters need no memory that processes share. */
void *cr_malloc(size_t size)
{
    return malloc(size);
}
void *cr_calloc(size_t count, size_t size)
{
    return calloc(count, size);
}
void *cr_realloc(void *block, size_t size)
{
    return realloc(block, size);
}
void cr_free(void *block)
{
    free(block);
}

void criterion_internal_test_setup(void)
{
    if (setjmp(after_step))
        exit(0);
    if (shared->init)
        shared->init();
    if (own->init)
        own->init();
}

static void time_out(int signal)
{
    pegmark_tell("failed", "The test ran past its timeout.");
    _exit(0);
}

/* A timeout counts processor time, so that a busy host fails nobody. */
static void limit_time(double seconds)
{
    long us = (long)(1e6 * seconds);
    signal(SIGVTALRM, time_out);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {us / 1000000, us % 1000000}}, NULL);
}

static void call(void (*body)(void))
{
    limit_time(own->timeout > 0 ? own->timeout : shared->timeout);
    if (!setjmp(after_step))
        ((void (*)(void *))body)(parameter);
    limit_time(0);
}

/* A test that expects its process to end gets one of its own. */
void criterion_internal_test_main(void (*body)(void))
{
    if (!own->signal && !own->exit_code) {
        call(body);
        return;
    }
    int status = 0;
    fflush(NULL);
    if (fork() == 0) {
        signal(own->signal, SIG_DFL);
        call(body);
        fflush(NULL);
        _exit(0);
    }
    pegmark_wait(&status);
    if (own->signal != (WIFSIGNALED(status) ? WTERMSIG(status) : 0))
        fail("%s:%u: It must end with %s.", own->file_, own->line_,
             own->signal ? strsignal(own->signal) : "no crash");
    else if (own->exit_code != WEXITSTATUS(status))
        fail("%s:%u: It must exit with %d.", own->file_, own->line_, own->exit_code);
}

void criterion_internal_test_teardown(void)
{
    is_judged = false;
    if (own->signal || own->exit_code || setjmp(after_step))
        return;
    if (own->fini)
        own->fini();
    if (shared->fini)
        shared->fini();
}

static void run(struct criterion_test *test)
{
    static struct criterion_test_extra_data nothing;
    static struct criterion_suite plain;
    plain = (struct criterion_suite){test->category, &nothing};
    pegmark_suite = &plain;
    for (struct criterion_suite **suite = __start_cr_sts; suite < __stop_cr_sts; suite++)
        if (*suite && !strcmp((*suite)->name, test->category))
            pegmark_suite = *suite;
    pegmark_test = test;
    own = test->data;
    shared = pegmark_suite->data;
    failures = 0;
    if (own->disabled || shared->disabled)
        criterion_skip_test("it is disabled");
    test->test();
}

/* Each parameter makes a test of its own, as in "stack/push/0". Any failure outweighs "passed". */
static void consider(struct criterion_test *test, const char *wanted)
{
    static struct criterion_test_params values;
    const char *name = test->data->identifier_;
    if (*wanted && (strncmp(wanted, name, strlen(name)) || !strchr("/", wanted[strlen(name)])))
        return;
    values =
        test->data->param_ ? test->data->param_() : (struct criterion_test_params){.length = 1};
    for (size_t i = 0; i < values.length; i++) {
        char id[1000];
        snprintf(id, sizeof id, test->data->param_ ? "%s/%zu" : "%s", name, i);
        if (!*wanted)
            pegmark_tell("listed", id);
        if (strcmp(id, wanted) != 0)
            continue;
        parameter = (char *)values.params + i * values.size;
        is_judged = true;
        run(test);
        pegmark_tell("passed", "");
    }
    if (values.cleanup)
        values.cleanup(&values);
}

static int by_line(const void *a, const void *b)
{
    return (int)(*(struct criterion_test *const *)a)->data->line_ -
           (int)(*(struct criterion_test *const *)b)->data->line_;
}

/* A main of the instructor's starts with this. The rest of that is never run by a worker either. */
struct criterion_test_set *criterion_initialize(void)
{
    /* A test may redirect stderr, where the check of memory reports. */
    int real_stderr = pegmark_dup2(2, 49);
    if (pegmark_report_on)
        pegmark_report_on((void *)(long)real_stderr);
    cr_redirect_stdin();
    qsort(__start_cr_tst, (size_t)(__stop_cr_tst - __start_cr_tst), sizeof *__start_cr_tst,
          by_line);
    for (struct criterion_test **test = __start_cr_tst; test < __stop_cr_tst; test++) {
        if (strcmp((*test)->data->file_, getenv("PEGMARK_TESTS")) != 0)
            continue;
        if (strcmp((*test)->category, "pegmark") != 0) {
            consider(*test, getenv("PEGMARK_TEST"));
            continue;
        }
        run(*test);
        pegmark_tell("control", failures ? "failed" : "passed");
    }
    fflush(NULL);
    pegmark_dup2(real_stderr, 2);
    if (pegmark_report_on)
        pegmark_report_on((void *)2);
    exit(0);
}

#ifndef PEGMARK_HAS_MAIN
int main(void)
{
    criterion_initialize();
}
#endif
