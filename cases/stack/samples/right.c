// Counts by recursion.
#include "stack.h"

#include <stdlib.h>

void push(struct Node **stack, int value)
{
    struct Node *top = malloc(sizeof *top);
    if (!top)
        abort();
    *top = (struct Node){value, *stack};
    *stack = top;
}

int pop(struct Node **stack)
{
    struct Node top = **stack;
    free(*stack);
    *stack = top.below;
    return top.value;
}

int depth(const struct Node *stack)
{
    return stack ? 1 + depth(stack->below) : 0;
}
