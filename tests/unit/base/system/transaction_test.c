#include "base/system/transaction.h"
#include "handing_in.h"

SCRATCH_SUITE(transaction);

static void prepare(Transaction *transaction, const char *path, const char *text)
{
    cr_assert(
        transaction_write(transaction, path, slice_of_string(text), 0666, FILE_PRECIOUS, NULL));
}

Test(transaction, changes_nothing_before_a_commit)
{
    put("out/kept", "old");
    put("out/doomed", "old");
    Transaction *transaction = transaction_new(NULL);
    prepare(transaction, "out/kept", "new");
    prepare(transaction, "out/deep/er", "new");
    transaction_remove(transaction, "out/doomed");
    transaction_free(transaction);
    shell("test \"$(cat out/*)\" = oldold; test $(ls -A out | wc -l) = 2");
}

Test(transaction, that_fails_late_puts_back_what_it_replaced_and_removed)
{
    put("out/kept", "old");
    put("out/doomed", "old");
    g_autoptr(Transaction) transaction = transaction_new(NULL);
    prepare(transaction, "out/kept", "new");
    prepare(transaction, "out/added", "new");
    transaction_remove(transaction, "out/doomed");
    transaction_remove(transaction, "out");
    cr_assert_not(transaction_commit(transaction, NULL));
    shell("test \"$(cat out/*)\" = oldold; test $(ls -A out | wc -l) = 2");
}

Test(transaction, removes_what_a_killed_one_left_even_if_it_changes_nothing)
{
    put("out/kept", "old");
    g_autoptr(Transaction) killed = transaction_new(NULL);
    prepare(killed, "out/other", "new");
    shell("test $(ls -A out | wc -l) = 2");
    g_autoptr(Transaction) next = transaction_new(NULL);
    prepare(next, "out/kept", "old");
    cr_assert(transaction_commit(next, NULL));
    shell("test $(ls -A out) = kept");
}
