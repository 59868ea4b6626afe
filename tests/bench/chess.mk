# `make bench-chess`: the chess solver's time on every board, with every answer checked.

.PHONY: bench-chess
bench-chess: build/chess build/chess-checker
	@python3 -u tests/bench/chess.py $^
