// Reads the `compare` keys. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

// The keys of `section`, laid over `inherited`.
const CompareRules *read_comparison(Reader *reader, Field section, const CompareRules *inherited);
