#include "base/disk.h"
#include "base/system/disk_space.h"
#include "grade/rules/rules.h"
#include "host/dwarf/executable.h"

#include <criterion/criterion.h>

#define CONTAINERS (FORBID_ARRAY | FORBID_VECTOR | FORBID_STRING)

// Writes `files` (name, text, ..., NULL) and runs `command`, which leaves a.out. Files whose name
// starts with "staff" are not part of the submission.
static GBytes *build(const char *command, const char *const *files, FileSet *submitted)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    for (; *files; files += 2) {
        g_autofree char *path = g_build_filename(folder, files[0], NULL);
        g_autoptr(GBytes) text = bytes_from_string(files[1]);
        cr_assert(disk_write(path, slice_of_bytes(text), 0644, NULL));
        if (!g_str_has_prefix(files[0], "staff"))
            fileset_put(submitted, files[0], text);
    }
    char *argv[] = {"/bin/sh", "-c", (char *)command, NULL};
    int status;
    cr_assert(g_spawn_sync(folder, argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
    cr_assert_eq(status, 0);
    g_autofree char *path = g_build_filename(folder, "a.out", NULL);
    GBytes *executable = disk_read(path, 64 << 20, NULL);
    disk_remove(AT_FDCWD, folder);
    return executable;
}

static GBytes *declare(const char *command, const char *const *files)
{
    g_autoptr(FileSet) submitted = fileset_new();
    g_autoptr(GBytes) executable = build(command, files, submitted);
    return executable_declarations(executable, submitted);
}

#define DECLARE(command, ...) declare(command, (const char *[]){__VA_ARGS__, NULL})

static GPtrArray *apply(GBytes *declarations, Forbid forbid, const char *named)
{
    g_autoptr(Pattern) pattern = named ? pattern_new(named, PATTERN_ANYWHERE, NULL) : NULL;
    Rule rule = {"rule", forbid, 15 * POINTS_ONE, pattern, .message = "Use variables."};
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    g_ptr_array_add(rules, &rule);
    g_autoptr(GPtrArray) printed = g_ptr_array_new();
    g_ptr_array_add(printed, declarations);
    return rules_apply(rules, &(RuleEvidence){.declarations = printed});
}

// `expected` has a word for each finding: the name, after "?" if it only asks for review.
static void expect(GBytes *declarations, Forbid forbid, const char *named, const char *expected)
{
    g_autoptr(GPtrArray) findings = apply(declarations, forbid, named);
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_string_append_printf(words, "%s%s%s", i ? " " : "", finding->review ? "?" : "",
                               finding->name ? finding->name : "unchecked");
    }
    cr_expect_str_eq(words->str, expected, "expected: %s\n  actual: %s", expected, words->str);
}

Test(rules, judges_cpp_declarations_by_their_types)
{
    g_autoptr(GBytes) declarations = DECLARE(
        "g++ -std=gnu++17 -g -w ./main.cpp", "main.cpp",
        "#include <array>\n#include <bitset>\n#include <string>\n#include <vector>\n"
        "using Row = char[13];\n"
        "#define MAKE(name) int name[2]\n"
        "namespace own { template <class T> struct vector { T one; }; }\n"
        "struct Derived : std::vector<char> {};\n"
        "struct Game { std::string member; static char shared[2]; Game() { char made[2]; } };\n"
        "char Game::shared[2];\n"
        "template <class T> void twice(T) { T generic[2]; }\n"
        "void take(std::string copy, std::string &alias, const std::string &view, char &one) {}\n"
        "int main() {\n"
        "  Row aliased;\n"
        "  MAKE(expanded);\n"
        "  std::array<char, 13> fixed;\n"
        "  auto deduced = std::vector<std::string>(2);\n"
        "  Derived derived;\n"
        "  std::bitset<13> bits;\n"
        "  char *heap = new char[13];\n"
        "  struct Local { void run() { char inner[2]; } } local; local.run();\n"
        "  auto lambda = [fixed] { char enclosed[2]; return fixed[0]; }; lambda();\n"
        "  // char comment[13]; string(\n"
        "  const Row constant = {}; constexpr int table[2][2] = {}; const std::string title;\n"
        "  const std::vector<int> frozen; const std::string titles[2];\n"
        "  std::array<const int, 1> elements{1}; own::vector<int> mine; Game game;\n"
        "  const char *texts[] = {\"a\"}; std::array<const char *, 1> more{\"a\"};\n"
        "  for (const auto &each : deduced) { twice(1); twice('c'); (void)__func__; }\n"
        "}\n");
    expect(declarations, CONTAINERS, ".",
           "made member shared generic ?alias copy aliased expanded fixed deduced derived ?bits "
           "?heap inner enclosed");
    expect(declarations, FORBID_STRING, NULL, "member copy deduced");
    expect(declarations, FORBID_VECTOR, "^derived$", "?deduced derived");
    expect(declarations, FORBID_GLOBAL, NULL, "");
}

Test(rules, tells_tables_of_literals_from_arrays_of_pointers)
{
    g_autoptr(GBytes) declarations = DECLARE(
        "gcc -g -w ./main.c", "main.c",
        "#include <setjmp.h>\n#include <stdarg.h>\n#define TEXTS {\"a\"}\n"
        "char *plain[] = { // messages\r\n  \"a\", \"b\"};\n"
        "const char *grid[1][2] = {{\"a\", \"b\"}}, *const fixed[] = TEXTS;\n"
        "const char *hidden[] = TEXTS;\n"
        "void show(char decayed[13], ...) { va_list rest; jmp_buf back; }\n"
        "int main(int argc, char *argv[]) { char a, *pegs[] = {&a}; int *counts[argc]; }\n");
    expect(declarations, FORBID_ARRAY, NULL, "counts ?pegs");
    expect(declarations, FORBID_ARRAY, "^(plain|grid|fixed|hidden|decayed|pegs)$",
           "?hidden ?decayed ?counts ?pegs");
}

