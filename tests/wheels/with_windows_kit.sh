#!/bin/sh
# Builds the example of docs/c.md against the zip for Windows, and runs it under Wine.
# Usage: with_windows_kit.sh ZIP COMPILER
set -eu
page=$PWD/docs/c.md zip=$(realpath "$1") folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
python3 -m zipfile --extract "$zip" .
mv rlreach-*/bin/* rlreach-*/include/* rlreach-*/lib/* .
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$page" | sed '/^```$/q' | sed '/^```/d'; }
block c > reach.c
"$2" -Wall -Werror -I. reach.c rlreach.lib rlreach_hdf5.lib -o reach.exe
wine reach.exe | tr -d '\r' > printed
block text | diff - printed
test -s reach.h5
echo "The example runs against $1"
