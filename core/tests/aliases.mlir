// Aliases are replaced by what they stand for, but locations keep theirs.
//
// RUN: holm-opt %s | FileCheck %s

!element = f32
!vector = tensor<2x!element>
!signature = () -> !vector
#ones = dense<1.0> : !vector
#both = [#ones, !element]

// CHECK: #loc = loc("place")
// CHECK: {a = [dense<1.000000e+00> : tensor<2xf32>, f32]} : () -> tensor<2xf32>
%0 = "tf.Op"() {a = #both} : !signature

// CHECK: {a = #loc, b = "#ones = 2"}
"tf.Op"() {a = loc("place"), b = "#ones = 2"} : () -> ()
