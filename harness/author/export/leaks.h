// Searches a student kit for what students must not have. Secrets are known by their bytes, so it
// does not matter under which name or key the author let one in.
#pragma once

#include "author/export/bundle.h"

// One message (a string) for each secret that the kit gives away. None quotes the secret.
GPtrArray *bundle_find_leaks(const Bundle *kit, GError **error);
