// The tf dialect: TensorFlow's ops.

#ifndef HOLM_DIALECTS_TF_H_
#define HOLM_DIALECTS_TF_H_

#include "holm/dialects/tf_type.h"
#include "holm/plugin.h"

// The names of the ops that give a graph its structure.
#define HOLM_TF_CASE "tf.Case"
#define HOLM_TF_CASE_REGION "tf.CaseRegion"
#define HOLM_TF_CAST "tf.Cast"
#define HOLM_TF_CONST "tf.Const"
#define HOLM_TF_GENERATOR_DATASET "tf.GeneratorDataset"
#define HOLM_TF_GENERATOR_DATASET_REGION "tf.GeneratorDatasetRegion"
#define HOLM_TF_IDENTITY "tf.Identity"
#define HOLM_TF_IDENTITY_N "tf.IdentityN"
#define HOLM_TF_IF "tf.If"
#define HOLM_TF_IF_REGION "tf.IfRegion"
#define HOLM_TF_LEGACY_CALL "tf.LegacyCall"
#define HOLM_TF_PARTITIONED_CALL "tf.PartitionedCall"
#define HOLM_TF_STATEFUL_PARTITIONED_CALL "tf.StatefulPartitionedCall"
#define HOLM_TF_TO_BOOL "tf.ToBool"
#define HOLM_TF_TPU_COMPILE "tf._TPUCompileMlir"
#define HOLM_TF_TPU_PARTITIONED_CALL "tf.TPUPartitionedCall"
#define HOLM_TF_TPU_REPLICATE_METADATA "tf.TPUReplicateMetadata"
#define HOLM_TF_WHILE "tf.While"
#define HOLM_TF_WHILE_REGION "tf.WhileRegion"
#define HOLM_TF_YIELD "tf.Yield"

// The names of the ops that open, read and change variables.
#define HOLM_TF_ASSIGN_VARIABLE "tf.AssignVariableOp"
#define HOLM_TF_DESTROY_RESOURCE "tf.DestroyResourceOp"
#define HOLM_TF_LOCAL_VARIABLE "tf.MlirLocalVarOp"
#define HOLM_TF_READ_VARIABLE "tf.ReadVariableOp"
#define HOLM_TF_VAR_HANDLE "tf.VarHandleOp"
#define HOLM_TF_VAR_IS_INITIALIZED "tf.VarIsInitializedOp"

// The attribute that places an op, and the one that places an argument or a
// result of a function.
#define HOLM_TF_DEVICE_ATTR "device"
#define HOLM_TF_VALUE_DEVICE_ATTR "tf.device"

// The attribute that holds the name of an op's node, as "node" or
// "node@function". The other marks a `main` that was read from a GraphDef: its
// results are no part of the model, and only keep nodes from looking unused.
#define HOLM_TF_NODE_NAME_ATTR "graphdef.name"
#define HOLM_TF_WHOLE_GRAPH_ATTR "graphdef.graph"

// The attribute of a `main` that was cut to given inputs and outputs.
#define HOLM_TF_ENTRY_FUNCTION_ATTR "tf.entry_function"

// The attributes that mark a node that another part of its model names, and one
// whose results that part may also replace, or read from the node itself.
#define HOLM_TF_PINNED_ATTR "graphdef.pinned"
#define HOLM_TF_FED_ATTR "graphdef.fed"

// The attribute of a function that lists the edges of its graph, while it is in
// a form that has no place for them.
#define HOLM_TF_EDGES_ATTR "graphdef.edges"

// The attribute that lists the nodes that an op is placed with, and what comes
// before each name in it.
#define HOLM_TF_COLOCATION_ATTR "_class"
#define HOLM_TF_COLOCATION_PREFIX "loc:@"

// The attribute of a result of `main` that gives the name, such as "node:1", by
// which the rest of a model knows that tensor.
#define HOLM_TF_TENSOR_NAME_ATTR "tf_saved_model.tensor_name"

// The attributes that put an op in a compiled cluster: the type of device that
// it is compiled for, and the name of the cluster if that is replicated. Older
// graphs say both with HOLM_TF_LEGACY_REPLICATE_ATTR.
#define HOLM_TF_COMPILE_DEVICE_TYPE_ATTR "_xla_compile_device_type"
#define HOLM_TF_REPLICATION_INFO_ATTR "_replication_info"
#define HOLM_TF_LEGACY_REPLICATE_ATTR "_tpu_replicate"

