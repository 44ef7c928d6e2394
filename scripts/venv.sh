# Sourced by the other scripts. `use_venv [EXTRA]` makes or reuses the project's virtual
# environment, with that extra from pyproject.toml, and sets $python to its interpreter.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

find_python() {
    for candidate in python3 python python3.15 python3.14 python3.13 python3.12 python3.11 py; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Honor System needs Python 3.11 or later, and none is on the PATH." >&2
    return 1
}

use_venv() {
    python=$("$(find_python || echo false)" "$root/scripts/environment.py" "$@") || exit 1
}
