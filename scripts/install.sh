#!/bin/sh
# Puts the automode executable in $AUTOMODE_BIN_DIR (by default ~/.local/bin). It changes no Claude Code settings.
set -eu

usage() {
  cat <<'USAGE'
Usage: install.sh [SOURCE]

SOURCE is one of:
  a release archive, by path or URL   checked against the SHA256SUMS beside it
  a git URL, or a clone's folder      its last commit is built, with Deno 2 or with Node and npm

In an unpacked archive, leave SOURCE out: the executable beside this script is taken.
The executable goes to $AUTOMODE_BIN_DIR, by default ~/.local/bin.
USAGE
}

die() {
  printf 'install.sh: %s Nothing was installed.\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

# fetch FROM TO
fetch() {
  case $1 in
    http://* | https://* | file://*)
      if has curl; then
        curl --fail --silent --location --output "$2" "$1"
      elif has wget; then
        wget -q -O "$2" "$1"
      else
        die "a URL needs curl or wget."
      fi
      ;;
    *) cp -- "$1" "$2" 2>/dev/null ;;
  esac
}

sha256() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  else
    die "checking an archive needs sha256sum or shasum."
  fi
}

from_archive() {
  name=${1##*/}
  sums=${1%"$name"}SHA256SUMS
  fetch "$1" "$work/archive" || die "cannot get $1."
  fetch "$sums" "$work/sums" || die "cannot get $sums, which must be beside the archive."
  expected=$(tr -d '\r' <"$work/sums" | while read -r sum file || [ -n "$sum" ]; do
    [ "${file#\*}" != "$name" ] || echo "$sum"
  done)
  [ -n "$expected" ] || die "$sums does not list $name."
  actual=$(sha256 <"$work/archive")
  [ "${actual%% *}" = "$expected" ] || die "$name does not match its checksum: download it again."
  case $name in
    *.zip) unzip -q "$work/archive" "$program" -d "$work" ;;
    *) tar -xzf "$work/archive" -C "$work" "$program" ;;
  esac || die "$name holds no $program."
  built=$work/$program
}

from_git() {
  has git || die "building from $1 needs git."
  git clone --quiet -- "$1" "$work/source" || die "cannot clone $1. An archive's name ends in .tar.gz or .zip."
  if has deno && deno --version | grep -Eq '^deno 2\.(9|[1-9][0-9])'; then
    set -- deno
  elif has npx; then
    set -- npx -y deno@2.9.6
  else
    die "building needs Deno 2.9 or later, or Node and npm."
  fi
  echo "Building..."
  (cd "$work/source" && DENO_NO_UPDATE_CHECK=1 "$@" task --quiet build >/dev/null) || die "the build failed."
  built=$work/source/dist/$program
}

why_it_does_not_run() {
  if grep -Eq 'libstdc\+\+|libgcc_s' "$work/complaint"; then
    echo "that build needs libstdc++, which is missing here. On Alpine: apk add libstdc++ libgcc."
  elif ldd --version 2>&1 | grep -q musl; then
    echo "that build does not run here: take the -musl one for $(uname -sm)."
  else
    echo "that build does not run here: take the one for $(uname -sm)."
  fi
}

case ${1:-} in
  -h | --help) usage && exit 0 ;;
esac

case $(uname -s) in
  MINGW* | MSYS* | CYGWIN*) program=automode.exe ;;
  *) program=automode ;;
esac
beside=$(dirname -- "$0")/$program
[ $# -eq 1 ] || { [ $# -eq 0 ] && [ -f "$beside" ]; } || { usage >&2 && exit 1; }

folder=${AUTOMODE_BIN_DIR:-$HOME/.local/bin}
draft=$folder/.new-$$-$program
work=$(mktemp -d)
trap 'rm -rf "$work"; rm -f "$draft" 2>/dev/null || :' EXIT
trap 'exit 1' HUP INT TERM

case ${1:-} in
  '') built=$beside ;;
  *.tar.gz | *.tgz | *.zip) from_archive "$1" ;;
  *) from_git "$1" ;;
esac

# The draft is in the same folder, so the rename is atomic: a running session gets the old file or the new.
[ ! -d "$folder/$program" ] || die "$folder/$program is a folder."
{ mkdir -p "$folder" && cp "$built" "$draft" && chmod 755 "$draft"; } ||
  die "cannot write to $folder: set AUTOMODE_BIN_DIR to another folder."
version=$("$draft" --version 2>"$work/complaint") || die "$(why_it_does_not_run)"
mv -f "$draft" "$folder/$program"

echo "Installed $version as $folder/$program"
case :$PATH: in
  *:"$folder":*) echo "Next: automode install" ;;
  *) echo "Next: add $folder to your PATH, then run: automode install" ;;
esac
