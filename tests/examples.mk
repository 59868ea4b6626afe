# The samples of an example find its header as pegmark lets them.
build/lint/cases/stack/%: DIALECT += -Icases/stack
