# shellcheck shell=bash
# Shared by the tests of the authoring commands.

# script FILE BODY
script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# suite BODY [YAML]: a cases.yaml whose reference is that script.
suite() {
    script reference "$1"
    printf 'reference: reference\nlimits: {processes: 8}\n%s\n' "${2-}" >cases.yaml
}

# Every name beneath this folder, and every file's content.
snapshot() {
    find . | sort
    find . -type f -exec sha256sum {} + | sort
}
