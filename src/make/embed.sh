#!/bin/sh
# Writes the C table of src/base/assets.h for the files named.
set -eu

echo '#include "base/assets.h"'
number=0
for path in "$@"; do
    echo "static const unsigned char file_${number}[] = {"
    od -An -v -tu1 "$path" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    number=$((number + 1))
done

echo 'const struct ts_asset ts_assets[] = {'
number=0
for path in "$@"; do
    echo "{\"$path\", (const char *)file_$number, sizeof file_$number - 1},"
    number=$((number + 1))
done
echo '{0}};'
