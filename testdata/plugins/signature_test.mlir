// RUN: holm-opt %s -o %t.pbtxt && FileCheck %s --check-prefix=MODEL --implicit-check-not=^ < %t.pbtxt
// RUN: holm-opt %t.pbtxt | FileCheck %s

// Pure ops need no control edge.
// MODEL:      op: "Clip"
// MODEL:      key: "T"
// MODEL:      type: DT_HALF
// MODEL:      key: "limit"
// MODEL:      f: 6

// CHECK: "tf.Clip"{{.*}} -> (tensor<*xf16>, tensor<*xi64>)
!h = tensor<*xf16>
func.func @main(%x: !h) -> !h {
  %a:2 = "tf.Clip"(%x) : (!h) -> (!h, tensor<*xi64>)
  %b:2 = "tf.Clip"(%x) : (!h) -> (!h, tensor<*xi64>)
  %sum = "tf.AddV2"(%a#0, %b#0) : (!h, !h) -> !h
  return %sum : !h
}
