#include "stack.h"

#include <gtest/gtest.h>

TEST(Stack, StartsEmpty)
{
    EXPECT_EQ(depth(nullptr), 0);
}

TEST(Stack, PopsWhatWasPushed)
{
    Node *stack = nullptr;
    push(&stack, 7);
    EXPECT_EQ(pop(&stack), 7);
}
