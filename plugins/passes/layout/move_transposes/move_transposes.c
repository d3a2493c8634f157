// Moves transposes towards one end of a block, where opposite ones cancel:
//
//   Transpose(Relu(%x))    <=  begin    end  =>    Relu(Transpose(%x))
//
// Towards the end they also pass ops whose attributes or constants can follow.
// An op that a model can ask for by name keeps its layout.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/tensor.h"
#include "holm/strings.h"
#include "plugins/passes/layout/lib/permutation.h"

#define ELEMENTWISE                                                           \
  "tf.Add tf.AddV2 tf.Elu tf.LeakyRelu tf.Maximum tf.Minimum tf.Mul tf.Relu " \
  "tf.Relu6 "                                                                 \
  "tf.Selu tf.Sigmoid tf.Softplus tf.Sub tf.Tanh"
#define WITH_FORMAT "tf.FusedBatchNormV2 tf.FusedBatchNormV3 tf.MaxPool"

typedef struct Mover {
  HolmArena *arena;
  HolmOpList pending;  // No transposes, as those may be erased.
} Mover;

// A transpose by a constant.
typedef struct Transpose {
  HolmOp *op;
  HolmOp *order;
  Permutation permutation;
} Transpose;

static const HolmAttr *constant_of(const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  return holm_op_is(op, HOLM_TF_CONST) && !holm_node_is_fed(op)
             ? holm_op_attr(op, "value")
             : NULL;
}

static bool read_transpose(HolmOp *op, Transpose *transpose) {
  if (!holm_op_is(op, "tf.Transpose") || holm_node_is_fed(op)) return false;
  *transpose =
      (Transpose){.op = op, .order = holm_value_op(holm_op_operand(op, 1))};
  return permutation_of_attr(constant_of(holm_op_operand(op, 1)),
                             &transpose->permutation) &&
         permutation_fits(transpose->permutation,
                          holm_op_operand_type(op, 0)) &&
         permutation_fits(transpose->permutation, holm_op_result_type(op, 0));
}

// Reads a transpose beside `op` that is like `first`, or else becomes that.
static bool read_alike(HolmOp *candidate, const HolmOp *op, Transpose *first) {
  Transpose own;
  if (!read_transpose(candidate, &own) ||
      holm_op_block(candidate) != holm_op_block(op))
    return false;
  if (!first->op) *first = own;
  return permutation_equal(first->permutation, own.permutation);
}

static bool is_among(const HolmOp *op, const char *names) {
  return holm_words_contain(holm_str(names), holm_op_name(op));
}

static void look_at(Mover *mover, HolmOp *op) {
  if (op && !holm_op_is(op, "tf.Transpose"))
    HOLM_PUSH(mover->arena, &mover->pending, op);
}

static void erase_if_unused(HolmOp *transpose) {
  if (!holm_op_is_used(transpose) && !holm_node_is_addressed(transpose))
    holm_op_erase(transpose);
}

// The constant goes first in its block, where it serves any new place.
static HolmValue *add_transpose(HolmOp *anchor, HolmValue *value,
                                const Transpose *like) {
  HolmOp *first = holm_block_first(holm_op_block(like->order));
  if (first != like->order) holm_op_move_before(like->order, first);
  HolmValue *operands[] = {value, holm_op_result(like->order, 0)};
  const HolmType *type =
      permutation_apply(like->permutation, holm_value_type(value));
  HolmOp *op = holm_op_create_before(
      anchor, &(HolmOpSpec){.name = "tf.Transpose",
                            .loc = holm_op_loc(like->op),
                            .operands = {operands, 2, 0},
                            .result_types = {&type, 1, 0}});
  if (holm_tf_device_of(like->op).size)
    holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR,
                     holm_op_attr(like->op, HOLM_TF_DEVICE_ATTR));
  return holm_op_result(op, 0);
}

static void set_result_type(HolmOp *op, const HolmType *type) {
  holm_value_set_type(holm_op_result(op, 0), type);
  holm_op_set_attr(op, "_output_shapes", NULL);
}

// ## Towards the beginning

