# Hidden cases of ../../cases.yaml. Students see only their names and points.
# Neither reaches a board with no move left, which the assignment leaves open.
cases:
  - name: hidden-moves
    description: Plays each of the 32 moves, and tries every bent line
    points: 10
    # The first six games play the 32 moves, and type two of them with blanks. The others type each
    # bent line on a board whose pegs would allow the jump.
    input: |
      efg mje gkm acg ida hgf mli bfj r
      ihg fgh adi bcd mkg lgb dhl eba ilm r
      e f g abe dcb lhd j k l dgj r
      mkg cgk ejm lkj ihg gfe r
      mkg ilm ghi acg bgl jfb r
      acg kgc ihg gca adi efg jgd r
      abg adg bcg bfg cbg cdg cfg chg dcg dhg ebg ejg fbg fcg fjg fkg hcg hdg hkg hlg idg
      ilg jfg jkg kfg khg kjg klg lhg lkg mjg mlg ihg ach adh bch bgh cdh cdi cgh dch dgh
      egi fch fkh gch gdh gdi gkh glh gli jgh jkh kgh klh kli lgh lkh mkh mlh mli agm cgl
      dgl dih dil fgl fjm fkl fkm gjm gkl idh jgl jkm kgl kjm ejm bfe bgj cbe cfe cfj cgj
      fbe fgj fkj gbe gfj gkj ige kfe kfj kgj kmj kml mkj mkl abe cda cfb cgb dca dgb efb
      efj fca fcb feb fej fgb gcb gda gfb kfb kgb mga fgh chl dcf hca hcb hcf hda hil hkf
      hkj hkl ihl khl mkf dcb bef bej ebc ebf hid ihc ihd khc khd mkg bgc bgd bgf bgk gba
      gbc gbf ghc ghd ghk ghl hgc hgd hgj hgk hgl ihk bgl hlk hlm ilk lhc lhk lid ihg glk
      glm lgc lgd lgf lgj lgk r
      acg bfc dgc dhc efc fba fbc fgc gdc gfc hdc idc jfc jgc kfc kgc bca bfk cba cfk chk
      dhk efk ejk fjk jfk jmk lmk mjk mlk ida acd bad cad chd chi fcd hcd hli lhi efg abf
      acf bcf cbf cgd cgf gcd gcf gje gjf gjk jgf jgk mjf bcd adc dab dac dgf dgk dhi hdi
      hgb jgb hgf fje jfe jfb abc bac lmj r
      mkg fgk gfk cgk hkm klm lkm efg gkf jkf kgf kje kjf lkf abe ejf jeb jef ida kgd khi
      ghi ilh lih ejm lkj jml r
      ihg adi fgd eba acb cab x
    expect_file: hidden-moves.txt
    hint: Only the 16 straight lines are moves, each both ways. Letters may be typed apart.

  - name: hidden-game
    description: Breaks the rules in every combination, resets, errs again, and wins on M
    points: 15
    input: |
      cfg abe efg ige hgf gfe fgh r
      efg hgf acg abe acg adi bcd bfj gca abc abf acb ach bac bad bfc bfg fgh efg r
      jkl ihg mli ejm fgh acg dgj ihg bgl mli jkl ilm
    expect_file: hidden-game.txt
    hint: Play a whole game with mistakes and a reset. Of several broken rules, report the first.
