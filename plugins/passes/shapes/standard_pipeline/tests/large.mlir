// With 3,000 copies of the lines that hold a K, the pipeline erases so many
// islands that it copies the other ops close together. The same passes, named
// one by one, do not, and must give the same text and the same located error.
// An instrument would prevent it.
//
// RUN: awk '/^ *%%.K/ {for (k = 1; k <= 3000; k++) {line = $0; gsub(/K/, k, line); gsub(/%%x0/, "%%x" k - 1, line); print line}; next} {sub(/%%xK/, "%%x3000")} 1' %s > %t.mlir
// RUN: export HOLM_OPT_FLAGS=
// RUN: passes='--tf-executor-graph-pruning --tf-executor-island-coarsening --canonicalize --tf-shape-inference --symbol-dce --canonicalize --tf-optimize --cse'
// RUN: holm-opt --tf-standard-pipeline --mlir-print-debuginfo %t.mlir -o %t.out
// RUN: holm-opt $passes --mlir-print-debuginfo %t.mlir | cmp - %t.out
// RUN: test "$(grep -c 'tf.Sin.*-> tensor<2xf32>' %t.out)" = 3000
// RUN: sed 's/%%b: tensor<2xf32>/%%b: tensor<3xf32>/; s/, tensor<2xf32>) ->/, tensor<3xf32>) ->/' %t.mlir > %t.bad.mlir
// RUN: not holm-opt --tf-standard-pipeline %t.bad.mlir 2>&1 | FileCheck %s

// CHECK: bad.mlir:{{[0-9]+}}:{{[0-9]+}}: error: 'tf.AddV2' needs the sizes 2 and 3
!any = tensor<*xf32>
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> !any {
  %r = tf_executor.graph {
    %x0, %c0 = tf_executor.island wraps "tf.Cos"(%a) : (tensor<2xf32>) -> !any
    %xK, %cK = tf_executor.island wraps "tf.Sin"(%x0) : (!any) -> !any
    %y, %d = tf_executor.island wraps "tf.AddV2"(%xK, %b) : (!any, tensor<2xf32>) -> !any
    tf_executor.fetch %y : !any
  }
  return %r : !any
}
