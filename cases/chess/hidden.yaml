cases:
  - name: independence-large
    description: Boards that are too large for trying every arrangement
    points: 6
    input: |
      independence queen 10 10
      independence king 11 12
      independence rook 12 9
      independence bishop 8 8
      independence knight 9 9
    expect_file: hidden/independence-large.txt

  - name: independence-narrow
    description: Boards on which the usual formulas fail
    points: 5
    input: |
      independence queen 3 3
      independence queen 2 2
      independence knight 2 6
      independence knight 1 5
      independence bishop 1 1
      independence bishop 3 6
    expect_file: hidden/independence-narrow.txt

  - name: count-chessboard
    points: 4
    input: |
      count queen 8 8
      count rook 7 7
      count king 6 6
    expect_file: hidden/count-chessboard.txt

  - name: count-rectangles
    points: 4
    input: |
      count queen 4 6
      count rook 5 3
      count king 3 6
      count bishop 4 5
      count knight 2 6
      count king 1 1
    expect_file: hidden/count-rectangles.txt

  - name: domination-larger
    points: 5
    input: |
      domination queen 6 6
      domination king 7 5
      domination bishop 5 5
      domination knight 5 5
      domination rook 5 3
    expect_file: hidden/domination-larger.txt

  - name: total-domination-larger
    points: 5
    input: |
      total-domination queen 5 6
      total-domination king 5 5
      total-domination rook 3 5
      total-domination bishop 3 7
      total-domination knight 5 5
    expect_file: hidden/total-domination-larger.txt

  - name: domination-narrow
    description: Squares that no other square attacks
    points: 4
    input: |
      domination bishop 1 4
      domination knight 3 3
      domination queen 1 1
      total-domination rook 1 5
      total-domination bishop 1 4
      total-domination king 1 1
    expect_file: hidden/domination-narrow.txt

  - name: tour-larger
    points: 5
    input: |
      tour knight 8 8
      tour knight 3 4
      tour bishop 5 6
      tour king 7 9
      tour rook 10 10
    expect_file: hidden/tour-larger.txt

  - name: tour-narrow
    points: 4
    input: |
      tour knight 3 5
      tour knight 2 4
      tour bishop 1 3
      tour bishop 2 5
      tour knight 1 1
    expect_file: hidden/tour-narrow.txt

  - name: swap-more
    description: Six knights, and sliding pieces that stand in each other's way
    points: 3
    input: |
      swap knight 4 3 a1,b1,c1 a4,b4,c4
      swap rook 3 3 a1,b1 a3,b3
      swap rook 1 4 a1 d1
    expect_file: hidden/swap-more.txt

  - name: swap-peaceful
    points: 3
    input: |
      swap bishop 5 4 a1,c1 a5,c5 peaceful
      swap rook 3 3 a1 c3 peaceful
      swap king 3 3 a1 c3 peaceful
      swap queen 4 4 a1 d4 peaceful
    expect_file: hidden/swap-peaceful.txt
