#!/usr/bin/env bash
# Runs the tests in this folder in a network namespace that has only loopback, because act opens a socket to an
# outside address whenever it starts. Arguments go to jest.
set -euo pipefail
cd "$(dirname "$0")/../.."
export PATH=$PWD/.ci/tools/bin:$PATH:/usr/sbin:/sbin

missing=()
for program in unshare ip git act llama-server python chromium; do
  command -v "$program" >/dev/null || missing+=("$program")
done
if ((${#missing[@]} > 0)); then
  echo "Missing: ${missing[*]}. These tests need Linux, and the programs that .ci/install provides." >&2
  exit 1
fi

isolate=(unshare --net)
((EUID == 0)) || isolate+=(--map-root-user)
if ! "${isolate[@]}" true; then
  echo "No network namespace could be made, and act must not run without one. Allow user namespaces, or run as root." >&2
  exit 1
fi

# Inside, every user looks like root, and jest would pick the real root's cache.
exec "${isolate[@]}" sh -c 'ip link set lo up && exec "$@"' sh \
  node --experimental-vm-modules --disable-warning=ExperimentalWarning node_modules/jest/bin/jest.js \
  --config jest.outside.config.js --cacheDirectory "${TMPDIR:-/tmp}/jest-outside-$EUID" "$@"
