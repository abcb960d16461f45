#!/bin/sh
# Usage: screenshots.sh FOLDER   Photographs the release binary in real terminals. Needs an X display.
set -eu
folder=$1
mkdir -p "$folder"
export LANG=C.UTF-8 COLORTERM=truecolor PATH="$PWD/.build/release:$PATH"

# Usage: in_xterm COLUMNSxROWS ARGUMENT...
in_xterm() {
    size=$1
    shift
    xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 10 -bg '#16161e' -fg '#d0d0d8' -geometry "$size+0+0" \
        -e inview "$@" &
    window=$(xdotool search --sync --onlyvisible --pid $!)
    xdotool mousemove 1 1 windowfocus "$window"
}

finish() {
    import -window "$window" -strip "$folder/$1.png"
    xdotool key ctrl+c
    wait || true
}

in_xterm 100x30 demo
sleep 1.9
finish demo
