// Replication, collectives and transfers.

#include "plugins/rules/tf_shapes/families.h"

// Each result has all that the operands have in common, subtypes included.
static void replicate(HolmInference *in) {
  holm_infer_pattern(in, "S+->S+");
  for (size_t i = 0; i < in->num_operands; i++) {
    if (!holm_infer_subtype(in, i) ||
        in->operands[i].type != in->operands[0].type)
      return;
  }
  for (size_t i = 0; in->num_operands && i < in->num_results; i++)
    holm_infer_result_type(in, i, in->operands[0].type);
}

static void annotate(HolmInference *in) {
  for (size_t i = 0; i < in->num_results; i++) holm_infer_forward(in, i, i);
}

static void all_to_all(HolmInference *in) {
  HolmShape shape = holm_infer_shape(in, 0);
  if (shape.is_unranked) return;
  size_t joined =
      holm_infer_axis(in, holm_infer_int(in, "concat_dimension"), shape.rank);
  size_t split =
      holm_infer_axis(in, holm_infer_int(in, "split_dimension"), shape.rank);
  if (in->problem) return;
  int64_t count = holm_infer_int(in, "split_count");
  shape = holm_shape_with(in->arena, shape, split,
                          divide_evenly(in, shape.dims[split], count));
  holm_infer_result(in, 0,
                    holm_shape_with(in->arena, shape, joined,
                                    holm_size_mul(shape.dims[joined], count)));
}

static const HolmInferRule RULES[] = {
    {"TPUReplicatedInput TPUReplicatedOutput", .infer = replicate},
    {"XlaClusterOutput XlaOptimizationBarrier XlaSharding", .infer = annotate},
    {"CollectiveBcastSend CollectiveBcastSendV2 CollectivePermute "
     "CollectiveReduce CollectiveReduceV2 CollectiveReduceV3 "
     "CrossReplicaSum NcclAllReduce NcclBroadcast XlaAllReduce "
     "XlaDynamicUpdateSlice XlaReducePrecision XlaSort",
     .pattern = "S->S"},
    {"CollectiveGather CollectiveGatherV2", .pattern = "_S->_S"},
    {"CollectiveBcastRecv InfeedDequeue OutfeedDequeue XlaRecv XlaRecvFromHost",
     .pattern = "*->{shape}"},
    {"AllToAll", .infer = all_to_all},
    {"XlaDynamicSlice", .pattern = "*,n,n->$2"},
    {"XlaKeyValueSort", .pattern = "S,S->S,S"},
    {"ConfigureDistributedTPU TPUCompilationResult XlaReplicaId",
     .pattern = "*->"},
    {"TPUOrdinalSelector", .pattern = "*->_"},
    {"_XlaCompileMlirPlaceholderProgramKey", .pattern = "*->3"},
};

const HolmRows DEVICE_RULES = HOLM_ROWS(RULES);
