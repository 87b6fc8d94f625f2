#!/usr/bin/env bash
# Tests the Python package: scripts/test_python.sh VENV [PYTEST-ARGUMENT...]
#
# The virtual environment holds the package and .ci/requirements.txt. The results are compared with
# those of the program at $NINEFOLD, by default target/debug/ninefold.
set -euo pipefail
python="$(cd "${1:?expected a virtual environment}" && pwd)/bin/python"
cd "$(dirname "$0")/.."

"$python" -m mypy.stubtest --mypy-config-file pyproject.toml ninefold._native
"$python" -m pytest -q -p no:cacheprovider "${@:2}"
