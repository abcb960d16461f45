#!/bin/sh
# Usage: make-deb.sh ROOT FOLDER   Packs what was installed under ROOT, and prints the package's path.
set -eu
root=$(realpath "$1")
version=$("$root/usr/bin/inview" --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
install -D -m 644 LICENSE "$root/usr/share/doc/inview/copyright"
gzip -9n "$root/usr/share/man/man1/inview.1"
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"

# dpkg-shlibdeps works only inside a source package.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/debian" "$root/DEBIAN"
touch "$scratch/debian/control"
libraries=$(cd "$scratch" && dpkg-shlibdeps -O --warnings=0 "$root/usr/bin/inview" | sed 's/^shlibs:Depends=//')

heif_plugins=
if dpkg -s libheif1 | grep -q libheif-plugin; then heif_plugins=' libheif-plugin-libde265, libheif-plugin-dav1d,'; fi

cat >"$root/DEBIAN/control" <<CONTROL
Package: inview
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-The inview project}
Section: graphics
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${libraries:?}, ca-certificates, libmd4c0, liblzma5, libbz2-1.0, libsqlite3-0
Recommends: libheif1,$heif_plugins libtiff6, ncurses-term
Suggests: xdg-utils
Description: look through a list of pictures in a terminal
 Only the rows in view are downloaded. Lists may be text, CSV, JSON, property
 lists, feeds, other XML, Markdown, web pages, folders or workbooks, and
 datasets in Parquet, tar or zip files, in buckets or on the Hugging Face Hub.
CONTROL
package=$2/inview_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >&2
echo "$package"
