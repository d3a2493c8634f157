// All that an island refers to follows it into the nested module.

// RUN: holm-opt --tf-executor-tpu-v1-island-outlining --split-input-file %s | FileCheck %s

// CHECK-LABEL: func @breadth_first_and_at_any_depth
// CHECK-NOT: func.func
// CHECK: module @_tpu_v1_compat_outlined
// CHECK: func private @in_array(
// CHECK: func private @in_dictionary(
// CHECK: func private @in_func_attribute(
// CHECK: func private @indirect(
func.func @breadth_first_and_at_any_depth() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", a = [[@in_array]], b = {key = [@in_dictionary]}, c = #tf_type.func<@in_func_attribute, {}>} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func private @indirect() {
  func.call @in_array() : () -> ()
  return
}
func.func private @in_func_attribute()
func.func private @in_dictionary()
func.func private @in_array() {
  func.call @indirect() : () -> ()
  return
}

// -----

// CHECK-LABEL: func @host_calls_it_too
// CHECK: {{^  }}func.func private @shared(
// CHECK: {{^  }}func.func private @under_shared(
// CHECK-NEXT: module @_tpu_v1_compat_outlined
// CHECK: {{^    }}func.func private @shared(
// CHECK: {{^    }}func.func private @under_shared(
func.func @host_calls_it_too() {
  func.call @shared() : () -> ()
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", f = @shared} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func private @shared() {
  func.call @under_shared() : () -> ()
  return
}
func.func private @under_shared()

// -----

// CHECK-LABEL: func @public_callee_stays_exported
// CHECK: module @_tpu_v1_compat_outlined
// CHECK: {{^    }}func.func @exported(
// CHECK: {{^    }}func.func private @under_exported(
// CHECK: {{^  }}func.func @exported(
// CHECK: {{^  }}func.func private @under_exported(
func.func @public_callee_stays_exported() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", f = @exported} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func @exported() {
  func.call @under_exported() : () -> ()
  return
}
func.func private @under_exported()

// -----

// Each copy of a callee reaches its outlined island by the path that suits it.
// CHECK-LABEL: func @shared_callee_with_an_island
// CHECK: {{^  }}func.func private @step(
// CHECK: f = @_tpu_v1_compat_outlined::@_tpu_v1_compat_outlined_func1}
// CHECK: {{^    }}func.func private @step(
// CHECK: f = @_tpu_v1_compat_outlined_func1}
func.func @shared_callee_with_an_island() {
  func.call @step() : () -> ()
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", f = @step} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func private @step() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU"} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// -----

// CHECK-LABEL: func @name_is_taken
// CHECK: f = @_tpu_v1_compat_outlined::@_tpu_v1_compat_outlined_func0_1}
// CHECK: func nested @_tpu_v1_compat_outlined_func0_1(
// CHECK-NEXT: f = @_tpu_v1_compat_outlined_func0}
// CHECK: func private @_tpu_v1_compat_outlined_func0(
func.func @name_is_taken() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", f = @_tpu_v1_compat_outlined_func0} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func private @_tpu_v1_compat_outlined_func0()
func.func private @_tpu_v1_compat_outlined_func0_0()

// -----

// CHECK-LABEL: func @callee_in_another_module
// CHECK: module @_tpu_v1_compat_outlined
// CHECK: {{^    }}module @library
// CHECK-NEXT: func nested @kernel
func.func @callee_in_another_module() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", f = @library::@kernel} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
module @library {
  func.func nested @kernel()
}
