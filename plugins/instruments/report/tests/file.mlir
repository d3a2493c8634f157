// Where the page goes, and what is left when it cannot be written.
// RUN: mkdir %t && cd %t

// The report changes nothing else, and needs no pass.
// RUN: holm-opt %s --cse --report=r.html > with && holm-opt %s --cse | cmp - with && rm with
// RUN: holm-opt %s --report=r.html -o /dev/null && tail -n 1 r.html | grep -x '</html>'
// RUN: holm-opt %s --report=- -o /dev/null | cmp - r.html
// RUN: holm-opt %s --report=/dev/stdout -o /dev/null | cmp - r.html

// A link is followed, and the mode of the file kept.
// RUN: echo old > kept.html && chmod 600 kept.html && ln -s kept.html link.html
// RUN: holm-opt %s --report=link.html -o /dev/null && test -L link.html && cmp kept.html r.html
// RUN: test "$(stat -c %%a kept.html)" = 600

// RUN: not holm-opt %s --report 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: --report needs a file to write, as in --report=report.html
// RUN: not holm-opt %s --report=absent/r.html 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: absent/r.html: error: cannot write this file: No such file or directory
// ABSENT-NOT: module
// RUN: not holm-opt %s --report=. 2>&1 | FileCheck %s --check-prefix=DIRECTORY
// DIRECTORY: .: error: cannot write this file: Is a directory

// A write that stops halfway leaves the old file, and no other.
// RUN: echo old > r.html
// RUN: (ulimit -f 4; not holm-opt %s --report=r.html 2>&1) | FileCheck %s --check-prefix=FULL
// FULL: r.html: error: cannot write this file: File too large
// RUN: test "$(cat r.html)" = old && test "$(ls -A | xargs)" = 'kept.html link.html r.html'

func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %unused = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %x : tensor<f32>
}
