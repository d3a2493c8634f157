#!/bin/sh
# Prints a C file that holds the given files as strings. The file template/x.in
# becomes TEMPLATE_X.
set -eu

echo '#include "tools/plugin/templates.h"'
for file in "$@"; do
  printf 'const char TEMPLATE_%s[] =\n' "$(basename "$file" .in | tr 'a-z.' 'A-Z_')"
  sed -e 's/[\\"?]/\\&/g' -e 's/^/    "/' -e 's/$/\\n"/' "$file"
  echo '    ;'
done
