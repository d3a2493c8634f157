// A rule holds for NaN, infinities and -0.0, or else for integers only.
// RUN: holm-opt --canonicalize %s | FileCheck %s

!f = tensor<2xf32>
!i = tensor<2xi32>
!b = tensor<2xi1>

// CHECK-LABEL: func @zeros
// CHECK: %[[KEPT:.*]] = "tf.AddV2"(%arg0,
// CHECK-NEXT: return %[[KEPT]], %arg0, %arg0, %arg1
func.func @zeros(%x: !f, %n: !i) -> (!f, !f, !f, !i) {
  %plus = "tf.Const"() {value = dense<0.0> : !f} : () -> !f
  %minus = "tf.Const"() {value = dense<-0.0> : !f} : () -> !f
  %none = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %0 = "tf.AddV2"(%x, %plus) : (!f, !f) -> !f
  %1 = "tf.AddV2"(%minus, %x) : (!f, !f) -> !f
  %2 = "tf.Sub"(%x, %plus) : (!f, !f) -> !f
  %3 = "tf.Add"(%none, %n) : (!i, !i) -> !i
  return %0, %1, %2, %3 : !f, !f, !f, !i
}

// CHECK-LABEL: func @negations
// CHECK-NEXT: "tf.Less"(%arg0, %arg0)
// CHECK-NEXT: "tf.LogicalNot"
// CHECK-NEXT: "tf.GreaterEqual"(%arg1, %arg1)
// CHECK-NEXT: "tf.NotEqual"(%arg0, %arg0)
func.func @negations(%x: !f, %n: !i) -> (!b, !b, !b) {
  %a = "tf.Less"(%x, %x) : (!f, !f) -> !b
  %0 = "tf.LogicalNot"(%a) : (!b) -> !b
  %b = "tf.Less"(%n, %n) : (!i, !i) -> !b
  %1 = "tf.LogicalNot"(%b) : (!b) -> !b
  %c = "tf.Equal"(%x, %x) : (!f, !f) -> !b
  %2 = "tf.LogicalNot"(%c) : (!b) -> !b
  return %0, %1, %2 : !b, !b, !b
}

// CHECK-LABEL: func @divisors
// CHECK: dense<1.250000e-01>
// CHECK: "tf.Mul"(%arg0,
// CHECK-NEXT: "tf.RealDiv"(%arg0,
func.func @divisors(%x: !f) -> (!f, !f) {
  %eight = "tf.Const"() {value = dense<8.0> : !f} : () -> !f
  %three = "tf.Const"() {value = dense<3.0> : !f} : () -> !f
  %0 = "tf.RealDiv"(%x, %eight) : (!f, !f) -> !f
  %1 = "tf.RealDiv"(%x, %three) : (!f, !f) -> !f
  return %0, %1 : !f, !f
}

// CHECK-LABEL: func @complex
// CHECK-NOT: {{SquaredDifference|"tf.MatMul"}}
// CHECK: return
!c = tensor<2x2xcomplex<f32>>
func.func @complex(%x: !c, %y: !c) -> (!c, !c) {
  %d = "tf.Sub"(%x, %y) : (!c, !c) -> !c
  %0 = "tf.Square"(%d) : (!c) -> !c
  %1 = "tf.BatchMatMulV2"(%x, %y) {adj_x = true} : (!c, !c) -> !c
  return %0, %1 : !c, !c
}

// The one may be what gives the result its shape.
// CHECK-LABEL: func @broadcast
// CHECK: "tf.Mul"
func.func @broadcast(%x: tensor<?xf32>) -> tensor<?xf32> {
  %one = "tf.Const"() {value = dense<1.0> : !f} : () -> !f
  %0 = "tf.Mul"(%x, %one) : (tensor<?xf32>, !f) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// A variable is read when the negation runs.
// CHECK-LABEL: func @reference
// CHECK-NEXT: "tf.Neg"(%arg0)
// CHECK-NEXT: "tf.Assign"
// CHECK-NEXT: "tf.AddV2"
!ref = tensor<2x!tf_type.f32ref>
func.func @reference(%v: !ref, %x: !f) -> !f {
  %n = "tf.Neg"(%v) : (!ref) -> !f
  %w = "tf.Assign"(%v, %x) : (!ref, !f) -> !ref
  %0 = "tf.AddV2"(%x, %n) : (!f, !f) -> !f
  return %0 : !f
}
