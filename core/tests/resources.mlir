// The resource section holds the blobs in use, once each, in order of use.
//
// RUN: holm-opt %s -o %t 2>%t.log
// RUN: FileCheck %s <%t
// RUN: FileCheck %s --check-prefix=LOG <%t.log
// RUN: holm-opt %t | diff %t -
// RUN: holm-opt %t --mlir-print-local-scope | not grep dialect_resources

// CHECK: {a = dense_resource<second> : tensor<2xi8>, b = dense_resource<first> : tensor<i32>}
"tf.Op"() {a = dense_resource<second> : tensor<2xi8>, b = dense_resource<first> : tensor<i32>} : () -> ()
// CHECK: {a = dense_resource<second> : tensor<i16>, b = dense_resource<__elided__> : tensor<9xf32>}
"tf.Op"() {a = dense_resource<second> : tensor<i16>, b = dense_resource<__elided__> : tensor<9xf32>} : () -> ()

// A blob may be used by a type alone.
%0 = "tf.Op"() : () -> tuple<tensor<2xf32, dense_resource<in_type> : tensor<i8>>>

// The brace after a declaration starts no body.
func.func private @f()

// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     second: "0x01000000ABCD",
// CHECK-NEXT:     first: "0x0400000001020304",
// CHECK-NEXT:     in_type: "0x0100000007"
// CHECK-NEXT:   }
// LOG: warning: external resources
{-#
  external_resources: {tool: {option: true}},
  dialect_resources: {
    builtin: {first: "0x0400000001020304", unused: "0x01000000", in_type: "0x0100000007", second: "0x01000000abcd"}
  }
#-}