static bool gives_only_transposes(const HolmOp *op, Transpose *first) {
  HOLM_FOR_USES (use, holm_op_result(op, 0)) {
    HolmOp *user = holm_use_op(use);
    if (!read_alike(user, op, first) || holm_node_is_addressed(user) ||
        holm_op_result_type(user, 0) != holm_op_result_type(first->op, 0))
      return false;
  }
  for (size_t i = 0; first->op && i < holm_op_num_operands(op); i++) {
    HolmShape shape = holm_value_shape(holm_op_operand(op, i));
    if (!holm_shape_has_rank(shape, first->permutation.rank) &&
        !(shape.is_unranked && holm_op_num_operands(op) == 1))
      return false;
  }
  return first->op != NULL;
}

static void move_before(Mover *mover, HolmOp *op) {
  Transpose first = {0};
  if (!is_among(op, ELEMENTWISE) || !gives_only_transposes(op, &first)) return;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    look_at(mover, holm_value_op(holm_op_operand(op, i)));
    holm_op_set_operand(op, i,
                        add_transpose(op, holm_op_operand(op, i), &first));
  }
  HolmValue *result = holm_op_result(op, 0);
  set_result_type(op, holm_op_result_type(first.op, 0));
  HolmOpList transposes = {0};
  HOLM_FOR_USES (use, result)
    HOLM_PUSH(mover->arena, &transposes, holm_use_op(use));
  for (size_t i = 0; i < transposes.size; i++)
    holm_op_replace(transposes.data[i], (HolmValueList){&result, 1, 0});
}

// ## Towards the end

// Gives `op` a constant like its second operand, with other numbers.
static void set_numbers(HolmArena *arena, HolmOp *op, const int64_t *numbers) {
  const HolmType *type = holm_attr_type(constant_of(holm_op_operand(op, 1)));
  HolmTensor tensor;
  holm_tensor_describe(holm_type_element(type), holm_type_shape(type), &tensor);
  holm_tensor_allocate(arena, &tensor);
  for (size_t i = 0; i < tensor.count; i++)
    holm_tensor_set_int(&tensor, i, numbers[i]);
  holm_op_set_operand(op, 1,
                      holm_tf_const_before(op, holm_tensor_to_attr(&tensor)));
}

static bool fold_into_pad(HolmArena *arena, HolmOp *op,
                          Permutation permutation) {
  const HolmAttr *paddings = constant_of(holm_op_operand(op, 1));
  if (holm_attr_kind(paddings) != HOLM_ATTR_DENSE ||
      holm_attr_num_elements(paddings) != 2 * permutation.rank)
    return false;
  int64_t moved[2 * MAX_PERMUTED] = {0};
  for (size_t i = 0; i < 2 * permutation.rank; i++)
    moved[2 * (size_t)permutation.from[i / 2] + i % 2] =
        holm_attr_int_at(paddings, i);
  set_numbers(arena, op, moved);
  return true;
}

// Without keep_dims no transpose follows, so the dimensions that are left have
// to be in their order already.
static bool fold_into_mean(HolmArena *arena, HolmOp *op,
                           Permutation permutation, bool keeps_dims) {
  const HolmAttr *axes = constant_of(holm_op_operand(op, 1));
  size_t count = holm_attr_num_elements(axes);
  if (holm_attr_kind(axes) != HOLM_ATTR_DENSE || count > permutation.rank)
    return false;
  int64_t moved[MAX_PERMUTED] = {0}, rank = (int64_t)permutation.rank,
          last = -1;
  bool is_reduced[MAX_PERMUTED] = {0};
  for (size_t i = 0; i < count; i++) {
    int64_t axis = holm_attr_int_at(axes, i);
    if (axis < -rank || axis >= rank) return false;
    is_reduced[(axis + rank) % rank] = true;
    moved[i] = permutation.from[(axis + rank) % rank];
  }
  for (int64_t i = 0; !keeps_dims && i < rank; i++) {
    if (is_reduced[i]) continue;
    if (permutation.from[i] < last) return false;
    last = permutation.from[i];
  }
  set_numbers(arena, op, moved);
  return true;
}

static bool fold_into(HolmArena *arena, HolmOp *op, Permutation permutation,
                      bool gives_layout) {
  if (holm_op_is(op, "tf.Pad")) return fold_into_pad(arena, op, permutation);
  if (holm_op_is(op, "tf.Mean"))
    return fold_into_mean(arena, op, permutation, gives_layout);
  if (!layout_of(op).size ||
      !permutation_equal(permutation, permutation_to(layout_of(op))))
    return false;
  holm_op_set_attrs(op, layout_flip_attrs(arena, op, false));
  return true;
}

