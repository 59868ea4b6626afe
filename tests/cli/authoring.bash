# shellcheck shell=bash
# Shared by the tests of the authoring commands.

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
