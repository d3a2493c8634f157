#!/bin/bash
# Records in testdata/stored/N what users can store with today's formats: a
# manifest with every key, and a package with a plugin built for this machine.
#
#   tools/generators/freeze_stored.sh N PREFIX
set -euo pipefail
cd "$(dirname "$0")/../.."
target=testdata/stored/${1:?the version of the formats} prefix=${2:?an installation}
if [ -e "$target" ]; then
  echo "$target exists. What was released never changes." >&2
  exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cc -shared -fPIC -Os -s -DHOLM_PLUGIN_VERSION='"1.2.3"' -I "$prefix/include" \
  testdata/plugins/stamp.c -o "$scratch/stamp.so"
mkdir -p "$target"
"$prefix/bin/holm-plugin" pack "$scratch/stamp.so" -o "$target/stamp-$(uname -m).tar.gz"
"$prefix/bin/holm-plugin" describe "$scratch/stamp.so" >"$target/stamp.holm"
