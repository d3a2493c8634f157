// Gives each op that has a data format the one that is asked for, or the one
// that suits the module's GPUs, with transposes around it:
//
//   Conv2D(%x) {NCHW}    =>    Transpose(Conv2D(Transpose(%x)) {NHWC})

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/builder.h"
#include "holm/sdk/device_name.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"
#include "plugins/passes/layout/lib/permutation.h"

// The first compute capability with tensor cores, which want NHWC for halves.
enum { TENSOR_CORES = 7 };

typedef enum Taste {
  LIKE_CONVOLUTION,
  LIKE_GRADIENT,
  LIKE_NORM,
  LIKES_NCHW,
  LIKES_NHWC,
  NO_TASTE
} Taste;

typedef struct Row {
  const char *op;
  uint32_t images;  // A bit for each operand that is laid out.
  bool gives_image;
  bool takes_sizes;  // Its first operand is the shape of that result.
  Taste taste;
} Row;

static const Row ROWS[] = {
    {"tf.AvgPool", 1, true, false, NO_TASTE},
    {"tf.BiasAdd", 1, true, false, LIKES_NHWC},
    {"tf.Conv2D", 1, true, false, LIKE_CONVOLUTION},
    {"tf.Conv2DBackpropFilter", 5, false, false, LIKE_GRADIENT},
    {"tf.Conv2DBackpropInput", 4, true, true, LIKE_GRADIENT},
    {"tf.DepthwiseConv2dNative", 1, true, false, NO_TASTE},
    {"tf.FusedBatchNorm", 1, true, false, NO_TASTE},
    {"tf.FusedBatchNormGradV3", 3, true, false, LIKE_GRADIENT},
    {"tf.FusedBatchNormV2", 1, true, false, LIKE_NORM},
    {"tf.FusedBatchNormV3", 1, true, false, LIKE_NORM},
    {"tf.MaxPool", 1, true, false, LIKES_NCHW},
};

typedef struct Gpus {
  bool exist;
  bool have_tensor_cores;
} Gpus;

static void note_device(Gpus *gpus, const HolmAttr *name,
                        const HolmAttr *metadata) {
  if (!holm_device_name_has_type(holm_attr_as_str(name), "GPU")) return;
  HolmAttrList capability = holm_attr_items(metadata);
  gpus->exist = true;
  gpus->have_tensor_cores |=
      capability.size && holm_attr_as_int(capability.data[0]) >= TENSOR_CORES;
}

static Gpus find_gpus(const HolmOp *func) {
  const HolmAttr *devices = holm_op_attr(holm_op_parent(func), "tf.devices");
  Gpus gpus = {0};
  for (size_t i = 0; i < holm_dict_size(devices); i++)
    note_device(&gpus, holm_dict_entry(devices, i).name,
                holm_dict_entry(devices, i).value);
  HolmAttrList names = holm_attr_kind(devices) == HOLM_ATTR_ARRAY
                           ? holm_attr_items(devices)
                           : (HolmAttrList){0};
  for (size_t i = 0; i < names.size; i++)
    note_device(&gpus, names.data[i], NULL);
  return gpus;
}

static bool are_ones(const HolmAttr *list) {
  HolmAttrList items = holm_attr_items(list);
  for (size_t i = 0; i < items.size; i++) {
    if (holm_attr_as_int(items.data[i]) != 1) return false;
  }
  return true;
}

// Such a convolution is a product of matrices if its channels come last.
static bool is_pointwise(const HolmOp *conv) {
  HolmShape filter = holm_value_shape(holm_op_operand(conv, 1));
  return holm_shape_dim(filter, 0) == 1 && holm_shape_dim(filter, 1) == 1 &&
         are_ones(holm_op_attr(conv, "strides")) &&
         are_ones(holm_op_attr(conv, "dilations"));
}

// NULL if it has no better one than its own.
static const char *best_format(const HolmOp *op, Taste taste, Gpus gpus) {
  if (!gpus.exist || taste == NO_TASTE ||
      (taste == LIKE_NORM &&
       !holm_attr_is_true(holm_tf_attr(op, "is_training"))))
    return NULL;
  if (taste == LIKES_NCHW || taste == LIKES_NHWC)
    return taste == LIKES_NCHW ? "NCHW" : "NHWC";
  HolmDtype dtype = holm_dtype_of(holm_dtypes(holm_op_context(op)),
                                  holm_op_result_type(op, 0));
  if (dtype == HOLM_DT_HALF && gpus.have_tensor_cores) return "NHWC";
  if (taste != LIKE_CONVOLUTION) return "NCHW";
  if (dtype != HOLM_DT_HALF && dtype != HOLM_DT_FLOAT) return NULL;
  return is_pointwise(op) ? "NHWC" : "NCHW";
}

