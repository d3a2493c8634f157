// Replication, launches and transfers.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @replicate(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<i32>) {
    %0:4 = tf_device.replicate([%arg0, %arg1] as %arg3: tensor<f32>, %arg2 as %arg4: tensor<i32>) {devices = {CORE = ["a", "b"]}, n = 2 : i32} {
      tf_device.return %arg3, %arg4 : tensor<f32>, tensor<i32>
    }
    tf_device.replicate {n = 3 : i32} {
      tf_device.return
    }
    return
  }
  func.func @regions(%arg0: tensor<f32>) {
    %0 = "tf_device.launch"() <{device = "CPU"}> ({
      tf_device.return {tf.note} %arg0 : tensor<f32>
    }) : () -> tensor<f32>
    %1 = "tf_device.parallel_execute"() ({
      tf_device.return
    }, {
      tf_device.return %0 : tensor<f32>
    }) : () -> tensor<f32>
    "tf_device.cluster_func"(%1) <{func = @regions}> : (tensor<f32>) -> ()
    return
  }
  func.func @transfers(%arg0: tensor<f32>) {
    tf_device.send %arg0 "key" "there" {tf.note} : tensor<f32>
    %0 = tf_device.receive "key" "here" : tensor<f32>
    tf_device.remote_run "there" @transfers(%0) : (tensor<f32>) -> ()
    return
  }
}
