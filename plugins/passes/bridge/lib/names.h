// The names of the ops and attributes that several steps of the bridge know.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_NAMES_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_NAMES_H_

// What a pass needs in order to make the ops below.
#define BRIDGE_NEEDS \
  "dialect:func dialect:tf dialect:tf_device dialect:tf_type "

#define TPU_COMPILATION_RESULT "tf.TPUCompilationResult"
#define TPU_COMPILE_ASSERT "tf.TPUCompileSucceededAssert"
#define TPU_DEVICE_ORDINAL "tf._TPUDeviceOrdinalPlaceholder"
#define TPU_EXECUTE "tf.TPUExecute"
#define TPU_EXECUTE_AND_UPDATE "tf.TPUExecuteAndUpdateVariables"
#define TPU_PARTITIONED_INPUT "tf.TPUPartitionedInputV2"
#define TPU_PARTITIONED_OUTPUT "tf.TPUPartitionedOutputV2"
#define TPU_PROGRAM_KEY "tf._XlaCompileMlirPlaceholderProgramKey"
#define TPU_REPLICATED_INPUT "tf.TPUReplicatedInput"
#define TPU_REPLICATED_OUTPUT "tf.TPUReplicatedOutput"

// What the names of all ops that enqueue embedding lookups start with, and the
// ops that get the activations and give the gradients.
#define EMBEDDING_ENQUEUE "tf.EnqueueTPUEmbedding"
#define EMBEDDING_RECEIVE "tf.RecvTPUEmbeddingActivations"
#define EMBEDDING_SEND "tf.SendTPUEmbeddingGradients"

// In a replicate op, these and a number stand for a core of each replica, and
// for the host of that core.
#define CORE_ALIAS "TPU_REPLICATED_CORE"
#define HOST_ALIAS "TPU_REPLICATED_HOST"

// Of ops.
#define BROADCAST_ATTR "_ici_weight_distribution_mlir_bridge_marker"
#define COMPILATION_STATUS_ATTR "_tpu_compilation_status"
#define HOST_ATTR "_xla_outside_compilation"
#define MAP_HOST_ATTR "_xla_map_outside_compilation"
#define MIRRORED_ATTR "_mirrored_variable_indices"
#define SHARDING_ATTR "_XlaSharding"
#define STAGE_ATTR "_embedding_pipelining"

// Of clusters.
#define DYNAMIC_ARGS_ATTR "_dynamic_arg_index"
#define FUNCTION_NAME_ATTR "_cluster_outlined_function_name"
#define INPUT_SHARDINGS_ATTR "input_sharding_configuration"
#define NUM_CORES_ATTR "num_cores_per_replica"
#define OUTPUT_SHARDINGS_ATTR "output_sharding_configuration"
#define SOFT_PLACEMENT_ATTR "allow_soft_placement"
#define SPMD_ATTR "use_spmd_for_xla_partitioning"

// Of functions, and of their arguments.
#define NO_INLINE_ATTR "tf._noinline"
#define PROGRAM_ATTR "tf._holm_program"
#define ALIASING_ATTR "tf.aliasing_output"
#define SAME_DATA_ATTR "mhlo.is_same_data_across_replicas"

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_NAMES_H_
