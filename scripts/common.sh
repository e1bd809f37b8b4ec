# shellcheck shell=bash
# What the scripts share. All of it talks on standard error, so that results stay clean.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

# The packages of the named groups of packages.txt.
packages_of() {
    local group
    for group in "$@"; do
        awk -v group="$group" '$1 == group { print $2 }' "$root/scripts/packages.txt"
    done
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# Arb is part of FLINT 3, and a package of its own only beside FLINT 2.
install_packages() {
    install_groups "$@"
    if [[ $(dpkg-query -W -f '${Version}' libflint-dev 2>/dev/null) == 2.* ]]; then
        install_groups flint2
    fi
}

# install_groups GROUP...
install_groups() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. Install your system's equivalents of:" >&2
        packages_of "$@" | xargs -n 8 echo ' ' >&2
        return
    fi
    for package in $(packages_of "$@"); do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 </dev/null
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build FOLDER TARGET [CMAKE OPTION...]
build() {
    local folder=$root/$1 target=$2
    shift 2
    echo "Building $target in $folder" >&2
    cmake -S "$root" -B "$folder" -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "$@" \
        >/dev/null
    cmake --build "$folder" --target "$target" --parallel "$jobs" >&2
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
    (cd "$root/$1" && ctest --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}")
}
