// RUN: holm-opt --tfl-to-tf --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: %[[P:.*]] = "tf.Reshape"(%arg0, {{.*}} -> tensor<i1>
// CHECK: "tf.IfRegion"(%[[P]])
// CHECK: %[[Q:.*]] = "tf.Reshape"(%arg1, {{.*}} -> tensor<i1>
// CHECK-NEXT: "tf.Yield"(%[[Q]])
func.func @shaped(%p: tensor<1xi1>, %q: tensor<*xi1>) {
  "tfl.if"(%p) ({"tfl.yield"() : () -> ()}, {"tfl.yield"() : () -> ()}) : (tensor<1xi1>) -> ()
  "tfl.while"() ({"tfl.yield"(%q) : (tensor<*xi1>) -> ()}, {"tfl.yield"() : () -> ()}) : () -> ()
  return
}

// -----

func.func @number(%x: tensor<f32>) {
  // expected-error@+1 {{needs one boolean as its predicate, not tensor<f32>}}
  "tfl.while"() ({"tfl.yield"(%x) : (tensor<f32>) -> ()}, {"tfl.yield"() : () -> ()}) : () -> ()
  return
}
