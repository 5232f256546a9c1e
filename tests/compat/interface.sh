#!/usr/bin/env bash
# Prints what scripts rely on in a Looplab program, one list a line: "KIND NAME: ITEM ITEM...".
# released-interface.txt is its output for the released program.
# Usage: tests/compat/interface.sh PROGRAM
set -euo pipefail
program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_STATE_HOME=$work

"$program" --generate bash >"$work/completion"
sed -nE "s/^ *'([a-z]*)'\) flags='([^']*)'.*/flags looplab \1:\2/p" "$work/completion"
sed -nE "s/^ *(--[a-z-]+)\) names='([^']+)' paths=false.*/choices \1: \2/p" "$work/completion"

tables=(csv frames-csv escapes-csv histogram-csv motion-csv)
outputs=()
for table in "${tables[@]}"; do outputs+=("--$table" "$work/$table"); done
"$program" run --clock virtual --duration 1 --json "${outputs[@]}" >"$work/summary"
echo "keys summary: $(jq -r '[paths | join(".")] | join(" ")' "$work/summary")"

"$program" sweep handoffs --clock virtual --duration 0.1 --warmup 0 --repeats 1 \
  --out "$work/sweep" >/dev/null 2>&1
cp "$work/sweep/results.csv" "$work/results"
for table in "${tables[@]}" results; do
  echo "columns $table: $(head -n 1 "$work/$table" | tr -d '\r' | tr , ' ')"
done
