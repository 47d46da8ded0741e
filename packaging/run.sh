#!/bin/sh
# Sets up ime in .venv on first use, then runs it with these arguments.
#   packaging/run.sh [ARGUMENT...]      run ime
#   packaging/run.sh test [ARGUMENT...] run the tests
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
python=$root/.venv/bin/python
extras=
[ "${1-}" != test ] || extras='[dev]'
stamp=$root/.venv/installed$extras

if ! cmp -s "$root/pyproject.toml" "$stamp"; then
    python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || {
        echo "ime needs Python 3.11 or later with venv. On Debian: sudo apt install python3-venv" >&2
        exit 1
    }
    echo "Setting up $root/.venv. This takes a few minutes, once." >&2
    [ -x "$python" ] || python3 -m venv "$root/.venv"
    # Without an NVIDIA card, the CPU build of torch saves several gigabytes.
    command -v nvidia-smi >/dev/null && index= || index=${TORCH_INDEX-https://download.pytorch.org/whl/cpu}
    "$python" -m pip install --quiet --no-deps --retries 1 ${index:+--extra-index-url "$index"} torch==2.13.0 >&2
    "$python" -m pip install --quiet --editable "$root$extras" >&2
    tee "$stamp" <"$root/pyproject.toml" >"$root/.venv/installed"
fi

if [ "${1-}" = test ]; then
    shift
    cd "$root"
    exec "$python" -m pytest "$@"
fi
exec "$root/.venv/bin/ime" "$@"
