// RUN: holm-opt --tf-launch-to-device-attribute --split-input-file --verify-diagnostics %s

func.func @other_task() {
  // expected-error @below {{is on '/task:0/cpu:0', but holds a tf.Work on '/task:1'}}
  "tf_device.launch"() ({
    "tf.Work"() {device = "/task:1"} : () -> ()
    tf_device.return
  }) {device = "/task:0/cpu:0"} : () -> ()
  return
}

// -----

func.func @no_string() {
  // expected-error @below {{holds a tf.Work whose 'device' is not a string}}
  "tf_device.launch"() ({
    "tf.Work"() {device = ["host"]} : () -> ()
    tf_device.return
  }) {device = "host"} : () -> ()
  return
}

// -----

func.func @too_few_values() -> tensor<f32> {
  // expected-error @below {{has 1 results, but returns 0 values}}
  %y = "tf_device.launch"() ({
    tf_device.return
  }) {device = "host"} : () -> tensor<f32>
  return %y : tensor<f32>
}

// -----

func.func @other_element(%x: tensor<i32>) -> tensor<f32> {
  // expected-error @below {{passes on tensor<i32> where tensor<f32> is needed}}
  %y = "tf_device.launch"() ({
    tf_device.return %x : tensor<i32>
  }) {device = "host"} : () -> tensor<f32>
  return %y : tensor<f32>
}

// -----

func.func @argument() {
  // expected-error @below {{must have a body without arguments}}
  "tf_device.launch"() ({
  ^entry(%x: tensor<f32>):
    "tf.Use"(%x) : (tensor<f32>) -> ()
    tf_device.return
  }) {device = "host"} : () -> ()
  return
}

// -----

func.func @other_elements(%x: tensor<i32>) {
  // expected-error@+1 {{passes on tensor<i32> where tensor<f32> is needed}}
  %0 = "tf_device.launch"() ({tf_device.return %x : tensor<i32>}) {device = "a"} : () -> tensor<f32>
  %1 = "tf.Tanh"(%0) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// A reference and its value may stand for each other.
func.func @reference(%r: tensor<!tf_type.f32ref>, %x: tensor<f32>) {
  %0:2 = "tf_device.launch"() ({
    tf_device.return %r, %x : tensor<!tf_type.f32ref>, tensor<f32>
  }) {device = "a"} : () -> (tensor<f32>, tensor<!tf_type.f32ref>)
  %1 = "tf.AddV2"(%0#0, %0#1) : (tensor<f32>, tensor<!tf_type.f32ref>) -> tensor<f32>
  return
}