static void transpose_result(Mover *mover, HolmOp *op, const Transpose *like) {
  HolmValue *result = holm_op_result(op, 0);
  set_result_type(op, permutation_apply(permutation_inverse(like->permutation),
                                        holm_value_type(result)));
  HolmValue *transposed = add_transpose(holm_op_next(op), result, like);
  holm_value_replace_uses(result, transposed);
  holm_op_set_operand(holm_value_op(transposed), 0, result);
  HOLM_FOR_USES (use, transposed) look_at(mover, holm_use_op(use));
}

static void move_after(Mover *mover, HolmOp *op, bool folds) {
  bool is_elementwise = is_among(op, ELEMENTWISE);
  if (!is_elementwise &&
      !(folds && is_among(op, WITH_FORMAT " tf.Mean tf.Pad")))
    return;
  size_t count = is_elementwise ? holm_op_num_operands(op) : 1;
  bool gives_layout = !holm_op_is(op, "tf.Mean") ||
                      holm_attr_is_true(holm_op_attr(op, "keep_dims"));
  Transpose first = {0};
  for (size_t i = 0; i < count; i++) {
    if (!read_alike(holm_value_op(holm_op_operand(op, i)), op, &first)) return;
  }
  if (!first.op ||
      (gives_layout &&
       !permutation_fits(first.permutation, holm_op_result_type(op, 0))) ||
      (!is_elementwise &&
       !fold_into(mover->arena, op, first.permutation, gives_layout)))
    return;
  if (gives_layout) transpose_result(mover, op, &first);
  for (size_t i = 0; i < count; i++) {
    HolmOp *transpose = holm_value_op(holm_op_operand(op, i));
    holm_op_set_operand(op, i, holm_op_operand(transpose, 0));
    erase_if_unused(transpose);
  }
  if (is_elementwise) look_at(mover, op);
}

// ## Cancelling

static void cancel(HolmOp *op) {
  Transpose outer, inner = {0};
  if (!read_transpose(op, &outer) || holm_node_is_addressed(op)) return;
  HolmValue *input = holm_op_operand(op, 0);
  bool is_identity = true;
  for (size_t i = 0; i < outer.permutation.rank; i++)
    is_identity &= outer.permutation.from[i] == (int64_t)i;
  if (!is_identity) {
    if (!read_transpose(holm_value_op(input), &inner) ||
        !permutation_equal(inner.permutation,
                           permutation_inverse(outer.permutation)))
      return;
    input = holm_op_operand(inner.op, 0);
  }
  input = holm_cast_for(holm_op_result(op, 0), input, op);
  holm_op_replace(op, (HolmValueList){&input, 1, 0});
  if (!is_identity) erase_if_unused(inner.op);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmStr direction = holm_pass_string(pass, "direction");
  bool to_end = holm_str_is(direction, "end");
  if (!to_end && !holm_str_is(direction, "begin"))
    return holm_op_error(func, "has no end called '%s'; choose begin or end",
                         direction.data);
  Mover mover = {.arena = holm_pass_arena(pass)};
  HOLM_WALK (op, func) {
    if (!holm_op_is(op, "tf.Transpose")) continue;
    if (!to_end) look_at(&mover, holm_value_op(holm_op_operand(op, 0)));
    HOLM_FOR_USES (use, holm_op_result(op, 0)) {
      if (to_end) look_at(&mover, holm_use_op(use));
    }
  }
  while (mover.pending.size) {
    HolmOp *op = HOLM_POP(&mover.pending);
    if (holm_node_is_addressed(op)) continue;
    if (to_end) {
      move_after(&mover, op, holm_pass_bool(pass, "fold-transpose-in-ops"));
    } else {
      move_before(&mover, op);
    }
  }
  HOLM_WALK (op, func) cancel(op);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"direction", HOLM_OPTION_STRING, "begin",
     "Where to move them: begin or end"},
    {"fold-transpose-in-ops", HOLM_OPTION_BOOL, "true",
     "Also pass Pad, Mean, MaxPool and batch norms"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-move-transposes",
        .summary =
            "Move transposes to one end of a block, and cancel opposite ones",
        .anchor = HOLM_FUNC, .needs = "dialect:func dialect:tf",
        .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run,
        .options = HOLM_ROWS(OPTIONS));
