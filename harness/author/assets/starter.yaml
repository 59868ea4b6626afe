# Add a case, with what the reference prints as its expected output:
#   pegmark add NAME --input TEXT [--points N] [--hidden]
# Then check the suite with `pegmark verify`, and grade a class with `pegmark grade FOLDER`.
format: 1
@SETTINGS@

# These are the defaults. A case can have `limits` and `compare` of its own.
limits: {time: 2s, memory: 256MB}
compare:
  whitespace: trailing   # or exact, collapse, ignore
  letter_case: keep      # or ignore
  # tolerance: 0.01      # how far numbers may differ
  # prompts: ignore      # lets students word their prompts; set it before you add cases

cases:
