#!/bin/sh
# Usage: prove-package.sh PACKAGE   Installs it in a minimal root without Swift, and uses it there. Needs root.
set -eu
root=$(mktemp -d)
trap 'tmux -S "$root/tmux" kill-server 2>/dev/null || true; rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$root" >/dev/null
cp /etc/hosts "$root/etc/hosts"
cp "$1" "$root/inview.deb"
cp docs/images/list.png "$root/picture.png"
chroot "$root" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /inview.deb >/dev/null

inside="env -i PATH=/usr/bin:/usr/sbin HOME=/root LANG=C.UTF-8 TERM=tmux-256color chroot $root"
$inside inview learn fan-in --plain | grep 'I Love U'
$inside inview save /picture.png --to /saved
cmp "$root/picture.png" "$root/saved/picture.png"
tmux -u -S "$root/tmux" -f /dev/null new-session -d "$inside inview"
timeout 60 sh -c "until tmux -u -S '$root/tmux' capture-pane -p | grep '● Lighthouse'; do sleep 0.2; done"
echo 'The package installs, and the demo, a lesson and save run.'
