#!/bin/sh
# Runs a Windows program, in this folder, under the Wine of the Debian tree in $AUTOMODE_WINE_ROOT. It gets
# an empty environment and a new Windows, and sees nothing of this machine but this folder, read-only.
set -eu

root=${AUTOMODE_WINE_ROOT:-}
if [ -z "$root" ] || [ ! -d "$root/usr/lib/wine" ] || [ "$(id -u)" != 0 ]; then
  cat >&2 <<'HELP'
The Windows run needs root, and Wine 10 in the folder that AUTOMODE_WINE_ROOT names. To make one:
  debootstrap --variant=minbase --include=wine,wine64 trixie FOLDER
HELP
  exit 1
fi

# Wine's servers end with the process namespace.
# shellcheck disable=SC2016
exec unshare --mount --pid --kill-child sh -ec '
  mount -t proc proc "$0/proc"
  mount --rbind /dev "$0/dev"
  mount -t tmpfs tmpfs "$0/tmp"
  mkdir -p "$0/tmp/home" "$0$PWD"
  mount --bind -o ro "$PWD" "$0$PWD"
  wine() { chroot "$0" env -i -C "$PWD" PATH=/usr/bin HOME=/tmp/home WINEDEBUG=-all LANG=C.UTF-8 NO_COLOR=1 wine "$@"; }
  wine wineboot --init >/dev/null 2>&1
  { wine "$@" </dev/null 2>&1 || touch "$0/tmp/failed"; } | cat
  [ ! -e "$0/tmp/failed" ]' "$root" "$@"
