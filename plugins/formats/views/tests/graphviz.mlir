// When Graphviz cannot draw, or not all. The stand-ins for it are scripts.
// RUN: mkdir %t && cd %t && mkdir bin && echo old > out.svg && opt=$(command -v holm-opt)
// RUN: fake() { echo '#!/bin/sh' > bin/dot && echo "$1" >> bin/dot && chmod +x bin/dot; }
// RUN: draw() { PATH=$PWD/bin:$PATH not "$opt" %s -o out.svg 2>&1; }

// RUN: PATH=$PWD/bin not "$opt" %s -o out.svg 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: SVG needs Graphviz's program 'dot', which is not on the PATH; install
// RUN: PATH=$PWD/bin "$opt" %s --output-format=dot | grep digraph

// RUN: fake 'echo "<svg></svg>"; echo "given $*" >&2; exit 3' && draw | FileCheck %s --check-prefix=FAILS
// FAILS: error: Graphviz's program 'dot' failed with exit status 3;
// FAILS-NEXT: note: it said: given -Tsvg{{$}}
// RUN: fake 'kill -KILL $$' && draw | FileCheck %s --check-prefix=DIES
// DIES: error: Graphviz's program 'dot' was ended by signal 9;
// RUN: fake 'echo "<svg>"' && draw | FileCheck %s --check-prefix=SHORT
// SHORT: error: Graphviz's program 'dot' wrote no whole picture;
// RUN: fake 'exec sleep 1000' && HOLM_SVG_SECONDS=1 draw | FileCheck %s --check-prefix=SLOW
// SLOW: error: Graphviz did not lay out the graph in 1 s; draw less with a smaller HOLM_SVG_SIZE
// RUN: HOLM_SVG_SIZE=many draw | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: HOLM_SVG_SIZE must be a number from 1 to 1000000000, not 'many'
// RUN: test "$(cat out.svg)" = old && test "$(ls -A | xargs)" = 'bin out.svg'

// What does not fit is counted, and keeps its edges.
// RUN: HOLM_SVG_SIZE=10 holm-opt %s -o out.svg 2>&1 | FileCheck %s --check-prefix=WARNING
// WARNING: warning: the graph has more than 10 shapes and edges, so the picture only counts the ops in 1 of its boxes
// RUN: FileCheck %s --check-prefix=SUMMARY < out.svg && test "$(grep -c 'class="edge"' out.svg)" = 2
// SUMMARY: >tf_device.cluster<
// SUMMARY-NEXT: >4 ops, not drawn<
// SUMMARY-NEXT: >2 × tf.Sin<
// SUMMARY-NEXT: >1 × tf.AddV2<
// RUN: HOLM_SVG_SIZE=1 holm-opt %s -o out.svg && grep '>7 ops, not drawn<' out.svg
// RUN: HOLM_SVG_SIZE=1 holm-opt %s --output-format=dot | not grep 'not drawn'

func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %r = "tf_device.cluster"() ({
    %a = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
    %b = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
    %c = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_device.return %c : tensor<f32>
  }) : () -> tensor<f32>
  return %r : tensor<f32>
}
