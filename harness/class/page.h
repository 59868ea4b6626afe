// Puts report.html, and the files that it loads, into a results folder.
#pragma once

#include "class/publish.h"
#include "system/transaction.h"

bool page_put(Transaction *transaction, const Publication *publication, GError **error);
