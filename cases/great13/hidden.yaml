# Hidden cases of ../../cases.yaml. Students see only their names and points.
# Neither reaches a board with no move left, which the assignment leaves open.
cases:
  - name: hidden-moves
    description: Plays each of the 32 moves legally, with resets between games
    points: 10
    input: |
      efg mje gkm acg ida hgf mli bfj r
      ihg fgh adi bcd mkg lgb dhl eba ilm r
      efg abe dcb lhd jkl dgj r
      mkg cgk ejm lkj ihg gfe r
      mkg ilm ghi acg bgl jfb r
      acg kgc ihg gca adi efg jgd x
    expect_file: hidden-moves.txt
    hint: Every line can be played in both directions, which makes 32 moves.

  - name: hidden-game
    description: Breaks each rule alone, resets, errs again, and wins on M
    points: 15
    input: |
      cfg abe efg ige hgf gfe fgh r
      jkl ihg mli ejm fgh acg dgj ihg bgl mli jkl ilm
    expect_file: hidden-game.txt
    hint: Play a whole game of your own, with mistakes and a reset on the way.
