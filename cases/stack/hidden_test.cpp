#include "stack.h"

#include <gtest/gtest.h>

TEST(Stack, PopsInReverse)
{
    Node *stack = nullptr;
    for (int value = 1; value <= 100; value++)
        push(&stack, value);
    for (int value = 100; value >= 1; value--)
        ASSERT_EQ(pop(&stack), value);
}
