#!/bin/sh
# Draws graph.svg with the holm-opt on the PATH. With --check, only fails if the
# picture is out of date.
#
# A layout differs with the version of Graphviz and with the fonts. So the file
# ends in a checksum of the DOT that it was drawn from, and that is compared.
#
# RUN: sh %s --check
set -eu
cd "$(dirname "$0")"

dot=$(holm-opt graph.mlir --output-format=dot)
stamp="<!-- Drawn by draw.sh from DOT with the checksum $(printf %s "$dot" | cksum) -->"

if [ "${1:-}" != --check ]; then
  holm-opt graph.mlir -o graph.svg
  echo "$stamp" >>graph.svg
elif ! grep -qxF "$stamp" graph.svg; then
  echo "graph.svg is out of date; run docs/images/draw.sh" >&2
  exit 1
fi
