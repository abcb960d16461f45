#!/bin/sh
# Usage: install-server.sh PACKAGE SERVICE PROGRAM   Installs a server's program, and leaves its service off.
# Debian starts a server as it is installed, open to the network. One that is here already is the user's, and is left.
set -eu
package=$1
service=$2
program=$3
[ ! -x "$program" ] || exit 0

sh "$(dirname "$0")/install-packages.sh" "$package"
[ -x "$program" ] || exit 0

sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
echo "Turning off the system's $service service, which came with $package and is not needed." >&2
# Ubuntu starts sshd through a socket unit.
if [ -d /run/systemd/system ] && systemctl cat "$service.socket" >/dev/null 2>&1; then
    $sudo systemctl disable --now "$service.socket"
fi
$sudo service "$service" stop
$sudo update-rc.d "$service" disable
