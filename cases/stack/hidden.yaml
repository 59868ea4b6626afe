cases:
  - name: Stack.PopsInReverse
    points: 2
    build: {files: {stack.h: stack.h, hidden_test.cpp: hidden_test.cpp}}
    test: Stack.PopsInReverse
