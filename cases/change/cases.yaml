name: Making change
reference: reference.py
checker: checker.py
cases:
  - {name: seven, input: "7", points: 2}
  - {name: six, input: "6", points: 2}
