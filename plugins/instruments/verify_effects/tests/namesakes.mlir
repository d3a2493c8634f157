// Functions of one name in modules without names are not taken for each other.

// RUN: holm-opt %s --cse --verify-effects 2>&1 | FileCheck %s --implicit-check-not=tf.Neg --implicit-check-not=remark
// CHECK-COUNT-3: "tf.Step"

module {
  module {
    func.func @f(%x: tensor<f32>) {
      %unused = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      "tf.Step"() {n = 1} : () -> ()
      "tf.Step"() {n = 2} : () -> ()
      return
    }
  }
  module {
    func.func @f(%x: tensor<f32>) {
      "tf.Step"() {n = 3} : () -> ()
      return
    }
  }
}
