#!/usr/bin/env bash
# Holds `carom info --json` to the expected result of every test model, and the limits to a 1 GiB memory cap.
set -euo pipefail

cargo build --quiet --release --locked --package carom-cli
carom=${CARGO_TARGET_DIR:-target}/release/carom

folders=(crates/carom-obj/tests/files)
if [ -d ../shared ]; then
    folders+=(../shared/obj ../shared/meshes)
else
    echo "obj: ../shared is absent, so its models are skipped"
fi
python3 .ci/check_models.py "$carom" "${folders[@]}"

# refused COMMAND MESSAGE: the command must refuse what is on standard input, saying MESSAGE, in 1 GiB and a CPU minute.
refused() {
    local output status=0
    output=$(ulimit -v 1048576 -t 60 && "$carom" "$1" - 2>&1) || status=$?
    if [ "$status" != 1 ] || [[ $output != *"$2"* ]]; then
        echo "obj: expected status 1 and '$2', but got $status and: ${output:0:400}" >&2
        exit 1
    fi
    echo "obj: ${output%%$'\n'*}"
}

repeat() { head -c "$2" /dev/zero | tr '\0' "$1"; }

refused info 'bytes in a line' </dev/zero
refused info 'bytes in a line' < <(printf 'f ' && yes "1 2 3 \\")
refused info 'corners in a face' < <(printf 'f ' && yes 1 | head -n 2000000 | tr '\n' ' ')
refused info '32000000 vertices' < <(yes 'v 0 0 0')
refused info '20000000 triangles' < <(yes 'f 1 2 3')
refused info '32000000 vertices' < <(yes $'v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1')
refused info '1000000 objects' < <(yes $'o part\nf 1 2 3')
refused info 'bytes of names' < <(yes "o $(repeat x 1000)"$'\nf 1 2 3')
refused info 'lines in a row' < <(yes 'o empty')
refused query 'longer than the limit' </dev/zero
refused query 'nested more than' < <(printf '{"a":' && repeat '[' 100000 && repeat ']' 100000 && echo '}')
