# The chess solver and checker as tests/cli/chess*.bats runs them: plain, and under the sanitizers.

CHESS_CHECKER := $(wildcard cases/chess/checker/*.[ch])

test-programs: build/chess build/chess-checker build/sanitized/chess build/sanitized/chess-checker

build/chess-checker build/sanitized/chess-checker: $(CHESS_CHECKER)
build/sanitized/chess: $(wildcard reference/chess/*.[ch])

build/chess-checker: CHESS_FLAGS = $(CFLAGS)
build/sanitized/chess build/sanitized/chess-checker: CHESS_FLAGS = $(SANITIZE)
build/chess-checker build/sanitized/chess build/sanitized/chess-checker:
	@echo "compile $@"
	@mkdir -p $(@D)
	@$(CC) -std=gnu17 $(WARNINGS) $(CHESS_FLAGS) -o $@ $(filter %.c,$^)
