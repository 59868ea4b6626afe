#include "author/hunt/shape.h"

#include <criterion/criterion.h>

static uint64_t difference(const char *expected, const char *actual)
{
    return shape_of_difference(slice_of_string(expected), slice_of_string(actual));
}

Test(shape, takes_differences_for_one_whatever_their_numbers_and_shared_last_words)
{
    cr_assert_eq(difference("sum 3", "sum 4"), difference("sum -1.5", "sum 100"));
    cr_assert_eq(difference("1. Move: ", "2. Move: "), difference("7. Move: Bye", "9. Move: Bye"));
    cr_assert_eq(difference("", "Type your next move here: "),
                 difference("", "Type your next move here: Bye"));
    cr_assert_neq(difference("sum 3", "sum 4"), difference("mean 3", "mean 4"));
    cr_assert_neq(difference("Bye", "Bye."), difference("Bye.", "Bye"));
}

Test(shape, finds_the_reply_to_a_further_step)
{
    Slice reply =
        reply_between(slice_of_string("hello\nbye\n"), slice_of_string("hello\n42\nbye\n"));
    cr_assert(slice_equal(reply, slice_of_string("42\n")));
    cr_assert_eq(reply_between(slice_of_string("aaa"), slice_of_string("aa")).length, 0);
    cr_assert_eq(reply_between(slice_of_string("aa"), slice_of_string("aaa")).length, 1);
}
