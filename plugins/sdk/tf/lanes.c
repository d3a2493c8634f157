#include "holm/sdk/lanes.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/nodes.h"

// Lists with an entry for each lane.
static const char *const PER_LANE_ATTRS[] = {"T", "Tout", "output_shapes",
                                             "_output_shapes"};

static bool is_loop(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_WHILE_REGION);
}

// Whether the operands of `op` go into its lanes.
static bool carries_operands(const HolmOp *op) {
  return is_loop(op) ||
         (holm_op_is(op, HOLM_TF_IDENTITY_N) && holm_tf_is_identity(op));
}

static HolmOp *yield_of(const HolmOp *op, size_t region) {
  return holm_block_terminator(holm_op_body(op, region));
}

bool holm_has_lanes(const HolmOp *op) {
  if (!holm_op_num_regions(op)) return carries_operands(op);
  if (holm_op_is(op, HOLM_TF_DEVICE_LAUNCH) ||
      holm_op_is(op, HOLM_TF_DEVICE_CLUSTER))
    return holm_op_num_operands(yield_of(op, 0)) == holm_op_num_results(op);
  return is_loop(op) || holm_op_is(op, HOLM_TF_IF_REGION) ||
         holm_op_is(op, HOLM_TF_CASE_REGION);
}

size_t holm_lanes_read_by_gradient(const HolmOp *loop) {
  enum { COUNT = 2 };
  int64_t count =
      holm_attr_as_int(holm_op_attr(loop, HOLM_LANES_NUM_ORIGINAL_ATTR));
  if (count < COUNT || (uint64_t)count > holm_op_num_results(loop)) return 0;
  for (size_t i = 0; i < COUNT; i++) {
    const HolmType *type = holm_type_element(holm_op_result_type(loop, i));
    if (holm_type_kind(type) != HOLM_TYPE_INTEGER) return 0;
  }
  return COUNT;
}

HolmValue *holm_lane_of_value(HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  if (op) return holm_has_lanes(op) ? value : NULL;
  op = holm_block_parent(holm_value_block(value));
  return is_loop(op) ? holm_op_result(op, holm_value_index(value)) : NULL;
}

HolmValue *holm_lane_of_operand(const HolmOp *op, size_t index) {
  if (!holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR))
    return carries_operands(op) ? holm_op_result(op, index) : NULL;
  const HolmOp *parent = holm_op_parent(op);
  if (!holm_has_lanes(parent)) return NULL;
  // A loop's condition yields its predicate first.
  if (is_loop(parent) && holm_op_block(op) == holm_tf_while_cond(parent))
    return index ? holm_op_result(parent, index - 1) : NULL;
  return holm_op_result(parent, index);
}

void holm_lane_collect_inputs(HolmArena *arena, const HolmValue *lane,
                              HolmValueList *inputs) {
  const HolmOp *op = holm_value_op(lane);
  size_t index = holm_value_index(lane);
  if (carries_operands(op))
    HOLM_PUSH(arena, inputs, holm_op_operand(op, index));
  for (size_t i = is_loop(op); i < holm_op_num_regions(op); i++)
    HOLM_PUSH(arena, inputs, holm_op_operand(yield_of(op, i), index));
}

void holm_lane_collect_outputs(HolmArena *arena, HolmValue *lane,
                               HolmValueList *outputs) {
  const HolmOp *op = holm_value_op(lane);
  HOLM_PUSH(arena, outputs, lane);
  if (!is_loop(op)) return;
  for (size_t i = 0; i < holm_op_num_regions(op); i++)
    HOLM_PUSH(arena, outputs,
              holm_block_arg(holm_op_body(op, i), holm_value_index(lane)));
}

void holm_lanes_erase_inputs(HolmArena *arena, HolmOp *op, const bool *erase) {
  if (carries_operands(op)) holm_op_erase_operands(op, erase);
  for (size_t i = is_loop(op); i < holm_op_num_regions(op); i++)
    holm_op_erase_operands(yield_of(op, i), erase);
  if (!is_loop(op) || holm_op_num_operands(yield_of(op, 0)) == 1) return;

  size_t count = holm_op_num_results(op);
  bool *after_predicate = HOLM_NEW(arena, bool, 1 + count);
  memcpy(after_predicate + 1, erase, count * sizeof *erase);
  holm_op_erase_operands(yield_of(op, 0), after_predicate);
}

void holm_lanes_filter_list(HolmArena *arena, HolmOp *op, const char *name,
                            const bool *erase, size_t count) {
  const HolmAttr *list = holm_op_attr(op, name);
  HolmAttrList items = holm_attr_items(list);
  if (holm_attr_kind(list) != HOLM_ATTR_ARRAY || items.size != count) return;
  HolmAttrList kept = {0};
  for (size_t i = 0; i < items.size; i++) {
    if (!erase[i]) HOLM_PUSH(arena, &kept, items.data[i]);
  }
  holm_op_set_attr(op, name, holm_attr_array(holm_op_context(op), kept));
}

