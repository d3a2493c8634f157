// RUN: holm-opt --tf-tpu-cluster-formation --split-input-file --verify-diagnostics %s

func.func @unnamed_metadata(%x: tensor<f32>) {
  // expected-error@+1 {{needs the name of a cluster}}
  "tf.TPUReplicateMetadata"() {_replication_info = "", num_replicas = 1} : () -> ()
  return
}

// -----

func.func @repeated_metadata(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  // expected-error@+1 {{describes cluster 'a' a second time}}
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2} : () -> ()
  return
}

// -----

// expected-warning@+1 {{cluster 'b' is not formed}}
func.func @missing_metadata(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "b", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// expected-error@+1 {{has ops for both 'TPU' and 'CPU'}}
func.func @two_device_types(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "CPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @half_marked(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  // expected-error@+1 {{also needs a string '_xla_compile_device_type'}}
  %0 = "tf.Neg"(%x) {_replication_info = "a"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @empty_name(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  // expected-error@+1 {{needs the name of a cluster}}
  %0 = "tf.Neg"(%x) {_replication_info = "", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @odd_device_type(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  // expected-error@+1 {{'DSP'; use TPU, GPU or CPU}}
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "DSP"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// expected-error@+1 {{has a region of several blocks}}
func.func @several_blocks(%x: tensor<f32>) {
  cf.br ^next
^next:
  return
}

// -----

func.func @no_replicas(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 0} : () -> ()
  // expected-error@+1 {{needs a 'num_replicas' from 1}}
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @too_many_replicas(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 4294967298} : () -> ()
  // expected-error@+1 {{but has 4294967298}}
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @cycle_through_a_region(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  // expected-error@+1 {{depends on cluster 'a', which depends on it}}
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  %2 = "tf_device.launch"() ({
    tf_device.return %1 : tensor<f32>
  }) {_replication_info = "a", _xla_compile_device_type = "TPU", device = "d"} : () -> tensor<f32>
  return
}

// -----

func.func @cycle_of_clusters(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  "tf.TPUReplicateMetadata"() {_replication_info = "b", num_replicas = 1} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%x) {_replication_info = "b", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  // expected-error@+1 {{depends on cluster 'b'}}
  %2 = "tf.Neg"(%1) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  %3 = "tf.Neg"(%0) {_replication_info = "b", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @too_few_inputs(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2} : () -> ()
  // expected-error@+1 {{has 1 operands, but needs 2, one for each replica}}
  %0 = "tf.TPUReplicatedInput"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%0) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @too_few_cores(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2} : () -> ()
  // expected-error@+1 {{one for each core}}
  %0 = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%0) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @too_few_outputs(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 3} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  // expected-error@+1 {{has 2 results, but needs 3}}
  %1:2 = "tf.TPUReplicatedOutput"(%0) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @partly_partitioned(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  %1:2 = "tf.TPUReplicatedOutput"(%0) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // expected-error@+1 {{for 1 of 2 replicas}}
  %2:2 = "tf.TPUPartitionedOutputV2"(%1#1) {partition_dims = []} : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @uneven_pieces(%x: tensor<f32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  %1:2 = "tf.TPUReplicatedOutput"(%0) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  %2:2 = "tf.TPUPartitionedOutputV2"(%1#0) {partition_dims = []} : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // expected-error@+1 {{gives 3 pieces, but the first replica has 2}}
  %3:3 = "tf.TPUPartitionedOutputV2"(%1#1) {partition_dims = []} : (tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @input_without_cluster(%x: tensor<f32>) {
  // expected-error@+1 {{is still operand #0 of 'tf.Neg'}}
  %0 = "tf.TPUReplicatedInput"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @member_that_only_a_function_can_hold() {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 1, topology = ""} : () -> ()
  // expected-error @below {{is marked for a cluster, but cannot sit in one}}
  %done = "tfl.control_node"() ({
    "tf.Step"() : () -> ()
    "tfl.yield"() : () -> ()
  }) {_replication_info = "c", _xla_compile_device_type = "TPU"} : () -> !tfl.control
  return
}
