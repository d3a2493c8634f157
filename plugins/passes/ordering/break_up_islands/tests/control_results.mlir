// No pass that splits islands gives one to an op that makes a control.

// RUN: holm-opt --tf-executor-break-up-islands --verify-diagnostics %s
// RUN: holm-opt --tf-executor-split-into-island-per-op --verify-diagnostics %s
// RUN: holm-opt --tf-launch-to-device-attribute=legacy-graph-export=false --verify-diagnostics %s
// RUN: holm-opt --tf-replicate-to-island=legacy-graph-export=false --verify-diagnostics \
// RUN:   <(sed '/^\/\/ RUN/d; s,// replicate: ,,' %s)

func.func @main() {
  tf_executor.graph {
    %island = tf_executor.island {
      // replicate: tf_device.replicate {n = 2 : i32} {
      "tf.Plain"() : () -> ()
      // expected-error @+1 {{gives a control as result #0, but an island of its own could yield only data}}
      %odd = "tf.Odd"() : () -> !tf_executor.control
      // replicate: }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
