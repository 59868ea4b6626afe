name: Runs
reference: runs.py
languages: [python]
cases:
  - {name: three runs, call: runs("aabccc"), returns: "[('a', 2), ('b', 1), ('c', 3)]"}
  - {name: longest, call: longest("aabccc"), returns: "3"}
  - {name: nothing is longest, call: longest(""), raises: ValueError}
  - {name: a letter comes back, call: runs("abba"), returns: "[('a', 1), ('b', 2), ('a', 1)]", hidden: true}
