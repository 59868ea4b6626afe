// Puts a file from an assets/ folder into the program, so that the one binary is all there is.
#pragma once

// Defines `name` as a string that holds the file at `path`, given from the repository's root.
#ifdef __wasm__
#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".section .rodata." #name ",\"\",@\n" #name ": .incbin \"" path "\"\n.int8 0\n"        \
            ".size " #name ", . - " #name);                                                        \
    extern const char name[]
#else
#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses): a declarator */

// The same for several files, each followed by a newline. `stems` lists them, parted by commas.
#define EMBED_TEXTS(name, before, stems, after)                                                    \
    __asm__(".pushsection .rodata\n" #name ":\n.irp stem, " stems "\n.incbin \"" before            \
            "\\stem\\()" after "\"\n.byte 10\n.endr\n.byte 0\n.popsection");                       \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses): a declarator */
#endif
