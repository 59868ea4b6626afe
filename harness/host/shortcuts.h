// Quicker ways to build: precompiled standard headers, the gold linker, warnings from the build
// itself, a test framework's main that is compiled once, a resident javac, and a language's
// `quick_compile`.
#pragma once

#include "host/resident_javac.h"

// What lasts from one command to the next.
typedef struct {
    Runner *sandbox;
    ResidentJavac *javac;
    GHashTable *announced; // see precompiled.h
} Shortcuts;

// Runs a command with those that suit it. They change the wording of errors, and must never be the
// cause of one, so what fails is run again without.
Outcome *shortcuts_run(const Shortcuts *shortcuts, const Command *command);
