// RUN: holm-opt --tf-executor-split-into-island-per-op --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @parts(
// CHECK: %[[A:.*]], %{{.*}} = tf_executor.island wraps "tf.Sin"(%arg0)
// CHECK-NEXT: %[[BEEP:.*]] = tf_executor.island wraps "tf.Beep"(%[[A]])
// CHECK-NEXT: tf_executor.fetch %[[A]], %arg0, %[[BEEP]] :
func.func @parts(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %r:2 = tf_executor.graph {
    %y:2, %c = tf_executor.island {
      %a = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
      "tf.Beep"(%a) : (tensor<f32>) -> ()
      tf_executor.yield %a, %x : tensor<f32>, tensor<f32>
    }
    tf_executor.fetch %y#0, %y#1, %c, %c : tensor<f32>, tensor<f32>, !tf_executor.control, !tf_executor.control
  }
  return %r#0, %r#1 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: @empty(
// CHECK: "tf.Identity"(%arg0)
func.func @empty(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %y, %c = tf_executor.island {
      tf_executor.yield %x : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK: private @declared()
func.func private @declared()

// -----

// expected-error@below {{run --tf-functional-to-executor-conversion first}}
func.func @plain() {
  return
}

// -----

func.func @no_island() {
  // expected-error@below {{must hold one island}}
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