// Returns, for each i up to `count`, how many lanes before lane i stay.
static const int64_t *count_kept(HolmArena *arena, const bool *erase,
                                 size_t count) {
  int64_t *num_kept = HOLM_NEW(arena, int64_t, count + 1);
  for (size_t i = 0; i < count; i++) num_kept[i + 1] = num_kept[i] + !erase[i];
  return num_kept;
}

void holm_lanes_renumber(HolmArena *arena, HolmOp *op, const char *name,
                         const bool *erase, size_t count) {
  const HolmAttr *list = holm_op_attr(op, name);
  if (holm_attr_kind(list) != HOLM_ATTR_ARRAY) return;
  const int64_t *num_kept = count_kept(arena, erase, count);
  HolmAttrList positions = holm_attr_items(list);
  HolmAttrList kept = {0};
  for (size_t i = 0; i < positions.size; i++) {
    const HolmAttr *position = positions.data[i];
    uint64_t lane = (uint64_t)holm_attr_as_int(position);
    // TensorFlow's passes leave positions behind that name no operand any more.
    if (holm_attr_kind(position) == HOLM_ATTR_INTEGER && lane < count &&
        !erase[lane])
      HOLM_PUSH(arena, &kept,
                holm_attr_integer(holm_attr_type(position), num_kept[lane]));
  }
  holm_op_set_attr(op, name, holm_attr_array(holm_op_context(op), kept));
}

static void update_loop_positions(HolmArena *arena, HolmOp *loop,
                                  const bool *erase) {
  size_t count = holm_op_num_results(loop);
  holm_lanes_renumber(arena, loop, HOLM_LANES_READ_ONLY_ATTR, erase, count);
  const HolmAttr *original = holm_op_attr(loop, HOLM_LANES_NUM_ORIGINAL_ATTR);
  if (holm_attr_kind(original) != HOLM_ATTR_INTEGER) return;
  uint64_t end = (uint64_t)holm_attr_as_int(original);
  int64_t kept = count_kept(arena, erase, count)[end < count ? end : count];
  holm_op_set_attr(loop, HOLM_LANES_NUM_ORIGINAL_ATTR,
                   holm_attr_integer(holm_attr_type(original), kept));
}

void holm_lanes_erase_outputs(HolmArena *arena, HolmOp *op, const bool *erase) {
  for (size_t i = 0; i < HOLM_COUNT(PER_LANE_ATTRS); i++) {
    holm_lanes_filter_list(arena, op, PER_LANE_ATTRS[i], erase,
                           holm_op_num_results(op));
  }
  if (is_loop(op) || holm_op_is(op, HOLM_TF_WHILE))
    update_loop_positions(arena, op, erase);
  if (is_loop(op)) {
    holm_block_erase_args(holm_tf_while_cond(op), erase);
    holm_block_erase_args(holm_tf_while_body(op), erase);
  }
  holm_op_erase_results(op, erase);
}

bool holm_yields_result_of(const HolmOp *op, size_t region,
                           const HolmOp *outer) {
  const HolmOp *yield = yield_of(op, region);
  for (size_t i = 0; i < holm_op_num_operands(yield); i++) {
    if (holm_value_op(holm_op_operand(yield, i)) == outer) return true;
  }
  return false;
}

HolmValue *holm_lane_outer_value(const HolmValue *lane) {
  const HolmOp *op = holm_value_op(lane);
  size_t index = holm_value_index(lane);
  HolmValue *value = holm_op_operand(yield_of(op, 0), index);
  if (holm_value_block(value) == holm_op_body(op, 0) ||
      holm_value_op(value) == op ||
      holm_value_type(value) != holm_value_type(lane))
    return NULL;
  for (size_t i = 1; i < holm_op_num_regions(op); i++) {
    if (holm_op_operand(yield_of(op, i), index) != value) return NULL;
  }
  return value;
}

void holm_lanes_bypass_outer(HolmArena *arena, HolmOp *op,
                             bool (*accepts)(const HolmValue *lane)) {
  if (holm_node_is_addressed(op)) return;
  bool *erase = NULL;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *lane = holm_op_result(op, i);
    HolmValue *outer = holm_lane_outer_value(lane);
    if (!outer || (accepts && !accepts(lane))) continue;
    if (!erase) erase = HOLM_NEW(arena, bool, holm_op_num_results(op));
    erase[i] = true;
    holm_value_replace_uses(lane, outer);
  }
  if (!erase) return;
  holm_lanes_erase_inputs(arena, op, erase);
  holm_lanes_erase_outputs(arena, op, erase);
}
