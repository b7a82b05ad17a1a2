# shellcheck shell=sh
# Shared by the other scripts, which set $root and source this file.
#
# set_up [extra]... makes sure that $venv holds Hardtack with those extras, at the pinned versions.

venv="$root/.venv"

is_suitable() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

fail() {
    echo "$1" >&2
    exit 1
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        is_suitable "$PYTHON" || fail "PYTHON is set to $PYTHON, which is not Python 3.11 or newer."
        echo "$PYTHON"
        return
    fi
    for candidate in python3 python3.13 python3.12 python3.11 python3.14 python; do
        if is_suitable "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    fail "Hardtack needs Python 3.11 or newer. Install it, or set PYTHON to its path."
}

installation_of() {
    "$1" -c 'import sys; print(sys.base_prefix, sys.version_info[:2])' 2>/dev/null
}

# An environment holds absolute paths, so it cannot follow a checkout that has been moved or copied.
venv_is_usable() {
    [ "$(cat "$venv/.root" 2>/dev/null)" = "$root" ] && is_suitable "$venv/bin/python" || return 1
    [ -z "${PYTHON:-}" ] || [ "$(installation_of "$PYTHON")" = "$(installation_of "$venv/bin/python")" ]
}

create_venv() {
    python=$(find_python) || exit 1
    # PYTHON may name the interpreter of the very environment that is about to be cleared.
    python=$("$python" -c 'import os, sys; print(os.path.realpath(sys.executable))')
    "$python" -m venv --clear "$venv" >&2 ||
        fail "Could not create $venv. On Debian or Ubuntu, install python3-venv and try again."
    echo "$root" >"$venv/.root"
}

set_up() {
    venv_is_usable || create_venv

    # Each extra has its own stamp, so that going from one script to another reinstalls nothing.
    pins=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    stale=false
    for part in base "$@"; do
        [ "$(cat "$venv/.installed-$part" 2>/dev/null)" = "$pins" ] || stale=true
    done
    $stale || return 0

    echo "Installing Hardtack into $venv. This can take a minute or two." >&2
    extras=$(echo "$@" | tr ' ' ',')
    if ! (cd "$root" && "$venv/bin/python" -m pip install --disable-pip-version-check \
        --constraint constraints.txt --editable ".${extras:+[$extras]}") >"$venv/install.log" 2>&1; then
        tail -n 20 "$venv/install.log" >&2
        fail "The installation failed. The whole log is in $venv/install.log."
    fi
    # pip compiles what it copies, but not a checkout. Every worker process would do it again as it starts.
    (cd "$root" && "$venv/bin/python" -m compileall -q bot cogs)
    for part in base "$@"; do
        echo "$pins" >"$venv/.installed-$part"
    done
}
