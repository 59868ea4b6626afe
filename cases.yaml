# The Great 13 assignment (docs/examples.md), out of 55 points. docs/suite.md explains every key.
format: 1
name: "Prog 2: Great 13"
reference: reference/great13
hidden_file: cases/great13/hidden.yaml

compare:
  whitespace: trailing
  skip_until: '^\s*Board\s+Position\s*$' # the greeting is each student's own

cases:
  - name: exit
    description: X ends the program
    points: 2
    input: x
    expect_file: cases/great13/exit.txt
    hint: Compare your board, prompt and last lines with the assignment, blank lines included.

  - name: reset
    description: R resets the board
    points: 3
    input: acg ida r acg x
    expect_file: cases/great13/reset.txt
    hint: R puts every peg back. Does the move number go back to 1 as well?

  - name: adjacency
    description: The three positions must be neighbours along one line
    points: 5
    input: feg ejg efg GAE HGF X
    expect_file: cases/great13/adjacency.txt
    hint: Check for a straight line before you look at any peg. Letters come in either case.

  - name: source
    description: The first position must hold a peg
    points: 5
    input: efg MJE hgf gkm lkj x
    expect_file: cases/great13/source.txt
    hint: A refused move prints no board and keeps its number.

  - name: jump
    description: The jumped position must hold a peg
    points: 5
    input: FGH efg hgf hgf ihg mkg x
    expect_file: cases/great13/jump.txt
    hint: Report only the first broken rule. The order is line, source, jumped peg, destination.

  - name: destination
    description: The last position must be blank
    points: 5
    input: efg hgf ACG gfe fgh kgc mli mkg x
    expect_file: cases/great13/destination.txt
    hint: This message ends in "Retry", not in "Please retry".

  - name: win
    description: One peg left wins
    points: 5
    input: mkg ejm dgj mje lhd acg ida bgl efg lgb abe
    expect_file: cases/great13/win.txt
    hint: The last peg may stand anywhere. After the last board, stop without asking again.

rules:
  - name: thirteen-variables
    forbid: [array, vector, string]
    penalty: 15
    penalize_if_named: '(?i)^(the|my|game|peg)?_?board$'
    message: Keep the board in 13 separate variables.

# What `pegmark hunt` types. Letters off the board are missing: the assignment leaves them open.
explore:
  steps:
    - "{A..M}{A..M}{A..M}"
    - "{R,r}"
    - "{abe,bcd,cgk,dhl,efg,fgh,gfe,hgf,ida,jkl,kgc,lgb,mje}"
    - e f g
  end: X
