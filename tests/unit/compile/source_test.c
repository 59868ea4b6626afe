#include "compile/source.h"

#include <criterion/criterion.h>

static bool has_main(const char *language, const char *text)
{
    g_autoptr(GBytes) content = bytes_from_string(text);
    return source_has_main(language_named(language), &(File){NULL, content});
}

Test(source, has_a_main_only_where_one_is_defined)
{
    cr_assert(has_main("c", "int\nmain (int argc, char *argv[]) /* start */\n{}"));
    cr_assert(has_main("c++", "char quote = '\"'; auto main() -> int {} // \""));
    cr_assert_not(has_main("c", "// int main() {}\n/* int main() {} */"));
    cr_assert_not(has_main("c", "char *text = \"int main() {}\"; int main(void);"));
    cr_assert_not(has_main("c++", "void domain() {} void Game::main() {}"));
}

Test(source, names_the_top_level_class_around_a_java_main)
{
    g_autoptr(GBytes) content = bytes_from_string(
        "package a.b; public class Board { class Peg {} }\n"
        "class Game { enum Move { X } public static void main(String[] args) {} } class Last {}");
    g_autofree char *class = source_main_class(language_named("java"), &(File){NULL, content});
    cr_assert_str_eq(class, "a.b.Game");
    g_autofree char *name = source_java_file_name(&(File){NULL, content});
    cr_assert_str_eq(name, "Board.java");
}

static bool pulls_in(const char *language, const char *text, const char *name)
{
    g_autoptr(GBytes) content = bytes_from_string(text);
    return source_pulls_in(language_named(language), &(File){NULL, content}, name);
}

Test(source, pulls_in_only_the_file_that_it_names)
{
    cr_assert(pulls_in("c++", "# include \"../src/board (1).cpp\"", "src/board (1).cpp"));
    cr_assert_not(pulls_in("c++", "// #include \"board.cpp\"", "board.cpp"));
    cr_assert_not(pulls_in("c++", "#include \"keyboard.cpp\"", "board.cpp"));
    cr_assert(pulls_in("python", "import os, board\n", "board.py"));
    cr_assert(pulls_in("python", "from board import Peg\n", "board.py"));
    cr_assert_not(pulls_in("python", "import boards # board\n", "board.py"));
}
