#include "host/python_site.h"

#include <criterion/criterion.h>

static bool can_skip_with(const char *source, const char *other_file, const char *variable)
{
    g_autoptr(FileSet) program = fileset_new();
    g_autoptr(GBytes) content = bytes_from_string(source);
    fileset_put(program, "main.py", content);
    fileset_put(program, ".pegmark/sitecustomize.py", content);
    fileset_put(program, other_file, content);
    return python_can_skip_site(&(Command){
        .argv = (const char *[]){"python3", "-B", "../program/main.py", NULL},
        .environment = (const char *[]){"PYTHONPATH=../program/.pegmark", variable, NULL},
        .program = program,
    });
}

static bool can_skip(const char *source)
{
    return can_skip_with(source, "data.txt", "LEVEL=2");
}

Test(python_site, is_skipped_for_simple_scripts)
{
    const char *sources[] = {
        "print(int(input()) * 2)\n",
        "import math\r\nfrom string import digits\r\nprint(math.pi)\r\n",
        "import sys\nif __name__ == '__main__':\n    sys.exit(sys.stdin.read())\n",
        "id = 3\nhelper = classes = 4\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        cr_expect(can_skip(sources[i]), "%s", sources[i]);
}

Test(python_site, is_kept_for_a_script_that_could_tell)
{
    const char *sources[] = {
        "exit()\n",
        "quit\n",
        "import numpy\n",
        "import random\n",
        "import math, numpy\n",
        "import math; import numpy\n",
        "from math import pi; import numpy\n",
        "import sys as s\n",
        "from sys import argv\n",
        "import sys\nprint(sys.argv[0])\n",
        "eval(input())\n",
        "__import__('numpy')\n",
        "class Peg: pass\nprint({Peg(), Peg()})\n",
        "print(id (3))\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        cr_expect_not(can_skip(sources[i]), "%s", sources[i]);
}

Test(python_site, is_kept_beside_other_modules_and_settings)
{
    cr_expect_not(can_skip_with("import string\n", "string.py", "LEVEL=2"));
    cr_expect_not(can_skip_with("print(1)\n", "data.txt", "PYTHONPATH=lib"));
}
