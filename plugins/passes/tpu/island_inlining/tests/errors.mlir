// RUN: holm-opt --tf-executor-tpu-v1-island-inlining --split-input-file --verify-diagnostics %s

func.func @main() {
  // expected-error @below {{cannot be replaced by the body of @step: it has no body}}
  "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : () -> ()
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @step()
}

// -----

func.func @main() {
  // expected-error @below {{cannot be replaced by the body of @step: it is marked 'tf._noinline'}}
  "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : () -> ()
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @step() attributes {tf._noinline = true} { return }
}

// -----

func.func @main() {
  // expected-error @below {{cannot be replaced by the body of @step: its type does not fit the call}}
  "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : () -> ()
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @step() -> tensor<f32> {
    %x = "tf.Make"() : () -> tensor<f32>
    return %x : tensor<f32>
  }
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @below {{it has several blocks}}
    %0 = tf_executor.island wraps "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : () -> ()
    tf_executor.fetch
  }
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @step() {
    cf.br ^end
  ^end:
    return
  }
}

// -----

// expected-error @below {{is kept for the module of outlined islands}}
func.func private @_tpu_v1_compat_outlined()

// -----

func.func @main() {
  "tf_device.launch"() ({
    // expected-error @below {{its 'tfl.control_node' cannot sit where the call does}}
    "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : () -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @step() {
    %done = tfl.control_node controls "tf.Step"() : () -> ()
    return
  }
}
