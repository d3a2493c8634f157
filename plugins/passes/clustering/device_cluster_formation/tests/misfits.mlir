// An op that a launch may not hold stays where it is.

// RUN: holm-opt %s -o %t
// RUN: holm-opt --tf-device-cluster-formation %s | diff %t -

func.func @main() {
  %done = "tfl.control_node"() ({
    "tf.Step"() : () -> ()
    "tfl.yield"() : () -> ()
  }) {device = "CPU"} : () -> !tfl.control
  return
}
