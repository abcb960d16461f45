#!/bin/sh
# Usage: embed.sh OUTPUT FILE...   Writes a Swift dictionary from each file's folder and name to its text.
set -eu
output=$1
shift
{
    echo 'let embeddedFiles: [String: String] = ['
    for file in "$@"; do
        folder=$(basename "$(dirname "$file")")
        name=$(basename "$file")
        # A raw string with four hashes, so that the quotes and backslashes of Swift source stay as they are.
        printf '"%s/%s": ####"""\n' "$folder" "$name"
        cat "$file"
        echo '"""####,'
    done
    echo ']'
} >"$output"
