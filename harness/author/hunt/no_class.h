// The hunt before there is a class: it covers the reference, and searches mutants of it.
#pragma once

#include "author/hunt/hunt.h"

void hunt_without_class(Hunt *hunt, Search *search);
