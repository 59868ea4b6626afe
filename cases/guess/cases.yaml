name: Guess the number
reference: reference.c
interactor: host.c
cases:
  - {name: middle, input: "50"}
  - {name: near the top, input: "99"}