Test(rules, only_lists_what_may_be_constant_or_a_table_of_messages)
{
    g_autoptr(GBytes) declarations =
        DECLARE("g++ -g -w ./main.cpp", "main.cpp",
                "#include <string>\n#define FIXED const\ntypedef char Row[13];\nint main() {\n"
                "  FIXED Row by_macro = {};\n"
                "  const Row first = \";\", second{};\n"
                "  std::string messages[] = {\"a \\\"b\\\"\", /* next */ \"c\"};\n"
                "  char rows[][4] = {\"a\", \"b\"};\n"
                "  Row open = {};\n"
                "  char pegs[] = {\"##.#\"}, more[] = \"#\";\n"
                "  std::string text{\"##.#\", 3};\n"
                "}\n");
    expect(declarations, CONTAINERS, NULL, "?by_macro ?messages ?rows open more pegs text");
}

Test(rules, counts_as_global_only_what_can_change_outside_functions_and_classes)
{
    g_autoptr(GBytes) declarations =
        DECLARE("g++ -g -w ./main.cpp", "main.cpp",
                "extern int announced; extern char **environ;\n"
                "int announced;\n"
                "static char unused;\n"
                "namespace game { int nested; }\n"
                "namespace { int nameless; }\n"
                "const char *title = \"a\";\n"
                "const int limit = 3; constexpr int sizes[2] = {}; const char *const word = \"\";\n"
                "struct Counter { static int count; int own; }; int Counter::count;\n"
                "int main() { static int kept; int local; return !environ; }\n");
    expect(declarations, FORBID_GLOBAL, NULL, "announced unused nested nameless ?title");
}

Test(rules, charges_once_and_only_for_submitted_files)
{
    g_autoptr(GBytes) declarations = DECLARE(
        "gcc -g ./main.c './src/a b.c'", "staff.h", "static char board[1]; typedef char Row[13];\n",
        "game.h", "\nstatic char cells[13];\nstatic Row board;\n", "main.c",
        "#include \"staff.h\"\nint main(void) { Row board; }\n", "src/a b.c",
        "typedef char Row[13];\n#include \"../game.h\"\nvoid f(void) { char board[2]; }\n");
    g_autoptr(GPtrArray) findings = apply(declarations, CONTAINERS, "^board$");
    g_autoptr(GString) listed = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_string_append_printf(listed, "%s:%zu %s %s\n", finding->file, finding->line,
                               points_format(finding->penalty).text, finding->message);
    }
    cr_assert_str_eq(listed->str, "game.h:2 0 'cells' is an array. Use variables.\n"
                                  "game.h:3 15 'board' is an array. Use variables.\n"
                                  "main.c:2 0 'board' is an array. Use variables.\n"
                                  "src/a b.c:3 0 'board' is an array. Use variables.\n");
}

Test(rules, charges_even_after_more_findings_than_are_listed)
{
    g_autoptr(GString) source = g_string_new("int main(void) {}\n");
    for (int i = 0; i < 300; i++)
        g_string_append_printf(source, "char filler%d[1];\n", i);
    g_string_append(source, "char board[13];\n");
    g_autoptr(GBytes) declarations = DECLARE("gcc -g ./main.c", "main.c", source->str);
    g_autoptr(GPtrArray) findings = apply(declarations, CONTAINERS, "^board$");
    cr_assert_eq(findings->len, 101);
    cr_assert_eq(((Finding *)findings->pdata[100])->penalty, 15 * POINTS_ONE);
}

Test(rules, asks_for_review_where_it_cannot_see)
{
    const char *source = "int main(void) { char board[13]; }\n";
    const char *commands[] = {
        "gcc ./main.c",
        "gcc -g -gz ./main.c",
        "gcc -g -gsplit-dwarf ./main.c",
        "gcc -g ./main.c && objcopy --add-section .gnu_debugaltlink=main.c a.out",
        "echo '#!/bin/sh' >a.out",
        ": >a.out",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GBytes) declarations = DECLARE(commands[i], "main.c", source);
        expect(declarations, CONTAINERS, NULL, "?unchecked");
    }
    expect(NULL, CONTAINERS, NULL, "?unchecked");

    g_autoptr(GBytes) disguised =
        DECLARE("gcc -g ./main.c", "main.c",
                "int main(void) {}\n#line 1 \"/usr/include/stdio.h\"\nchar board[13];\n");
    expect(disguised, CONTAINERS, NULL, "?unchecked");
}

Test(rules, never_invents_a_penalty_from_a_damaged_executable)
{
    g_autoptr(FileSet) submitted = fileset_new();
    const char *files[] = {"main.c", "int main(void) { char cells[13]; }\n", NULL};
    g_autoptr(GBytes) executable = build("gcc -g ./main.c", files, submitted);
    Slice image = slice_of_bytes(executable);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 40; round++) {
        // Debugging sections and section headers are at the end.
        char *damaged = g_memdup2(image.data, image.length);
        for (int i = 0; i < 30; i++)
            damaged[image.length - g_rand_int_range(random, 1, 5000)] = (char)g_rand_int(random);
        g_autoptr(GBytes) bytes = g_bytes_new_take(damaged, image.length);
        g_autoptr(GBytes) declarations = executable_declarations(bytes, submitted);
        g_autoptr(GPtrArray) findings = apply(declarations, CONTAINERS, "^board$");
        for (guint i = 0; i < findings->len; i++)
            cr_assert(((Finding *)findings->pdata[i])->review);
    }
}
