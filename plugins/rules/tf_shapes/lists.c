// Tensor lists, whose variant holds the type of their elements, and the arrays
// and stacks of TensorFlow 1.

#include "plugins/rules/tf_shapes/families.h"

// The shape of the elements of the list in `operand`.
static HolmShape held_by(HolmInference *in, size_t operand) {
  const HolmType *element = holm_infer_subtype(in, operand);
  return element ? holm_type_shape(element) : HOLM_UNRANKED;
}

// What result 0 says of its elements, or NULL.
static const HolmType *declared_element(const HolmInference *in) {
  if (!in->num_results) return NULL;
  HolmAttrList subtypes =
      holm_type_params(holm_value_element(holm_op_result(in->op, 0)));
  return subtypes.size == 1 ? holm_attr_type(subtypes.data[0]) : NULL;
}

static void give_list(HolmInference *in, const HolmType *element,
                      HolmShape shape) {
  holm_infer_result_holding(
      in, 0,
      element ? holm_type_tensor(holm_type_element(element), shape) : NULL);
}

static void create(HolmInference *in) {
  holm_infer_ranked(in, 1, 0);
  const HolmType *element = declared_element(in);
  give_list(
      in,
      element ? element : holm_attr_type(holm_infer_attr(in, "element_dtype")),
      holm_infer_as_shape(in, 0));
}

// The variant is the operand with the shape of the elements. The list may later
// take any of that shape, whatever it starts with.
static void from_tensor(HolmInference *in) {
  HolmShape allowed = holm_infer_as_shape(in, (size_t)in->variant);
  holm_infer_same_shape(in, holm_shape_from(holm_infer_at_least(in, 0, 1), 1),
                        allowed);
  give_list(in, holm_infer_element(in, 0), allowed);
}

static void split(HolmInference *in) {
  give_list(in, holm_infer_element(in, 0), holm_infer_as_shape(in, 1));
}

static void same_list(HolmInference *in) {
  holm_infer_result_holding(in, 0, holm_infer_subtype(in, 0));
}

// The variant is the operand with the shape of the elements. Lists that lose
// that shape, as gradients do, must not be refused for it.
static HolmShape element_shape(HolmInference *in) {
  HolmShape given = holm_infer_as_shape(in, (size_t)in->variant);
  HolmShape held = held_by(in, 0);
  return holm_shape_is_compatible(held, given)
             ? holm_shape_meet(in->arena, held, given)
             : HOLM_UNRANKED;
}

static void get_item(HolmInference *in) {
  holm_infer_result(in, 0, element_shape(in));
}

static void pop_back(HolmInference *in) {
  same_list(in);
  holm_infer_result(in, 1, element_shape(in));
}

static void stack(HolmInference *in) {
  int64_t count = holm_infer_int(in, "num_elements");
  holm_infer_result(in, 0,
                    holm_shape_insert(in->arena, element_shape(in), 0,
                                      count < 0 ? HOLM_DYNAMIC : count));
}

static void gather(HolmInference *in) {
  holm_infer_result(
      in, 0,
      holm_shape_insert(in->arena, element_shape(in), 0,
                        holm_shape_size(holm_infer_shape(in, 1))));
}

static void concat(HolmInference *in) {
  HolmShape element = in->variant ? element_shape(in) : held_by(in, 0);
  holm_infer_result(in, 0,
                    holm_shape_with(in->arena, element, 0, HOLM_DYNAMIC));
  holm_infer_result(in, 1, HOLM_SHAPE(HOLM_DYNAMIC));
}

// A size that the type does not give may be known when the op runs.
static void tell_element_shape(HolmInference *in) {
  HolmShape held = held_by(in, 0);
  if (!held.rank) return;
  holm_infer_result(in, 0, HOLM_SHAPE((int64_t)held.rank));
  holm_infer_result_ints(in, 0, (HolmInts){held.dims, held.rank});
}

static const HolmInferRule RULES[] = {
    {"EmptyTensorList TensorListReserve", .infer = create},
    {"TensorListFromTensor", .infer = from_tensor, .variant = 1},
    {"TensorListScatter TensorListScatterV2", .infer = from_tensor,
     .variant = 2},
    {"TensorListSplit", .infer = split},
    {"TensorListPushBack TensorListResize TensorListScatterIntoExistingList "
     "TensorListSetItem",
     .infer = same_list},
    {"TensorListGetItem", .infer = get_item, .variant = 2},
    {"TensorListPopBack", .infer = pop_back, .variant = 1},
    {"TensorListStack", .infer = stack, .variant = 1},
    {"TensorListGather", .infer = gather, .variant = 2},
    {"TensorListConcat", .infer = concat},
    {"TensorListConcatV2", .infer = concat, .variant = 1},
    {"TensorListElementShape", .infer = tell_element_shape},
    {"TensorListLength TensorMapHasKey TensorMapSize", .pattern = "*->"},
    {"TensorListConcatLists TensorListPushBackBatch", .pattern = "S->S"},
    {"EmptyTensorMap TensorMapErase TensorMapInsert", .pattern = "*->"},
    {"OptionalFromValue OptionalHasValue OptionalNone", .pattern = "*->"},

    {"TensorArrayGradV3 TensorArrayV3", .pattern = "*->2,"},
    {"TensorArrayScatterV3 TensorArraySizeV3 TensorArraySplitV3 "
     "TensorArrayWriteV3",
     .pattern = "*->"},
    {"TensorArrayGatherV3", .pattern = "*,n->n{element_shape}"},
    {"TensorArrayConcatV3", .pattern = "*->_{element_shape_except0},_"},
    {"StackV2", .pattern = "*->2"},
    {"StackPushV2", .pattern = "*,S->S"},
};

const HolmRows LIST_RULES = HOLM_ROWS(RULES);
