#!/bin/sh
# Usage: screenshots.sh FOLDER   Photographs the release binary in real terminals. Needs an X display.
set -eu
folder=$1
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT
mkdir -p "$folder"
export LANG=C.UTF-8 LIBGL_ALWAYS_SOFTWARE=1 PATH="$PWD/.build/release:$PATH"

# Usage: start kitty|xterm COLUMNS ROWS ARGUMENT...
start() {
    terminal=$1 columns=$2 rows=$3
    shift 3
    if [ "$terminal" = kitty ]; then
        kitty --config NONE -o remember_window_size=no -o initial_window_width="${columns}c" \
            -o initial_window_height="${rows}c" -o font_size=10 -o background='#16161e' -o dim_opacity=0.5 inview "$@" &
    else
        xterm -ti vt340 -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 10 -bg '#16161e' -fg '#d0d0d8' \
            -geometry "${columns}x$rows+0+0" -e inview "$@" &
    fi
    window=$(xdotool search --sync --onlyvisible --pid $!)
    xdotool mousemove 1500 900 windowfocus "$window"
}

photograph() { import -window "$window" -strip "$1"; }

stop() {
    xdotool key ctrl+c
    wait || true
}

start kitty 120 29 demo --filter none --filter-delay 0 --bandwidth 20
sleep 3
xdotool type 'j  jjj'
sleep 2
photograph "$folder/list.png"
stop

start xterm 120 30 demo --filter none --filter-delay 0 --bandwidth 20 --grid
sleep 1
xdotool type '/heron'
xdotool key Return space l space j
sleep 3
photograph "$folder/grid.png"
stop

start kitty 120 29 demo --filter none --filter-delay 0 --bandwidth 20 --grid --labels keep,reject,unsure --show index
sleep 2
xdotool type "wname like '%at%'"
xdotool key Return
sleep 2
xdotool type '12l31l1'
sleep 2
photograph "$folder/labels.png"
stop

start kitty 120 29 demo --filter none --filter-delay 0 --bandwidth 20
sleep 2
xdotool key Return
xdotool type '+++'
sleep 1
xdotool type 'llkkkkk'
sleep 2
photograph "$folder/zoom.png"
stop

start xterm 120 27 demo --filter none --filter-delay 100 --bandwidth 5
sleep 3
(sleep 0.7 && xdotool key --repeat 40 --repeat-delay 33 Next) &
for frame in $(seq 10 69); do
    photograph "$frames/$frame.miff"
    sleep 0.06
done
stop
convert -delay 11 "$frames"/*.miff -delay 200 "$frames/69.miff" +dither -layers optimize "$folder/fling.gif"
