#include "grade/build/plan.h"

#include <criterion/criterion.h>

static bool has_main(const char *language, const char *text)
{
    g_autoptr(GBytes) content = bytes_from_string(text);
    g_autoptr(Source) read =
        source_read(&(File){(char *)"game", content}, language_named(language));
    return read->entries->len > 0;
}

Test(plan, has_a_main_only_where_one_is_defined)
{
    cr_assert(has_main("c", "int\nmain (int argc, char *argv[]) /* start */\n{}"));
    cr_assert(has_main("c++", "char quote = '\"'; auto main() -> int {} // \""));
    cr_assert_not(has_main("c", "// int main() {}\n/* int main() {} */"));
    cr_assert_not(has_main("c", "char *text = \"int main() {}\"; int main(void);"));
    cr_assert_not(has_main("c++", "void domain() {} void Game::main() {}"));
}

// Of files given as name, text, ..., NULL.
static Recipe *plan(const char *const *words)
{
    static const BuildSettings settings;
    g_autoptr(FileSet) files = fileset_new();
    for (; *words; words += 2) {
        g_autoptr(GBytes) content = bytes_from_string(words[1]);
        fileset_put(files, words[0], content);
    }
    g_autoptr(GPtrArray) recipes = plan_recipes(files, &settings, NULL);
    return g_rc_box_acquire(recipes->pdata[0]);
}

Test(plan, names_the_top_level_class_around_a_java_main)
{
    g_autoptr(Recipe) recipe = plan((const char *[]){
        "x.java",
        "package a.b; public class Board { class Peg {} }\n"
        "class Game { enum Move { X } public static void main(String[] args) {} } class Last {}",
        NULL});
    cr_assert_str_eq(recipe->main, "a.b.Game");
    cr_assert_str_eq(recipe->sources->pdata[0], "Board.java");
}

// Whether a file with `text` includes or imports `name`.
static bool pulls_in(const char *language, const char *text, const char *name)
{
    g_autoptr(GBytes) content = bytes_from_string(text);
    g_autoptr(Source) read =
        source_read(&(File){(char *)"game", content}, language_named(language));
    return read->language->uses(read, name);
}

Test(plan, pulls_in_only_the_file_that_it_names)
{
    cr_assert(pulls_in("c++", "# include \"../src/board (1).cpp\"", "src/board (1).cpp"));
    cr_assert_not(pulls_in("c++", "// #include \"board.cpp\"", "board.cpp"));
    cr_assert_not(pulls_in("c++", "#include \"keyboard.cpp\"", "board.cpp"));
    cr_assert(pulls_in("python", "import os, board\n", "board.py"));
    cr_assert(pulls_in("python", "from board import Peg\n", "board.py"));
    cr_assert_not(pulls_in("python", "import boards # board\n", "board.py"));
}
