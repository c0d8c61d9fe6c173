#!/bin/sh
# deb.sh FOLDER VERSION
# Packs what `make install` staged in FOLDER/debian/topicscope, and puts the package beside FOLDER.
set -eu
umask 022

cd "$1"
version=$2
root=debian/topicscope
architecture=$(dpkg --print-architecture)
package=topicscope_${version}_$architecture.deb

strip "$root/usr/bin/topicscope"
strip --strip-debug "$root/usr/lib/libtopicscope.a"
gzip -9n "$root/usr/share/man/man1/topicscope.1"

# dpkg-shlibdeps wants a source package's control file, though it needs nothing from it.
mkdir "$root/DEBIAN"
touch debian/control
depends=$(dpkg-shlibdeps -O "$root/usr/bin/topicscope")

cat >"$root/DEBIAN/control" <<CONTROL
Package: topicscope
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The topicscope project} <${DEBEMAIL:-root@localhost}>
Section: science
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Description: terminal explorer for topic models
 Trains LSA, PLSA and LDA on a collection of documents, shows them while they
 converge, and lets you browse, search and export the result. The static C
 library and its headers are included.
CONTROL

dpkg-deb --root-owner-group --build "$root" "../$package" >/dev/null
echo "Made $(dirname "$1")/$package"
