// Puts report.html, and the files that it loads, into a results folder.
#pragma once

#include "course/publish.h"
#include "base/system/transaction.h"

bool page_put(Transaction *transaction, const Publication *publication, GError **error);
