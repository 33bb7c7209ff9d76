#!/bin/sh
# Runs a command so that it, and all that it starts, can start arm64 programs. Linux 6.7 and later keep a
# user namespace's binary formats to that namespace, so nothing changes for the machine.
set -eu

export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
if ! qemu=$(command -v qemu-aarch64-static) || [ ! -d $QEMU_LD_PREFIX ]; then
  echo "The arm64 run needs Debian's qemu-user-static and libc6-arm64-cross." >&2
  exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/formats"
# The kernel passes the program's path, and then the name that it was started by.
cat >"$work/emulate" <<SCRIPT
#!/bin/sh
program=\$1 name=\$2
shift 2
exec $qemu -L $QEMU_LD_PREFIX -0 "\$name" "\$program" "\$@"
SCRIPT
chmod +x "$work/emulate"

# Byte 18 of an ELF file names its processor.
format=":arm64:M:18:\\xb7\\x00::$work/emulate:P"
# shellcheck disable=SC2016
unshare -rm sh -ec '
  mount -t binfmt_misc none "$1" || { echo "The arm64 run needs Linux 6.7 or later." >&2; exit 1; }
  printf %s "$2" >"$1/register"
  shift 2
  exec "$@"' sh "$work/formats" "$format" "$@"
