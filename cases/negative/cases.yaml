name: Negative
reference: reference.c
required_files: [negative.c]
files: [pictures]
cases:
  - name: ramp
    points: 3
    args: [pictures/ramp.pgm, out.pgm]
    expect_file: expected/ramp.txt
    output_files: {out.pgm: expected/ramp-out-pgm.txt}
  - name: usage
    points: 1
    expect_file: expected/usage.txt
    exit_code: 1
