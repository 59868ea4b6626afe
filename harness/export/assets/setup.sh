#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. Written by `pegmark export`.
set -euo pipefail
cd "$(dirname "$0")"
chmod u+x pegmark run_autograder

missing=()

# need PACKAGE [COMMAND]: installs the package, unless the sandbox would find the command.
need() {
    PATH=/usr/local/bin:/usr/bin:/bin command -v "${2:-}" >/dev/null || missing+=("$1")
}

# @NEEDS@

if ((${#missing[@]})); then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libc6-dev "${missing[@]}"
fi
./pegmark --version
