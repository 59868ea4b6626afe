name: Stack
reference: reference.c
build: {files: [stack.h]}
memory_check: true
hidden_file: hidden.yaml
cases:
  - name: Stack.StartsEmpty
    points: 2
    build: {files: {stack.h: stack.h, stack_test.cpp: stack_test.cpp}}
    test: Stack.StartsEmpty
  - name: Stack.PopsWhatWasPushed
    points: 2
    build: {files: {stack.h: stack.h, stack_test.cpp: stack_test.cpp}}
    test: Stack.PopsWhatWasPushed
