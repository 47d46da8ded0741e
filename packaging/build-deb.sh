#!/usr/bin/env bash
# Builds dist/ime_VERSION_ARCH.deb, with its Python libraries and the CPU build of torch in /opt/ime.
# Run it with the Python version of the Debian release that it is for.
set -euo pipefail
umask 022
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$work/stage
minor=$(python3 -c 'import sys; print(sys.version_info.minor)')
index=${TORCH_INDEX-https://download.pytorch.org/whl/cpu}

mkdir -p "$work/source" "$stage/DEBIAN" "$root/dist"
cp -r "$root"/{ime,models,resources,pyproject.toml,README.md} "$work/source"
python3 -m venv "$stage/opt/ime"
python=$stage/opt/ime/bin/python
"$python" -m pip install --quiet --no-deps ${index:+--extra-index-url "$index"} torch==2.13.0
"$python" -m pip install --quiet "$work/source"
ask() { "$python" -P -c "$1"; }
version=$(ask 'import importlib.metadata as m; print(m.version("ime"))')
needs=$(ask 'from ime.platforms.linux.requirements import LIBRARIES
from ime.ui.fonts import PACKAGES
print(*LIBRARIES.values(), *PACKAGES.values(), sep=", ")')
"$python" -P -m ime ibus component "/usr/bin/ime --background" >"$work/ime.xml"

rm -rf "$stage"/opt/ime/{bin/*,include} "$stage"/opt/ime/lib/*/site-packages/{torch/{include,test},pip,pip-*}
ln -s /usr/bin/python3 "$python"
printf 'home = /usr/bin\ninclude-system-site-packages = false\n' >"$stage/opt/ime/pyvenv.cfg"
install -Dm755 "$root/packaging/ime" "$stage/usr/bin/ime"
install -Dm644 "$root/packaging/ime.desktop" "$stage/usr/share/applications/ime.desktop"
install -Dm644 "$root/resources/ime.svg" "$stage/usr/share/icons/hicolor/scalable/apps/ime.svg"
install -Dm644 "$work/ime.xml" "$stage/usr/share/ibus/component/ime.xml"
install -Dm644 -t "$stage/usr/share/doc/ime" "$root/README.md" "$root"/docs/*.md

cat >"$stage/DEBIAN/control" <<CONTROL
Package: ime
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The ime maintainers
Section: utils
Priority: optional
Installed-Size: $(du -sk "$stage" | cut -f1)
Depends: python3 (>= 3.$minor), python3 (<< 3.$((minor + 1))), libstdc++6, $needs
Recommends: at-spi2-core, ibus, ibus-gtk3, ibus-gtk4, libglib2.0-bin
Description: offline typing assistant for Chinese and Hindi
 Predicts the next word, and converts pinyin and romanised Hindi, in its own
 editor and in other applications. The models are for non-commercial use.
CONTROL
# Python may have compiled more since the package was installed.
printf '#!/bin/sh\nfind /opt/ime -name __pycache__ -prune -exec rm -rf {} +\n' >"$stage/DEBIAN/prerm"
chmod 755 "$stage/DEBIAN/prerm"
dpkg-deb --root-owner-group -Zzstd -z3 --build "$stage" "$root/dist"
