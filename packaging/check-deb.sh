#!/usr/bin/env bash
# As root, with debootstrap: installs the package in a clean Debian root, has it suggest as an
# ordinary user with no network, removes it, and checks that nothing is left.
#   packaging/check-deb.sh dist/ime_*.deb [SUITE [MIRROR]]
set -euo pipefail
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase "${2:-bookworm}" "$root" ${3:+"$3"} >/dev/null
cp "$1" "$root/ime.deb"
inside() { chroot "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"; }
as_user() { unshare --net --mount-proc="$root/proc" chroot "$root" su typist -c "LANG=C.UTF-8 $1"; }

inside apt-get install -y -qq --no-install-recommends /ime.deb >/dev/null
rm "$root/ime.deb"
inside useradd --create-home typist
as_user 'ime suggest --language zh 我去图书' | grep 馆
as_user 'ime suggest --language hi namaste' | grep नमस्ते
as_user 'cd; ime explain 今天的天气 >/dev/null; test -s explain.png'
as_user 'QT_QPA_PLATFORM=offscreen timeout --preserve-status 8 ime'
inside apt-get purge -y -qq ime >/dev/null
left=$(cd "$root" && find . -name ime -o -name 'ime.*' | grep -v '^./home/' || true)
[ -z "$left" ] || { echo "Left behind: $left" >&2; exit 1; }
echo "The package installs, suggests without a network, and uninstalls cleanly."
