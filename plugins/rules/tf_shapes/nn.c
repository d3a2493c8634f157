// Biases, normalization, losses and recurrent cells.

#include "plugins/rules/tf_shapes/families.h"

static void bias_add(HolmInference *in) {
  holm_infer_at_least(in, 0, has_channels_first(in) ? 3 : 2);
  holm_infer_pattern(in, has_channels_first(in) ? "ncS,c->ncS" : "Sc,c->Sc");
}

static void bias_add_grad(HolmInference *in) {
  holm_infer_at_least(in, 0, has_channels_first(in) ? 3 : 2);
  holm_infer_pattern(in, has_channels_first(in) ? "_cS->c" : "Sc->c");
}

// The term for an image in the op's format, in which `c` is the channels.
static const char *image_term(HolmInference *in) {
  bool is_volume = holm_infer_str(in, "data_format").size == 5;
  if (has_channels_first(in)) return is_volume ? "ncdhw" : "nchw";
  return is_volume ? "ndhwc" : "nhwc";
}

// In training, the mean and the variance that are given may be empty.
static void batch_norm(HolmInference *in) {
  const char *image = image_term(in);
  holm_infer_pattern(
      in, holm_arena_format(in->arena, "%s,c,c,%s->%s,c,c,c,c", image,
                            holm_infer_bool(in, "is_training") ? "_,_" : "c,c",
                            image));
}

static void batch_norm_grad(HolmInference *in) {
  const char *image = image_term(in);
  holm_infer_pattern(in, holm_arena_format(in->arena, "%s,%s,c->%s,c,c,0,0",
                                           image, image, image));
}

static void cross_entropy(HolmInference *in) {
  HolmShape both =
      holm_infer_same_shape(in,
                            holm_infer_broadcast(in, holm_infer_shape(in, 0),
                                                 holm_infer_shape(in, 1)),
                            HOLM_SHAPE(HOLM_DYNAMIC, HOLM_DYNAMIC));
  holm_infer_result(in, 0, holm_shape_slice(both, 0, 1));
  holm_infer_result(in, 1, both);
}

static const HolmInferRule RULES[] = {
    {"BiasAdd BiasAddV1", .infer = bias_add},
    {"BiasAddGrad", .infer = bias_add_grad},
    {"FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 _FusedBatchNormEx",
     .infer = batch_norm},
    {"FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3",
     .infer = batch_norm_grad},
    {"BatchNormWithGlobalNormalization", .pattern = "nhwc,c,c,c,c->nhwc"},
    {"LRN", .pattern = "nhwc->nhwc"},
    {"LRNGrad", .pattern = "nhwc,nhwc,nhwc->nhwc"},
    {"LogSoftmax Softmax", .pattern = "Sc->Sc"},
    {"SoftmaxCrossEntropyWithLogits", .infer = cross_entropy},
    {"SparseSoftmaxCrossEntropyWithLogits", .pattern = "bc,b->b,bc"},
    {"CTCLoss CTCLossV2", .pattern = "tbc,n_,n,b->b,tbc"},
    {"CTCGreedyDecoder", .pattern = "_b_,b->_2,_,2,b1"},
    {"GRUBlockCell", .pattern = "b_,bc->bc+"},
    {"LSTMBlockCell", .pattern = "b_,bc,bc->bc+"},
    {"BlockLSTM BlockLSTMV2", .pattern = ",tb_,bc,bc->tbc+"},
    {"IsotonicRegression", .pattern = "S->S,S"},
};

const HolmRows NN_RULES = HOLM_ROWS(RULES);
