// Removes the mark that lets the values of a loop change their shapes, so that
// shape inference may give them those that they start with:
//
//   While(%x) {shape_invariant}    =>    While(%x)

#include "holm/dialects/func.h"
#include "holm/dialects/tf_device.h"
#include "holm/interfaces/control_flow.h"

// A loop whose very types say that a shape changes keeps the mark.
static bool changes_a_shape(const HolmOp *loop) {
  for (size_t i = 0;
       i < holm_op_num_results(loop) && i < holm_op_num_operands(loop); i++) {
    if (!holm_shape_is_compatible(
            holm_type_shape(holm_op_operand_type(loop, i)),
            holm_type_shape(holm_op_result_type(loop, i))))
      return true;
  }
  return false;
}

static void drop_in(HolmOp *root) {
  HOLM_WALK (op, root) {
    if (holm_flow_is_loop(op) && !changes_a_shape(op))
      holm_op_set_attr(op, "shape_invariant", NULL);
  }
}

static bool drop_everywhere(HolmPass *pass, HolmOp *func) {
  (void)pass;
  drop_in(func);
  return true;
}

static bool drop_in_clusters(HolmPass *pass, HolmOp *func) {
  (void)pass;
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_TF_DEVICE_CLUSTER)) drop_in(op);
  }
  return true;
}

static const HolmPassDef PASSES[] = {
    {.name = "tf-drop-while-shape-invariant",
     .summary = "Remove 'shape_invariant' from each loop",
     .anchor = HOLM_FUNC,
     .liberties = HOLM_LIBERTY_REFINES_TYPES,
     .run = drop_everywhere},
    {.name = "tf-drop-while-shape-invariant-in-device-cluster",
     .summary = "Remove 'shape_invariant' from each loop in a device cluster",
     .anchor = HOLM_FUNC,
     .liberties = HOLM_LIBERTY_REFINES_TYPES,
     .run = drop_in_clusters},
};

HOLM_PLUGIN(.name = "tf-drop-while-shape-invariant", .needs = "dialect:func",
            .passes = HOLM_ROWS(PASSES));