// The attribute that lists the positions of the handles that an op only reads,
// and the one that counts the values that a loop had before a gradient added
// its own.
#define HOLM_TF_READ_ONLY_INPUTS_ATTR "_read_only_resource_inputs"
#define HOLM_TF_NUM_ORIGINAL_OUTPUTS_ATTR "_num_original_outputs"

// The string attribute `name` of an op. NULL if it is absent or no string.
static inline const HolmAttr *holm_tf_string_attr(const HolmOp *op,
                                                  const char *name) {
  const HolmAttr *attr = holm_op_attr(op, name);
  return holm_attr_kind(attr) == HOLM_ATTR_STRING ? attr : NULL;
}

// The device that an op is placed on, which is empty if there is none.
static inline HolmStr holm_tf_device_of(const HolmOp *op) {
  return holm_attr_as_str(holm_op_attr(op, HOLM_TF_DEVICE_ATTR));
}

// Whether the gradient of `op` is code that takes its operands and results by
// position.
static inline bool holm_tf_has_custom_gradient(const HolmOp *op) {
  return holm_op_attr(op, "_gradient_op_type") != NULL;
}

// Whether an op is marked to be compiled for a TPU.
static inline bool holm_tf_is_compiled_for_tpu(const HolmOp *op) {
  return holm_str_is(
      holm_attr_as_str(holm_op_attr(op, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR)),
      "TPU");
}

// The block of a tf.WhileRegion that decides whether to go on. It yields a
// predicate, and after that either all of its arguments or none.
static inline HolmBlock *holm_tf_while_cond(const HolmOp *loop) {
  return holm_op_body(loop, 0);
}

// The block of a tf.WhileRegion that yields the next values.
static inline HolmBlock *holm_tf_while_body(const HolmOp *loop) {
  return holm_op_body(loop, 1);
}

// Whether an op that opens a resource by name makes a new one each time.
static inline bool holm_tf_is_anonymous(const HolmOp *op) {
  return holm_str_is(holm_attr_as_str(holm_op_attr(op, "shared_name")),
                     "cd2c89b7-88b7-44c8-ad83-06c2a9158347");
}

// Whether each result of `op` is the operand at the same position.
static inline bool holm_tf_is_identity(const HolmOp *op) {
  return (holm_op_is(op, HOLM_TF_IDENTITY) ||
          holm_op_is(op, HOLM_TF_IDENTITY_N)) &&
         holm_op_num_operands(op) == holm_op_num_results(op);
}

// Creates a tf.Cast of `value` just before `anchor`, at its location. Returns
// the result, or NULL after a diagnostic.
static inline HolmValue *holm_tf_cast_before(HolmOp *anchor, HolmValue *value,
                                             const HolmType *type) {
  HolmContext *context = holm_op_context(anchor);
  HolmNamedAttr truncate =
      holm_named_attr(context, "Truncate", holm_attr_bool(context, false));
  HolmOpSpec spec = holm_op_spec(HOLM_TF_CAST, holm_op_loc(anchor));
  spec.operands.data = &value;
  spec.operands.size = 1;
  spec.result_types.data = &type;
  spec.result_types.size = 1;
  spec.attrs = holm_attr_dict(context, &truncate, 1);
  const HolmOp *cast = holm_op_create_before(anchor, &spec);
  return cast ? holm_op_result(cast, 0) : NULL;
}

// The same for a tf.Identity of `value`.
static inline HolmValue *holm_tf_identity_before(HolmOp *anchor,
                                                 HolmValue *value) {
  const HolmType *type = holm_value_type(value);
  HolmOpSpec spec = holm_op_spec(HOLM_TF_IDENTITY, holm_op_loc(anchor));
  spec.operands.data = &value;
  spec.operands.size = 1;
  spec.result_types.data = &type;
  spec.result_types.size = 1;
  const HolmOp *identity = holm_op_create_before(anchor, &spec);
  return identity ? holm_op_result(identity, 0) : NULL;
}

// The same for a tf.Const that holds `elements`, and has their type.
static inline HolmValue *holm_tf_const_before(HolmOp *anchor,
                                              const HolmAttr *elements) {
  HolmContext *context = holm_op_context(anchor);
  HolmNamedAttr value = holm_named_attr(context, "value", elements);
  const HolmType *type = holm_attr_type(elements);
  HolmOpSpec spec = holm_op_spec(HOLM_TF_CONST, holm_op_loc(anchor));
  spec.result_types.data = &type;
  spec.result_types.size = 1;
  spec.attrs = holm_attr_dict(context, &value, 1);
  const HolmOp *constant = holm_op_create_before(anchor, &spec);
  return constant ? holm_op_result(constant, 0) : NULL;
}

#endif  // HOLM_DIALECTS_TF_H_
