#!/bin/sh
# Usage: embed.sh OUTPUT FILE...   Writes a Swift dictionary from each file's folder and name to its text.
set -eu
output=$1
shift
{
    echo 'let embeddedFiles: [String: String] = ['
    for file in "$@"; do
        printf '"%s/%s": ####"""\n' "$(basename "$(dirname "$file")")" "$(basename "$file")"
        cat "$file"
        echo '"""####,'
    done
    echo ']'
} >"$output"
