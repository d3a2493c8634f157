#include "plugins/sdk/loops/sweep.h"

#include "holm/sdk/lanes.h"

// What is to become of an op.
typedef struct Fate {
  bool *erased_lanes;  // NULL if it loses none.
  bool is_erased;
} Fate;

typedef struct Sweep {
  HolmArena *arena;
  Liveness *liveness;
  HolmTable *fates;
  HolmOpList erased_ops;
  HolmValueList erased_lanes;
  HolmOpList narrowed_ops;  // Those that stay, and lose lanes.
  HolmValueList scratch;
} Sweep;

static Fate *fate_of(Sweep *sweep, const HolmOp *op) {
  return holm_table_op(sweep->fates, op);
}

static void condemn_op_if_dead(Sweep *sweep, HolmOp *op) {
  if (holm_loop_liveness_has_op(sweep->liveness, op) ||
      fate_of(sweep, op)->is_erased)
    return;
  fate_of(sweep, op)->is_erased = true;
  HOLM_PUSH(sweep->arena, &sweep->erased_ops, op);
}

static void condemn_lane_if_dead(Sweep *sweep, HolmValue *lane) {
  HolmOp *op = holm_value_op(lane);
  if (!holm_loop_liveness_has_op(sweep->liveness, op)) {
    condemn_op_if_dead(sweep, op);
    return;
  }
  if (holm_loop_liveness_has_lane(sweep->liveness, lane)) return;
  Fate *fate = fate_of(sweep, op);
  if (!fate->erased_lanes) {
    fate->erased_lanes = HOLM_NEW(sweep->arena, bool, holm_op_num_results(op));
    HOLM_PUSH(sweep->arena, &sweep->narrowed_ops, op);
  }
  if (fate->erased_lanes[holm_value_index(lane)]) return;
  fate->erased_lanes[holm_value_index(lane)] = true;
  HOLM_PUSH(sweep->arena, &sweep->erased_lanes, lane);
}

static void condemn_producer_if_dead(Sweep *sweep, HolmValue *value) {
  HolmValue *lane = holm_lane_of_value(value);
  if (lane) {
    condemn_lane_if_dead(sweep, lane);
  } else if (holm_value_op(value)) {
    condemn_op_if_dead(sweep, holm_value_op(value));
  }
}

// All users of a dead value are dead.
static void condemn_users(Sweep *sweep, const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    HolmValue *lane =
        holm_lane_of_operand(holm_use_op(use), holm_use_index(use));
    if (lane) {
      condemn_lane_if_dead(sweep, lane);
    } else {
      condemn_op_if_dead(sweep, holm_use_op(use));
    }
  }
}

static void spread_from_lane(Sweep *sweep, HolmValue *lane) {
  HolmValueList *values = &sweep->scratch;
  holm_lane_collect_inputs(sweep->arena, lane, values);
  while (values->size) condemn_producer_if_dead(sweep, HOLM_POP(values));
  holm_lane_collect_outputs(sweep->arena, lane, values);
  while (values->size) condemn_users(sweep, HOLM_POP(values));
}

static void spread_from_op(Sweep *sweep, const HolmOp *op) {
  condemn_op_if_dead(sweep, holm_op_parent(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    condemn_producer_if_dead(sweep, holm_op_operand(op, i));
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    condemn_users(sweep, holm_op_result(op, i));
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HOLM_FOR_OPS (child, block) condemn_op_if_dead(sweep, child);
    }
  }
}

static void spread(Sweep *sweep) {
  size_t num_ops_done = 0;
  while (sweep->erased_lanes.size || num_ops_done < sweep->erased_ops.size) {
    if (num_ops_done < sweep->erased_ops.size) {
      spread_from_op(sweep, sweep->erased_ops.data[num_ops_done++]);
    } else {
      spread_from_lane(sweep, HOLM_POP(&sweep->erased_lanes));
    }
  }
}

// Dead things use each other in cycles, so all uses go before any definition.
static void erase_condemned(Sweep *sweep) {
  HolmOpList outermost = {0};
  for (size_t i = 0; i < sweep->erased_ops.size; i++) {
    HolmOp *op = sweep->erased_ops.data[i];
    if (fate_of(sweep, holm_op_parent(op))->is_erased) continue;
    holm_op_drop_operands(op);
    HOLM_PUSH(sweep->arena, &outermost, op);
  }
  HolmOpList narrowed = sweep->narrowed_ops;
  for (size_t i = 0; i < narrowed.size; i++) {
    holm_lanes_erase_inputs(sweep->arena, narrowed.data[i],
                            fate_of(sweep, narrowed.data[i])->erased_lanes);
  }
  for (size_t i = 0; i < outermost.size; i++) holm_op_erase(outermost.data[i]);
  for (size_t i = 0; i < narrowed.size; i++) {
    holm_lanes_erase_outputs(sweep->arena, narrowed.data[i],
                             fate_of(sweep, narrowed.data[i])->erased_lanes);
  }
}

size_t holm_sweep_dead_lanes(HolmArena *arena, Liveness *liveness,
                             HolmOpList loops) {
  Sweep sweep = {.arena = arena,
                 .liveness = liveness,
                 .fates = holm_table_create(arena, sizeof(Fate))};
  for (size_t i = 0; i < loops.size; i++) {
    for (size_t j = 0; j < holm_op_num_results(loops.data[i]); j++)
      condemn_lane_if_dead(&sweep, holm_op_result(loops.data[i], j));
  }
  spread(&sweep);
  erase_condemned(&sweep);
  return sweep.erased_ops.size;
}
