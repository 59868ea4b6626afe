# The assignment is in docs/examples.md. The expected files are the reference's answers, from which the
# checker takes only the best numbers: any valid answer that is as good passes.
format: 1
name: Mathematical chess problems
reference: ../../reference/chess
hidden_file: hidden.yaml
checker: checker
limits: {time: 5s}

cases:
  - name: eight-queens
    description: Eight queens on a chessboard, none attacking another
    points: 4
    input: independence queen 8 8
    expect_file: public/eight-queens.txt
    hint: Place one queen in each row, and take the last one back when a row has no safe square.

  - name: independence
    description: The most kings, rooks, bishops and knights on a small board
    points: 6
    input: |
      independence king 5 5
      independence rook 3 5
      independence bishop 4 4
      independence knight 4 5
    expect_file: public/independence.txt
    hint: The rows come first. A board of 3 rows and 5 columns runs from a1 to e3.

  - name: count
    description: How many largest arrangements there are
    points: 8
    input: |
      count queen 6 6
      count rook 4 4
      count king 4 4
      count bishop 4 4
      count knight 4 4
    expect_file: public/count.txt
    hint: Mirror images and rotations count separately, but the order of placing does not.

  - name: domination
    description: The fewest pieces that attack every free square
    points: 8
    input: |
      domination queen 5 5
      domination king 4 6
      domination rook 4 4
      domination bishop 4 4
      domination knight 3 7
    expect_file: public/domination.txt
    hint: The best-looking square is not always right. Try one piece, then two, and so on.

  - name: total-domination
    description: The fewest pieces that attack every square, occupied or not
    points: 6
    input: |
      total-domination queen 4 4
      total-domination king 4 5
      total-domination bishop 4 4
      total-domination knight 4 4
      total-domination knight 3 3
    expect_file: public/total-domination.txt
    hint: A piece does not attack its own square. Can any knight attack the centre of a 3x3 board?

  - name: tour
    description: A path that stops once on every square
    points: 4
    input: |
      tour king 3 4
      tour rook 4 4
      tour queen 3 3
      tour bishop 4 4
    expect_file: public/tour.txt
    hint: A bishop tours only the squares of a1's colour, and may slide over those it has visited.

  - name: knights-tour
    description: A knight's tour, and a board that has none
    points: 6
    input: |
      tour knight 5 5
      tour knight 4 4
    expect_file: public/knights-tour.txt
    hint: Try first the square with the fewest ways on. A tour may have to start away from a1.

  - name: swap-knights
    description: Guarini's puzzle, in which two white and two black knights change places
    points: 5
    input: swap knight 3 3 a1,c1 a3,c3
    expect_file: public/swap-knights.txt
    hint: Search whole positions breadth first. The colours need not take turns.

  - name: swap-bishops
    description: Four white and four black bishops change places without ever attacking each other
    points: 5
    input: swap bishop 5 4 a1,b1,c1,d1 a5,b5,c5,d5 peaceful
    expect_file: public/swap-bishops.txt
    hint: A bishop cannot jump, and may not stop on a diagonal that it shares with an enemy.

# What `pegmark hunt` builds its inputs from: requests that any solver finishes at once.
explore:
  steps:
    - "{independence,count,domination,total-domination,tour} {king,queen,rook,bishop,knight} {1..4} {1..4}"
    - "swap {king,queen,rook,bishop,knight} {3,4} {3,4} a1 {a3,b3,c3}{, peaceful}"
