#!/bin/sh
# Prints a C file that holds the given files as strings. The file page/x.js
# becomes ASSET_X_JS.
set -eu

echo '#include "plugins/instruments/report/assets.h"'
for file in "$@"; do
  printf 'const char ASSET_%s[] =\n' "$(basename "$file" | tr 'a-z.' 'A-Z_')"
  LC_ALL=C sed -e 's/[\\"?]/\\&/g' -e 's/^/    "/' -e 's/$/\\n"/' "$file"
  echo '    ;'
done
