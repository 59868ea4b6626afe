name: Pyramid
reference: reference.c
compare: {prompts: ignore}
cases:
  - name: three rows
    input: "3"
    expect_file: expected/three-rows.txt
  - name: asks again
    input: "-1\n9\n2"
    expect_file: expected/asks-again.txt
