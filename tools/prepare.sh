# shellcheck shell=bash
# Sourced by tools/demo and tools/test, in the project's root.

# install_packages PATTERN: those lines of tools/packages.txt, where any is missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu: install the likes of tools/packages.txt yourself." >&2
        return
    fi
    local package wanted missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    wanted=$(sed -En "s/^($1) //p" tools/packages.txt)
    for package in $wanted; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" apt-get -qq -y --no-install-recommends install "${missing[@]}" >/dev/null
}

# configure_in DIRECTORY SOURCE [OPTION]...
configure_in() {
    local source
    source=$(realpath "$2")
    [[ $source/configure -nt $source/configure.ac ]] || autoreconf -i "$source" 2>/dev/null ||
        autoreconf -i "$source"
    mkdir -p "$1"
    (cd "$1" && "$source/configure" -q "${@:3}")
}

build_in() {
    configure_in "$@" && make -s -C "$1" -j"$(nproc)" V=0
}
