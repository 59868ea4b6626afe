#pragma once

// Part of every store key: raise it with any change to what the sandbox lets a program do.
#define PEGMARK_VERSION "1.2.0"

// The `format` of suites, results and results folders.
#define PEGMARK_FORMAT 1
