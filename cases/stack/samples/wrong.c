// Never frees a node, and has no depth().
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
    *stack = top.below;
    return top.value;
}
