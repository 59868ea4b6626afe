# shellcheck shell=bash disable=SC2034 # The tests use these variables.
# The chess solver and checker, built like the pegmark under test. Load it after `helpers`.

CHESS=$(dirname "$PEGMARK")/chess
CHECKER=$(dirname "$PEGMARK")/chess-checker
BRUTE_FORCE=$ROOT/tests/chess/brute_force.py
