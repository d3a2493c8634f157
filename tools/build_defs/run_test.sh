#!/bin/bash
# Runs the `RUN:` lines of a test file. A line that ends in \ goes on in the next.
#
#   %s     the file           %S   its directory
#   %t     a path in an empty scratch directory
#   not COMMAND        succeeds if COMMAND exits with 1, as for bad input
#   exits N COMMAND    succeeds if COMMAND exits with N
#
# All commands run in one shell, and a pipe fails if any part of it does.
set -uo pipefail

# A crash that holm-opt catches would pass for a clean refusal.
export HOLM_CATCH_CRASHES=0

test_file=$(realpath --no-symlinks "$1")
scratch=$(mktemp -d "${TEST_TMPDIR:-${TMPDIR:-/tmp}}/holm-test.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

for checker in FileCheck FileCheck-19 FileCheck-14; do
  filecheck=$(command -v "$checker") && break
done

# The commands call these three, which ShellCheck cannot see.
# shellcheck disable=SC2317
{
  FileCheck() {
    "${filecheck:?is missing: install llvm-14-tools}" "$@"
  }

  exits() {
    local wanted=$1 status=0
    shift
    "$@" || status=$?
    [ "$status" = "$wanted" ] && return
    echo "expected exit status $wanted, but got $status from: $*" >&2
    return 1
  }

  not() { exits 1 "$@"; }
}

mapfile -t commands < <(
  sed -nE 's/\r$//; s,^[[:space:]]*(//|#) RUN:[[:space:]]*,,p' "$test_file" |
    sed -e ':join' -e '/\\$/{N; s/\\\n/ /; b join' -e '}'
)
if [ ${#commands[@]} = 0 ]; then
  echo "$1 has no RUN: line" >&2
  exit 1
fi

for command in "${commands[@]}"; do
  echo "RUN: $command"
  command=${command//%%/$'\1'}
  command=${command//%s/\"\$test_file\"}
  command=${command//%S/\"\$\{test_file%\/*\}\"}
  command=${command//%t/\"\$scratch\"\/t}
  eval "${command//$'\1'/%}" </dev/null || exit 1
done
