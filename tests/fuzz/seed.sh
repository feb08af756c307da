#!/bin/sh
# Writes the fuzzer's first inputs into a folder.
set -eu
mkdir -p "$1"
for config in configs/*.yaml; do
    { sed '/^#/d; s/ball_path.csv/t.csv/' "$config" && printf '\0' && head -5 configs/ball_path.csv; } \
        >"$1/$(basename "$config")"
done
printf 'model: ideal\ntables: {a: t.csv}\0Title\r\nT (s);"target_z";yaw;note\r\n1,5;500;;x\r\n2;NaN;1e-1' >"$1/by-name"
printf '{model: game, aim: {left: &p [1, 2, 3], right: *p}, t_b: "0:1:0.5", tables: {a: {file: t.csv,
  columns: {T: 1, target_z: {column: 2, scale: 10}}}}, summaries: {s: {mean: T, over: a}}}\0001.5\t50\n2\t60\n' >"$1/by-number"
