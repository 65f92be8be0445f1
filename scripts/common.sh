# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

is_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# Installs the Debian packages that a build needs, and those named.
need_packages() {
    local wanted=(gcc libc6-dev make cmake pkg-config libgmp-dev libprimesieve-dev libxxhash-dev
        libzstd-dev libjansson-dev libmd-dev libcsv-dev libunistring-dev "$@")
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        advice="Install your system's versions of these Debian packages: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do is_installed "$package" || missing+=("$package"); done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing missing packages: ${missing[*]}" >&2
    # Two scripts may get here at once, and apt would refuse the second.
    {
        flock 9 && "${as_root[@]}" apt-get update -qq &&
            "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
                apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } >/dev/null 9<"$root/scripts/common.sh" || advice="Ask an administrator to install: ${missing[*]}"
}

# Debian lacks these Python tools, so they come from conda-forge. This puts them first on the PATH.
need_python_tools() {
    local tools=$root/build-python-tools
    [ -e "$tools/bin/wheel" ] || micromamba create -q -y -p "$tools" -c conda-forge \
        python=3.12 auditwheel cython mypy numpy patchelf pip pytest ruff scikit-build-core wheel >/dev/null
    PATH=$tools/bin:$PATH
}

# run_tests FOLDER [CTEST_ARGUMENT...] The tests share the cores, so idle threads should not spin. They start
# Python hundreds of times, so they go past any slow wrapper, such as pyenv's.
run_tests() {
    local python
    python=$(python3 -c 'import sys; print(sys.executable)')
    PATH=${python%/*}:$PATH OMP_WAIT_POLICY=passive \
        ctest --test-dir "$root/$1" --output-on-failure --parallel "$(nproc)" "${@:2}"
}

# build FOLDER TARGET [CMAKE_OPTION...] is silent unless it fails.
build() {
    local folder=$root/$1 target=$2 log
    shift 2
    [ -e "$folder/numgames" ] || echo "Building in $folder" >&2
    log=$({ cmake -S "$root" -B "$folder" "$@" &&
        cmake --build "$folder" --target "$target" --parallel "$(nproc)"; } 2>&1 </dev/null) && return
    printf '%s\n' "$log" "The build failed. ${advice:-}" >&2
    return 1
}
