// A zoo of small misbehaving programs. Usage: misbehave WAY
// Each is bounded, so that it also ends if the limit under test does not work.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MB = 1024 * 1024,
    PATIENCE_S = 20,
};

static void flood(void)
{
    for (long line = 0; line < 20L * MB; line++)
        printf("line %ld\n", line);
}

static void flood_stderr(void)
{
    dup2(STDERR_FILENO, STDOUT_FILENO);
    flood();
}

static void spin(void)
{
    while (clock() < PATIENCE_S * CLOCKS_PER_SEC)
        continue;
}

static void doze(void)
{
    sleep(PATIENCE_S);
}

static void nap(void)
{
    usleep(400000);
    puts("ok");
}

static void crash(void)
{
    puts("ok");
    fflush(stdout);
    raise(SIGSEGV);
}

static void close_stdout(void)
{
    close(STDOUT_FILENO);
}

static void close_stdout_and_spin(void)
{
    puts("ok");
    fclose(stdout);
    spin();
}

static void ignore_input(void)
{
    puts("ok");
}

static void print_nul(void)
{
    fwrite("ok\0junk\n", 1, 8, stdout);
}

static void print_invalid(void)
{
    puts("ok\xff");
}

static void print_escapes(void)
{
    puts("\033[2Jok\033]0;title\a");
}

static void leave_child(void)
{
    if (fork() == 0)
        doze();
    else
        puts("ok");
}

static void touch_megabytes(int count)
{
    for (int i = 0; i < count; i++) {
        volatile char *block = malloc(MB);
        for (int at = 0; block && at < MB; at += 4096)
            block[at] = 1;
    }
}

static void hog(void)
{
    touch_megabytes(200);
    puts("ok");
}

static void hog_together(void)
{
    for (int child = 0; child < 3 && fork() != 0; child++)
        continue;
    touch_megabytes(24);
    doze();
}

static void spin_in_child(void)
{
    if (fork() == 0)
        spin();
    else
        doze();
}

static void write_large_file(void)
{
    FILE *file = fopen("large", "w");
    for (int i = 0; file && i < 4 * MB; i++)
        fputc('x', file);
    puts("ok");
}

static void call_pause(void)
{
    int ignored = system("pause");
    (void)ignored;
    puts("ok");
}

static void show_addresses(void)
{
    int local = 0;
    printf("%p\n", (void *)&local);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*act)(void);
    } ways[] = {
        {"flood", flood},
        {"flood-stderr", flood_stderr},
        {"spin", spin},
        {"sleep", doze},
        {"nap", nap},
        {"crash", crash},
        {"abort", abort},
        {"close-stdout", close_stdout},
        {"close-stdout-and-spin", close_stdout_and_spin},
        {"ignore-input", ignore_input},
        {"nul", print_nul},
        {"invalid", print_invalid},
        {"escapes", print_escapes},
        {"leave-child", leave_child},
        {"hog", hog},
        {"hog-together", hog_together},
        {"spin-in-child", spin_in_child},
        {"large-file", write_large_file},
        {"pause", call_pause},
        {"addresses", show_addresses},
    };
    for (size_t i = 0; argc > 1 && i < sizeof ways / sizeof *ways; i++) {
        if (strcmp(argv[1], ways[i].name) == 0) {
            ways[i].act();
            return 0;
        }
    }
    return 125;
}
