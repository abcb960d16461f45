#!/bin/sh
# Usage: make-in-debian.sh RELEASE ROOT TOOLCHAIN MAKE-ARGUMENT...   Runs make in another release of Debian. Needs root.
# ROOT is made the first time and kept, with its packages and its build. The Swift toolchain is lent to it.
set -eu
release=$1
root=$(realpath -m "$2")
toolchain=$3
shift 3

# What the toolchain itself needs. The Makefile installs the rest, as it would on a fresh machine.
basics='make gcc g++ git tzdata libxml2 libcurl4t64 libncurses6 libedit2 libsqlite3-0 procps netbase'
if [ ! -e "$root/is-complete" ]; then
    rm -rf --one-file-system "$root"
    mkdir -p "$root"
    debootstrap --variant=minbase "$release" "$root" >/dev/null
    cp /etc/hosts "$root/etc/hosts"
    # No package may start its service, which would outlive the tests and be open to the network.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod 755 "$root/usr/sbin/policy-rc.d"
    # shellcheck disable=SC2086
    chroot "$root" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $basics >/dev/null
    touch "$root/is-complete"
fi

# The files keep their times, so only what has changed is built again.
mkdir -p "$root/inview" "$root/swift"
find "$root/inview" -mindepth 1 -maxdepth 1 ! -name .build -exec rm -rf {} +
tar -c --exclude=./.build --exclude=./.git . | tar -x -C "$root/inview"

# The mounts are this command's own, and go with it.
# shellcheck disable=SC2016
exec unshare --mount sh -euc '
    root=$1
    mount --bind -o ro "$2" "$root/swift"
    shift 2
    mount --rbind /dev "$root/dev"
    mount --rbind /sys "$root/sys"
    mount -t proc proc "$root/proc"
    exec chroot "$root" env -i HOME=/root LANG=C.UTF-8 PATH=/swift/bin:/usr/bin:/usr/sbin make -C /inview "$@"
' sh "$root" "$toolchain" "$@"
