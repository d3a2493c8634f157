#include "plugins/passes/lowering/lib/fan_out.h"

#include <stdlib.h>

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/islands.h"

static const HolmAttr *ids_of(const HolmOp *op) {
  return holm_tf_string_attr(op, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR);
}

// An earlier run may have named groups. To use such a name again would declare
// unrelated ops parallel.
static HolmIndices find_groups(HolmArena *arena, HolmOp *func, char letter) {
  HolmIndices groups = {0};
  const HolmAttr *last = NULL;
  HOLM_WALK (op, func) {
    const HolmAttr *ids = ids_of(op);
    if (!ids || ids == last) continue;
    last = ids;
    for (const char *at = holm_attr_as_str(ids).data;
         (at = strchr(at, letter));)
      HOLM_PUSH(arena, &groups, (uint32_t)strtoul(++at, NULL, 10));
  }
  holm_indices_sort_unique(&groups);
  return groups;
}

static bool has_parallel_ops(const HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (!graph) return false;
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    const HolmOp *op = holm_tf_executor_wrapped_op(node);
    if (holm_op_is(op, HOLM_TF_DEVICE_REPLICATE) ||
        holm_op_is(op, HOLM_TF_DEVICE_PARALLEL_EXECUTE))
      return true;
  }
  return false;
}

FanOut fan_out_create(HolmPass *pass, HolmOp *func, char letter) {
  FanOut fan_out = {.arena = holm_pass_arena(pass),
                    .is_legacy = holm_pass_bool(pass, FAN_OUT_LEGACY),
                    .letter = letter};
  // A list of edges would put the branches in sequence.
  if (fan_out.is_legacy && has_parallel_ops(func)) holm_edges_forget(func);
  if (!fan_out.is_legacy)
    fan_out.taken_groups = find_groups(fan_out.arena, func, letter);
  return fan_out;
}

static uint32_t take_group(FanOut *fan_out) {
  HolmIndices *taken = &fan_out->taken_groups;
  while (taken->size && taken->data[0] == fan_out->next_group) {
    *taken = (HolmIndices){taken->data + 1, taken->size - 1, 0};
    fan_out->next_group++;
  }
  return fan_out->next_group++;
}

HolmOp *fan_out_add_branch(FanOut *fan_out, HolmOp *island, HolmTypeList types,
                           HolmLoc yield_loc) {
  HolmArena *arena = fan_out->arena;
  HolmOpSpec spec = {.name = HOLM_TF_EXECUTOR_ISLAND,
                     .loc = holm_op_loc(island),
                     .operands = holm_op_operands(arena, island)};
  HOLM_PUSH_ALL(arena, &spec.result_types, types);
  HOLM_PUSH(arena, &spec.result_types,
            holm_value_type(holm_tf_executor_control(island)));
  HolmOpSpec yield = {.name = HOLM_TF_EXECUTOR_YIELD, .loc = yield_loc};
  HolmOp *branch = holm_op_create_with_body(island, &spec, &yield);
  HOLM_PUSH(arena, &fan_out->branches, branch);
  return holm_tf_executor_terminator(branch);
}

static HolmValue *join_branches(const FanOut *fan_out, HolmOp *island) {
  HolmValueList controls = {0};
  for (size_t i = 0; i < fan_out->branches.size; i++) {
    HOLM_PUSH(fan_out->arena, &controls,
              holm_tf_executor_control(fan_out->branches.data[i]));
  }
  HolmOp *join = holm_island_create(fan_out->arena, island, holm_op_loc(island),
                                    controls, (HolmValueList){0});
  // The passes that follow, and a model, need an op in each island.
  if (!fan_out->is_legacy &&
      (fan_out->letter == 'r' ||
       holm_op_attr(holm_symbol_table_around(island), "tf.versions")))
    holm_island_fill(fan_out->arena, join);
  return holm_tf_executor_control(join);
}

// A branch that nothing waits for would be pruned, along with its effects.
static void fetch_unused_branches(const FanOut *fan_out) {
  for (size_t i = 0; i < fan_out->branches.size; i++) {
    const HolmOp *branch = fan_out->branches.data[i];
    if (holm_op_is_used(branch)) continue;
    holm_op_add_operand(holm_block_last(holm_op_block(branch)),
                        holm_tf_executor_control(branch));
  }
}

static bool tag_and_split_branches(FanOut *fan_out, const HolmAttr *outer_ids) {
  HolmArena *arena = fan_out->arena;
  uint32_t group = take_group(fan_out);
  for (size_t i = 0; i < fan_out->branches.size; i++) {
    HolmOp *branch = fan_out->branches.data[i];
    const char *text = holm_arena_format(
        arena, "%s%s%c%u:%zu",
        outer_ids ? holm_attr_as_str(outer_ids).data : "", outer_ids ? "," : "",
        fan_out->letter, (unsigned)group, i);
    const HolmAttr *ids =
        holm_attr_string(holm_op_context(branch), holm_str(text));
    HOLM_FOR_OPS (op, holm_tf_executor_body(branch)) {
      if (!holm_op_is(op, HOLM_MODULE))  // It takes no such attribute.
        holm_op_set_attr(op, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR, ids);
    }
    if (holm_island_needs_split(branch) && !holm_island_split(arena, branch))
      return false;
  }
  return true;
}

bool fan_out_finish(FanOut *fan_out, HolmOp *island, HolmValueList outputs) {
  const HolmAttr *outer_ids =
      ids_of(holm_block_first(holm_tf_executor_body(island)));
  HolmValue *control = holm_tf_executor_control(island);
  if (holm_value_is_used(control))
    holm_value_replace_uses(control, join_branches(fan_out, island));
  holm_op_replace(island, outputs);
  if (fan_out->is_legacy) {
    fetch_unused_branches(fan_out);
  } else if (!tag_and_split_branches(fan_out, outer_ids)) {
    return false;
  }
  fan_out->branches.size = 0;
  return true;
}
