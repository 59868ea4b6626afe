// Puts report.html, and the files that it loads, into a results folder.
#pragma once

#include "base/system/transaction.h"
#include "course/publish.h"

bool page_put(Transaction *transaction, const Publication *publication, GError **error);
