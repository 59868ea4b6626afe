name: Dice
reference: reference.c
build: {files: [fixed_rand.c]}
cases:
  - {name: two dice, input: "2", expect_contains: [4, 1, 5], points: 0}
  - {name: three dice, input: "3", expect_contains: [4, 1, 6, 11], points: 0}
  - {name: totals, needs: [two dice, three dice], points: 5}
  - {name: no dice, input: "0", expect_contains: none, points: 1, extra_credit: true}
