// Variables, optimizers, tables, queues and checkpoints.

#include "holm/sdk/match.h"
#include "plugins/rules/tf_shapes/families.h"

static void read_variable(HolmInference *in) {
  for (size_t i = 0; i < in->num_results; i++) {
    const HolmType *held = holm_infer_subtype(in, i);
    if (!held) continue;
    if (holm_type_params(holm_type_element(held)).size) {
      holm_infer_result_type(in, i, held);
    } else {
      holm_infer_result(in, i, holm_type_shape(held));
    }
  }
}

static void variable_shape(HolmInference *in) {
  const HolmType *held = holm_infer_subtype(in, 0);
  HolmShape of = held ? holm_type_shape(held) : HOLM_UNRANKED;
  holm_infer_result(
      in, 0, HOLM_SHAPE(of.is_unranked ? HOLM_DYNAMIC : (int64_t)of.rank));
  if (of.rank) holm_infer_result_ints(in, 0, (HolmInts){of.dims, of.rank});
}

// The shape of a scalar also stands for an unknown one in tf.Variable.
static void old_variable(HolmInference *in) {
  HolmShape given = holm_shape_of_attr(in->arena, holm_infer_attr(in, "shape"));
  if (given.rank) holm_infer_result(in, 0, given);
}

static void assign(HolmInference *in) {
  holm_infer_pattern(
      in, holm_infer_bool(in, "validate_shape") ? "S,S->S" : "*,S->S");
}

// The default has the shape of one value, or has one for each key. The keys of
// a dense table may be vectors, and each then finds one value.
static void find(HolmInference *in) {
  const HolmOp *table =
      in->num_operands ? holm_value_producer(holm_op_operand(in->op, 0)) : NULL;
  if (holm_op_is(table, "tf.HashTableV2") ||
      holm_op_is(table, "tf.MutableHashTableV2") ||
      (holm_shape_has_rank(holm_infer_shape(in, 2), 0) &&
       holm_infer_shape(in, 1).rank < 2))
    holm_infer_pattern(in, "*,S->S");
}

static const HolmInferRule RULES[] = {
    {"MlirLocalVarOp VarHandleOp VarIsInitializedOp IsVariableInitialized "
     "CountUpTo ResourceCountUpTo",
     .pattern = "*->"},
    {"ReadVariableOp _ReadVariablesOp", .infer = read_variable},
    {"VariableShape", .infer = variable_shape},
    {"Variable", .infer = old_variable},
    {"TemporaryVariable VariableV2", .pattern = "*->{shape}"},
    {"Assign", .infer = assign},
    {"AssignAdd AssignSub", .pattern = "S,S->S"},
    {"ApplyAdaMax ApplyAdadelta ApplyAdagrad ApplyAdagradDA ApplyAdagradV2 "
     "ApplyAdam ApplyAddSign "
     "ApplyCenteredRMSProp ApplyFtrl ApplyFtrlV2 ApplyGradientDescent "
     "ApplyMomentum ApplyPowerSign "
     "ApplyProximalAdagrad ApplyProximalGradientDescent ApplyRMSProp "
     "DestroyTemporaryVariable ScatterAdd "
     "ScatterDiv ScatterMax ScatterMin ScatterMul ScatterNdAdd ScatterNdSub "
     "ScatterNdUpdate ScatterSub "
     "ScatterUpdate SparseApplyAdadelta SparseApplyAdagrad SparseApplyFtrl "
     "SparseApplyMomentum SparseApplyRMSProp",
     .pattern = "S->S"},

    {"AnonymousHashTable AnonymousMutableHashTable HashTableV2 LookupTableSize "
     "LookupTableSizeV2 "
     "MutableDenseHashTableV2 MutableHashTableOfTensorsV2 MutableHashTableV2",
     .pattern = "*->"},
    {"HashTable MutableDenseHashTable MutableHashTable "
     "MutableHashTableOfTensors",
     .pattern = "*->2"},
    {"LookupTableFind LookupTableFindV2", .infer = find},

    {"FIFOQueueV2 MutexLock MutexV2 PaddingFIFOQueueV2 PriorityQueueV2 "
     "QueueIsClosedV2 QueueSizeV2 "
     "RandomShuffleQueueV2",
     .pattern = "*->"},
    {"ReadFile ShardedFilename ShardedFilespec", .pattern = "+->"},
    {"MatchingFiles", .pattern = "*->_"},
    {"AudioSummaryV2 HistogramSummary ImageSummary MergeSummary ScalarSummary "
     "SummaryWriter TensorSummaryV2 "
     "Timestamp",
     .pattern = "*->"},
};

const HolmRows STATE_RULES = HOLM_ROWS(RULES);
