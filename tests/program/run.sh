#!/usr/bin/env bash
# Usage: run.sh PROGRAM SCRIPT FUNCTION. Runs one test in an empty folder, with numgames on the PATH.
set -euo pipefail
PATH=$(cd "$(dirname "$1")" && pwd):$PATH
FORMATS=$(cd "$(dirname "$0")/../formats" && pwd)
SHIMS=$(cd "$(dirname "$1")" && pwd)/tests
export FORMATS SHIMS
RANDOM=${NG_SEED:-1}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# A command that fails inside $(...) leaves nothing, so nothing is never the same.
same() { [[ -n $1 && $1 = "$2" ]] || fail "got '$1', not '$2'"; }

is_empty() { [[ -e $1 && ! -s $1 ]] || fail "$1 is not empty: $(cat "$1")"; }

# agree COMMAND... -- COMMAND... wants both to succeed, and to print the same, which is not nothing.
agree() {
    local first=()
    while [ "$1" != -- ]; do first+=("$1") && shift; done
    shift
    "${first[@]}" >first.out || fail "${first[*]} exited with $?"
    "$@" >second.out || fail "$* exited with $?"
    [ -s first.out ] || fail "${first[*]} printed nothing"
    cmp first.out second.out || fail "${first[*]} and $* differ"
}

# silently COMMAND... fails if it says anything on standard error.
silently() { "$@" 2>said && is_empty said; }

# each "ARGUMENT..." ... runs numgames with each in turn.
each() {
    local words
    # shellcheck disable=SC2086 # each is several words
    for words; do numgames $words || return; done
}

# prints EXPECTED ARGUMENT... where a | in EXPECTED stands for a line's end.
prints() {
    local expected=$1 got
    shift
    got=$(numgames "$@") || fail "numgames $* exited with $?"
    same "${got//$'\n'/|}" "$expected"
}

# exits CODE WORDS COMMAND... wants that exit code, and those words on standard error.
exits() {
    local expected=$1 words=$2 code=0
    shift 2
    "$@" >stdout 2>stderr || code=$?
    [ "$code" = "$expected" ] || fail "$* exited with $code: $(cat stderr)"
    grep -qF -- "$words" stderr || fail "$* said: $(cat stderr)"
}

# The value of a field that `inspect` shows.
saved() { numgames inspect "$1" | sed -n "s/^$2: //p"; }

has_passed() { [ "$(saved "$1" "decided below")" -gt "$2" ]; }

wait_until() {
    for _ in $(seq 3000); do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.02
    done
    fail "waited in vain for: $*"
}

skip_if_sanitized() { [ "${NG_SANITIZED:-0}" = 0 ] || exit 77; }

# shellcheck source=/dev/null
. "$2"
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill -9 2>/dev/null; chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"
"$3"
