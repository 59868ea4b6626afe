// A stack of numbers. An empty one is NULL.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

struct Node {
    int value;
    struct Node *below;
};

void push(struct Node **stack, int value);
int pop(struct Node **stack);
int depth(const struct Node *stack);

#ifdef __cplusplus
}
#endif
