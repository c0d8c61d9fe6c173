#!/bin/sh
# demo.sh PROGRAM GIF, under an X server: steps through a training run, then browses the result.
set -eu
frames=$(mktemp -d)
xterm -u8 -fa 'DejaVu Sans Mono' -fs 10 -xrm 'XTerm*forceBoxChars:true' -tn xterm-256color \
    -bg '#101418' -fg '#d8d8d8' -b 6 -geometry 120x36+0+0 \
    -e env XDG_STATE_HOME="$frames" "$1" --sample english --init random &
terminal=$!
trap 'kill "$terminal"; rm -r "$frames"' EXIT
window=$(xdotool search --sync --onlyvisible --class xterm)
xdotool mousemove 0 0 windowfocus "$window"

# A frame's name ends with how long it shows, in hundredths of a second.
count=1000
capture() {
    count=$((count + 1))
    import -silent -window "$window" "$frames/$count-$1.miff"
}
show() {
    xdotool key "$@"
    sleep 1
    capture 170
}

end=$(($(date +%s) + 8))
while [ "$(date +%s)" -lt "$end" ]; do
    sleep 0.4
    capture 35
done
show j
show Tab Tab Return
show Escape 2 slash b a n k Return
show 7
show 6

gif=$2
set --
for frame in "$frames"/*.miff; do
    delay=${frame##*-}
    set -- "$@" -delay "${delay%.miff}" "$frame"
done
convert "$@" +dither -colors 32 -layers optimize "$gif"
