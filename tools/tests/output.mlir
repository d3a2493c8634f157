// RUN: mkdir %t && cd %t && holm-opt %s > expected

// A failure leaves the old output as it was, and nothing beside it.
// RUN: echo old > out && chmod 640 out
// RUN: echo 'oops' | not holm-opt -o out
// RUN: echo 'oops' | not holm-opt -o new
// RUN: printf 'module {}\n// -----\noops' | not holm-opt --split-input-file -o out
// RUN: (ulimit -f 0; not holm-opt %s -o out) 2>&1 | FileCheck %s --check-prefix=QUOTA
// QUOTA: out: error: cannot write this file: File too large
// RUN: test "$(cat out)" = old && test "$(ls -A | xargs)" = 'expected out'

// A success keeps the file's mode, and writes through a link.
// RUN: ln -s out link && holm-opt %s -o link
// RUN: test -L link && cmp out expected && test $(stat -c %%a out) = 640

// The output may be the input, a device or a pipe.
// RUN: cp -L %s self && chmod u+w self && holm-opt self -o self && cmp self expected
// RUN: holm-opt %s -o /dev/null && test -c /dev/null
// RUN: holm-opt %s -o /dev/stdout | cmp - expected

// RUN: not holm-opt %s -o absent/out 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not holm-opt %s -o . --output-format=mlir 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not holm-opt %s 2>&1 > /dev/full | FileCheck %s --check-prefix=REFUSED
// RUN: not holm-opt --help 2>&1 > /dev/full | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: cannot write this file:

// A reader that leaves early ends the run quietly.
// RUN: seq 50000 | sed 's/.*/func.func private @f&()/' > large
// RUN: { holm-opt large 2> log || echo $? > status; } | head -c 1 > /dev/null
// RUN: test ! -s log && test "$(cat status)" = 141

func.func private @f()
