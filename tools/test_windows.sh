#!/usr/bin/env bash
# Runs tests on Windows' Python and Pyxel under Wine. Needs wine, micromamba and binutils.
# Arguments go to pytest, in place of the usual choice of tests.
set -euo pipefail
cd "$(dirname "$0")/.."
for program in wine micromamba ld; do
    command -v $program >/dev/null || { echo "make test-windows needs $program" >&2; exit 1; }
done

place=$PWD/build/windows
python=$place/python
export WINEPREFIX=$place/wine WINEDEBUG=-all WINEPATH="Z:$python/Library/bin"
# Wine's own C runtime gives errno 0 for a lock that is held.
export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"

if [ ! "$place/ready" -nt pyproject.toml ]; then
    rm -rf "$place"
    # Python 3.12 needs calls that Wine 8 lacks.
    CONDA_OVERRIDE_WIN=10 micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.11
    rm -rf "${python:?}/lib" # it would hide Lib
    wanted=$(.venv/bin/python -c 'import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
print(*project["dependencies"], "pytest", "colorama", "hypothesis")')
    .venv/bin/pip install -q --target "$python/Lib/site-packages" --platform win_amd64 \
        --python-version 3.11 --only-binary=:all: $wanted
    # Pyxel needs this library, which Wine 8 lacks too.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$place/b.def"
    ld -m i386pep --shared -e 0 -o "$python/bcryptprimitives.dll" "$place/b.def"
    wine wineboot -i 2>&1 | cat
    wine winecfg -v win10 2>&1 | cat
    touch "$place/ready"
fi

[ $# -gt 0 ] || set -- tests/store tests/test_cli.py tests/test_stats.py tests/test_windows.py
# Wine needs pipes for the standard streams.
true | wine "$python/python.exe" -m pytest -q -p no:cacheprovider "$@" 2>&1 | cat
