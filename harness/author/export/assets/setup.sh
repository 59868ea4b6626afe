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

# need_java VERSION PACKAGE: installs the package, unless javac is at least that new.
need_java() {
    local found
    found=$(PATH=/usr/local/bin:/usr/bin:/bin javac -version 2>&1) || true
    [[ $found =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= $1)) || missing+=("$2")
}

# @NEEDS@

# What Fedora and Rocky call one of Ubuntu's packages.
rpm_name() {
    case $1 in
    g++) echo gcc-c++ ;;
    libgtest-dev | libgmock-dev) echo "${1#lib}el" ;;
    doctest-dev) echo doctest-devel ;;
    catch2) echo catch2-devel ;;
    openjdk-*-jdk-headless) echo "java-${1//[^0-9]/}-openjdk-devel" ;;
    *) echo "$1" ;;
    esac
}

if ((${#missing[@]} == 0)); then
    echo "The image has all that the suite needs."
elif command -v apt-get >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libc6-dev "${missing[@]}"
elif command -v dnf >/dev/null; then
    packages=(glibc-devel)
    for package in "${missing[@]}"; do
        packages+=("$(rpm_name "$package")")
    done
    dnf install -y "${packages[@]}"
else
    echo "setup.sh: neither apt-get nor dnf can install ${missing[*]}; choose an Ubuntu image" >&2
    exit 1
fi
./pegmark --version

# A case that the reference fails in this image would be a zero for every student.
if [[ -d reference ]]; then
    verdicts=$(./pegmark check reference --format json | grep '^ *"verdict":') || true
    if [[ -z $verdicts ]] || grep -qv '"pass"\|"not-run"' <<<"$verdicts"; then
        ./pegmark check reference --reveal || true
        echo "setup.sh: the reference fails in this image, as shown above; mend the suite, or" \
            "export it with --package for what the image lacks" >&2
        exit 1
    fi
    rm -r reference
fi
