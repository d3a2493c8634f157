// Each `at` line below becomes a switch at that location.

// RUN: { echo 'func.func private @taken_branch0() func.func private @also_branch0()'; \
// RUN:   echo 'func.func @main(%%i: tensor<i32>) {'; \
// RUN:   sed -n 's|^// at |"tf.CaseRegion"(%%i) ({"tf.Yield"() : () -> ()}) {is_stateless = true} : (tensor<i32>) -> () |p' %s; \
// RUN:   echo 'return }'; } | holm-opt --tf-region-control-flow-to-functional | FileCheck %s

// CHECK: func @main

// at loc(unknown)
// CHECK-NEXT: [@tf.CaseRegion_branch0]
// at loc("Case:"("child"))
// CHECK-NEXT: [@tf.CaseRegion1_branch0]
// at loc(fused["Case:", "file":1:2])
// CHECK-NEXT: [@tf.CaseRegion2_branch0]
// at loc("scope/node@function")
// CHECK-NEXT: [@"scope/node_branch0"]
// at loc(fused["Case:", "a", "file":1:2, callsite(fused["b", "c"] at "d")])
// CHECK-NEXT: [@"a;;b;c_branch0"]
// at loc("zero\00byte")
// CHECK-NEXT: [@"zero\00byte_branch0"]

// at loc("x1")
// CHECK-NEXT: [@x1_branch0]
// at loc("x")
// CHECK-NEXT: [@x_branch0]
// at loc("x")
// CHECK-NEXT: [@x2_branch0]
// at loc("x2")
// CHECK-NEXT: [@x21_branch0]

// at loc("taken")
// CHECK-NEXT: [@taken_branch0_0]
// at loc("also")
// CHECK-NEXT: [@also_branch0_1]
