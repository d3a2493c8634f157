// Tensor lists, and the arrays and stacks of TensorFlow 1. The variant of a
// list and the handle of an array hold the type of the elements.

#include "holm/dialects/tf_executor.h"
#include "plugins/rules/tf_shapes/families.h"

// The shape of the elements of the list or the array in `operand`.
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

// A tensor with the elements of `model`, or NULL if that has none.
static const HolmType *with_shape(const HolmType *model, HolmShape shape) {
  if (!model) return NULL;
  const HolmType *element = holm_type_element(model);
  HolmTypeKind kind = holm_type_kind(element);
  return kind == HOLM_TYPE_NONE || kind == HOLM_TYPE_TUPLE ||
                 kind == HOLM_TYPE_FUNCTION
             ? NULL
             : holm_type_tensor(element, shape);
}

// What two claims about the elements say together. Lists that lose their shape,
// as gradients do, must not be refused for it.
static HolmShape agreed(HolmInference *in, HolmShape held, HolmShape given) {
  return holm_shape_is_compatible(held, given)
             ? holm_shape_meet(in->arena, held, given)
             : HOLM_UNRANKED;
}

// ## Lists

static void give_list(HolmInference *in, const HolmType *element,
                      HolmShape shape) {
  holm_infer_result_holding(in, 0, with_shape(element, shape));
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

// The variant is the operand with the shape of the elements.
static HolmShape element_shape(HolmInference *in) {
  HolmShape given = holm_infer_as_shape(in, (size_t)in->variant);
  return agreed(in, held_by(in, 0), given);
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

// Says that result 0 is a tensor of `shape`, of lists or of the two parts of a
// handle, whose elements have the type `element` unless that is NULL.
static void give_holders(HolmInference *in, HolmShape shape,
                         const HolmType *element) {
  holm_infer_result_holding(in, 0, element);
  holm_infer_result_type(
      in, 0,
      in->problem || !in->results[0].type
          ? NULL
          : holm_type_tensor(holm_type_element(in->results[0].type), shape));
}

static void push_back_batch(HolmInference *in) {
  give_holders(in, holm_infer_shape(in, 0), holm_infer_subtype(in, 0));
}

static void concat_lists(HolmInference *in) {
  const HolmType *element = holm_infer_subtype(in, 0);
  give_holders(
      in, holm_infer_shape(in, 0),
      element ? with_shape(element, holm_shape_join(in->arena, held_by(in, 0),
                                                    held_by(in, 1)))
              : NULL);
}

// ## Arrays

static void give_array(HolmInference *in, const HolmType *element) {
  give_holders(in, HOLM_SHAPE(2), element);
  holm_infer_result(in, 1, HOLM_SCALAR);
}

static HolmShape shape_in_attr(HolmInference *in, const char *name) {
  return holm_shape_of_attr(in->arena, holm_infer_attr(in, name));
}

// An array refuses an element of any other shape. As in TensorFlow, the handle
// tells of it only if all elements have the same.
static void create_array(HolmInference *in) {
  HolmShape shape = shape_in_attr(in, "element_shape");
  const HolmType *element = holm_attr_type(holm_infer_attr(in, "dtype"));
  bool is_uniform =
      holm_shape_is_static(shape) ||
      (!shape.is_unranked && holm_infer_bool(in, "identical_element_shapes"));
  give_array(in, is_uniform ? with_shape(element, shape) : NULL);
}

// Gradients have the shape of the elements, after any sizes in the operand that
// the variant names. Inside a loop of Switch and Merge, TensorFlow leaves their
// handle without a subtype, and so does this.
static void gradient_array(HolmInference *in) {
  HolmShape shape = holm_shape_concat(
      in->arena,
      in->variant ? holm_infer_as_shape(in, (size_t)in->variant) : HOLM_SCALAR,
      held_by(in, 0));
  bool tells = !shape.is_unranked &&
               !holm_op_is(holm_value_op(holm_op_operand(in->op, 0)),
                           HOLM_TF_EXECUTOR_ENTER);
  give_array(in, tells ? with_shape(holm_infer_subtype(in, 0), shape) : NULL);
}

static void read_array(HolmInference *in) {
  holm_infer_result(in, 0, held_by(in, 0));
}

static void gather_array(HolmInference *in) {
  HolmShape element =
      agreed(in, held_by(in, 0), shape_in_attr(in, "element_shape"));
  holm_infer_result(
      in, 0,
      holm_shape_concat(in->arena, holm_infer_ranked(in, 1, 1), element));
}

static void concat_array(HolmInference *in) {
  HolmShape rest = agreed(in, holm_shape_from(held_by(in, 0), 1),
                          shape_in_attr(in, "element_shape_except0"));
  holm_infer_result(in, 0, holm_shape_insert(in->arena, rest, 0, HOLM_DYNAMIC));
  holm_infer_result(in, 1, HOLM_SHAPE(HOLM_DYNAMIC));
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
    {"TensorListConcatLists", .infer = concat_lists},
    {"TensorListPushBackBatch", .infer = push_back_batch},
    {"EmptyTensorMap TensorMapErase TensorMapInsert", .pattern = "*->"},
    {"OptionalFromValue OptionalHasValue OptionalNone", .pattern = "*->"},

    {"TensorArrayV3", .infer = create_array},
    {"TensorArrayGradV3", .infer = gradient_array},
    {"TensorArrayGradWithShape", .infer = gradient_array, .variant = 2},
    {"TensorArrayReadV3", .infer = read_array},
    {"TensorArrayScatterV3 TensorArraySizeV3 TensorArraySplitV3 "
     "TensorArrayWriteV3",
     .pattern = "*->"},
    {"TensorArrayGatherV3", .infer = gather_array},
    {"TensorArrayConcatV3", .infer = concat_array},
    {"StackV2", .pattern = "*->2"},
    {"StackPushV2", .pattern = "*,S->S"},
};

const HolmRows LIST_RULES = HOLM_ROWS(RULES);
