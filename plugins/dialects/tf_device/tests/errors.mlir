// What the tf_device dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

func.func @main() {
  // expected-error @+1 {{needs the attribute 'device', of kind string}}
  "tf_device.launch"() ({
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs its blocks to end in 'tf_device.return', not 'tf.Unknown'}}
  "tf_device.cluster"() ({
    "tf.Unknown"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs exactly one block in region #0 ('body')}}
  "tf_device.cluster"() ({
  }) : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{refers to @missing, but its module has no such function}}
  "tf_device.cluster_func"() {func = @missing} : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs at least one region}}
  "tf_device.parallel_execute"() : () -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{has 0 results, but its regions return 1 values}}
  "tf_device.parallel_execute"() ({
    tf_device.return %f : tensor<f32>
  }) : () -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{has values from one region and results that disagree at #0: tensor<f32> and tensor<i32>}}
  %0:2 = "tf_device.parallel_execute"() ({
    tf_device.return %f : tensor<f32>
  }, {
    tf_device.return %f : tensor<f32>
  }) : () -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs an 'n' of at least 2}}
  tf_device.replicate {n = 1 : i32} {}
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs its attribute 'n' to be of kind i32, not 2 : i64}}
  tf_device.replicate {n = 2 : i64} {}
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs 2 operands for input #0, but has 1}}
  tf_device.replicate([%f] as %arg: tensor<f32>) {n = 2 : i32} {}
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{takes no attributes on an input}}
  tf_device.replicate(%f as %arg: tensor<f32> {tf.note}) {n = 2 : i32} {}
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs a region of one block}}
  tf_device.replicate {n = 2 : i32} {
    tf_device.return
  ^next:
    tf_device.return
  }
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs its region to end in 'tf_device.return', not 'func.return'}}
  tf_device.replicate {n = 2 : i32} {
    func.return
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{has too many results}}
  tf_device.replicate {n = 2000000000 : i32} {
    tf_device.return %f : tensor<f32>
  }
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs a list of 2 device names for 'CORE'}}
  tf_device.replicate {devices = {CORE = ["a"]}, n = 2 : i32} {}
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs a list of 2 device names for 'CORE'}}
  tf_device.replicate {devices = {CORE = ["a", 1]}, n = 2 : i32} {}
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs an 'n' of at least 2}}
  "tf_device.replicate"() ({
    tf_device.return
  }) {n = 0 : i32, operandSegmentSizes = array<i32: 0, 0>} : () -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{cannot divide 1 replicated operands among 2 replicas}}
  "tf_device.replicate"(%f) ({
    tf_device.return
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 1, 0>} : (tensor<f32>) -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{has 1 inputs, but 0 block arguments}}
  "tf_device.replicate"(%f) ({
    tf_device.return
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 0, 1>} : (tensor<f32>) -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{cannot pass operand #0, tensor<f32>, as tensor<i32>}}
  "tf_device.replicate"(%f) ({
  ^entry(%arg: tensor<i32>):
    tf_device.return
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 0, 1>} : (tensor<f32>) -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{returns 1 values from each of 2 replicas, but has 1 results}}
  %0 = "tf_device.replicate"() ({
    tf_device.return %f : tensor<f32>
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 0, 0>} : () -> tensor<f32>
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{cannot return tensor<f32> as result #1, tensor<i32>}}
  %0:2 = "tf_device.replicate"() ({
    tf_device.return %f : tensor<f32>
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 0, 0>} : () -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{expected a quoted string, but found ':'}}
  tf_device.send %f "key" : tensor<f32>
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{expected a quoted string, but found '@main'}}
  tf_device.remote_run @main() : () -> ()
  return
}
