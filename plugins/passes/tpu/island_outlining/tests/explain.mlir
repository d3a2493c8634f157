// RUN: holm-opt %s --tf-executor-tpu-v1-island-outlining --explain --verify-diagnostics > %t
// RUN: holm-opt %s --tf-executor-tpu-v1-island-outlining | cmp - %t

module attributes {test.hook = @hooked} {
  func.func @main() {
    tf_executor.graph {
      // expected-remark @below {{this island becomes a call of @_tpu_v1_compat_outlined_func0: 'tf.Run' named "run" marks it as a TPU cluster}}
      %c = tf_executor.island {
        "tf.Run"() {_xla_compile_device_type = "TPU", f = [@inside, @both, @open, @hooked]} : () -> () loc("run")
        tf_executor.yield
      }
      tf_executor.fetch %c : !tf_executor.control
    }
    return
  }

  // expected-remark @below {{the islands of this function stay: it is marked '_skip_island_outlining'}}
  func.func @host() attributes {_skip_island_outlining = true} {
    call @both() : () -> () loc("host_call")
    return
  }

  // expected-remark @below {{@inside is moved into the nested module: 'tf.Run' named "run" needs it there, and nothing outside does}}
  func.func private @inside()

  // expected-remark @below {{@both is cloned into the nested module: 'tf.Run' named "run" needs it there, and so does 'func.call' named "host_call", which stays outside}}
  func.func private @both()

  // expected-remark @below {{@open is cloned into the nested module: 'tf.Run' named "run" needs it there, and it is public}}
  func.func @open() {
    return
  }

  // expected-remark @below {{and an attribute of the outer module names it}}
  func.func private @hooked()
}