// Only its types say that a BiasAdd has four dimensions.
static bool fits(const HolmOp *op, const Row *row, Permutation permutation) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (i < MAX_PERMUTED && row->images >> i & 1 &&
        !permutation_fits(permutation, holm_op_operand_type(op, i)))
      return false;
  }
  return permutation_fits(permutation, holm_op_result_type(op, 0)) &&
         !(holm_op_is(op, "tf.BiasAdd") &&
           holm_value_shape(holm_op_operand(op, 0)).is_unranked &&
           holm_value_shape(holm_op_result(op, 0)).is_unranked);
}

static HolmValue *build_one(HolmBuilder *b, const char *name,
                            HolmValueList operands, const HolmAttr *attrs,
                            const HolmType *type) {
  return holm_op_result(
      holm_build_typed(b, name, operands, attrs, (HolmTypeList){&type, 1, 0}),
      0);
}

static HolmValue *build_order(HolmBuilder *b, Permutation permutation) {
  return holm_build_ints(b, 64, HOLM_SHAPE((int64_t)permutation.rank),
                         permutation.from);
}

static HolmValueList transpose_operands(HolmBuilder *b, const Row *row,
                                        HolmStr to) {
  HolmValueList operands = holm_op_operands(b->arena, b->anchor);
  if (row->takes_sizes) {
    const HolmAttr *formats = holm_attrs_with(b, NULL, "dst_format",
                                              holm_attr_string(b->context, to));
    formats =
        holm_attrs_with(b, formats, "src_format",
                        holm_attr_string(b->context, layout_of(b->anchor)));
    operands.data[0] =
        build_one(b, "tf.DataFormatVecPermute", HOLM_VALUES(operands.data[0]),
                  formats, holm_value_type(operands.data[0]));
  }
  HolmValue *order = build_order(b, permutation_to(to));
  for (size_t i = 0; i < operands.size && row->images >> i; i++) {
    if (row->images >> i & 1)
      operands.data[i] = build_one(
          b, "tf.Transpose", HOLM_VALUES(operands.data[i], order), NULL,
          permutation_apply(permutation_to(to),
                            holm_value_type(operands.data[i])));
  }
  return operands;
}

static void convert(HolmArena *arena, HolmOp *op, const Row *row, HolmStr to) {
  HolmBuilder b = holm_builder_at(arena, op);
  HolmValueList operands = transpose_operands(&b, row, to);
  HolmTypeList types = holm_value_types(arena, holm_op_results(arena, op));
  if (row->gives_image)
    types.data[0] = permutation_apply(permutation_to(to), types.data[0]);
  const HolmAttr *attrs = layout_flip_attrs(arena, op, true);
  if (holm_node_is_addressed(op) || types.size == 1)
    attrs = holm_attrs_with(
        &b, holm_attrs_with(&b, attrs, HOLM_TF_NODE_NAME_ATTR, NULL),
        HOLM_TF_PINNED_ATTR, NULL);
  HolmValueList results = holm_op_results(
      arena, holm_build_typed(&b, row->op, operands, attrs, types));
  if (row->gives_image) {
    HolmValue *order = build_order(&b, permutation_to(layout_of(op)));
    results.data[0] =
        build_one(&b, "tf.Transpose", HOLM_VALUES(results.data[0], order), NULL,
                  holm_op_result_type(op, 0));
  }
  holm_replace_all(&b, results);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmStr forced = holm_pass_string(pass, "force-data-format");
  if (forced.size && !holm_str_is(forced, "NHWC") &&
      !holm_str_is(forced, "NCHW"))
    return holm_op_error(func,
                         "cannot get the data format '%s'; choose NHWC or NCHW",
                         forced.data);
  Gpus gpus = find_gpus(func);
  HOLM_WALK (op, func) {
    for (const Row *row = ROWS; row < ROWS + HOLM_COUNT(ROWS); row++) {
      if (!holm_op_is(op, row->op)) continue;
      HolmStr to = forced.size
                       ? forced
                       : holm_str_or_empty(best_format(op, row->taste, gpus));
      if (to.size && layout_of(op).size && !holm_str_equal(to, layout_of(op)) &&
          !holm_node_is_fed(op) && fits(op, row, permutation_to(to)))
        convert(holm_pass_arena(pass), op, row, to);
      break;
    }
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"force-data-format", HOLM_OPTION_STRING, "",
     "NHWC or NCHW; without it, the module's GPUs decide"}};

HOLM_PASS_PLUGIN(
        .name = "tf-layout-assignment",
        .summary = "Change the data format of ops, with transposes around them",
        .anchor = HOLM_FUNC, .needs = "dialect:func dialect:tf",
        .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run,
        .options = HOLM_ROWS(OPTIONS));
