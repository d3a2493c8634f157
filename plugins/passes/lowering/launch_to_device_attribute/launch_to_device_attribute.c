// Dissolves each launch, and leaves its device on the TensorFlow ops inside:
//
//   %y = launch "A" {             %x = a() {device = "A"}
//     %x = a()             =>     %y = b(%x) {device = "A"}
//     return b(%x)
//   }
//
// With legacy-graph-export=false, every op in a graph then gets its own island.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/device_name.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/islands.h"

#define LEGACY "legacy-graph-export"

// What the launches around an op say about it.
typedef struct Scope {
  const HolmOp *launch;    // The innermost that has a device, or else any.
  const HolmAttr *device;  // Of that launch.
  const HolmAttr *ids;     // The outermost parallel execution ids, or NULL.
} Scope;

// The dialect's verifier checks none of this.
static bool check_launch(const HolmOp *launch) {
  const HolmBlock *body = holm_tf_device_launch_body(launch);
  if (holm_block_num_args(body))
    return holm_op_error(launch, "must have a body without arguments");
  const HolmOp *returned = holm_block_last(body);
  if (holm_op_num_operands(returned) < holm_op_num_results(launch)) {
    return holm_op_error(launch, "has %zu results, but returns %zu values",
                         holm_op_num_results(launch),
                         holm_op_num_operands(returned));
  }
  for (size_t i = 0; i < holm_op_num_results(launch); i++) {
    if (!holm_cast_check(launch, holm_op_result(launch, i),
                         holm_op_operand_type(returned, i)))
      return false;
  }
  return true;
}

// Makes the users of each launch use what it returns. Inner ones go first, so
// that no use moves twice.
static bool forward_results(HolmOp *func) {
  HOLM_WALK (op, func) {
    if (!holm_op_is(op, HOLM_TF_DEVICE_LAUNCH)) continue;
    if (!check_launch(op)) return false;
    HolmOp *returned = holm_block_last(holm_tf_device_launch_body(op));
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      HolmValue *result = holm_op_result(op, i);
      holm_value_replace_uses(
          result,
          holm_cast_for(result, holm_op_operand(returned, i), returned));
    }
  }
  return true;
}

// Returns the name with the parts of both, or NULL if they disagree in one.
static const HolmAttr *merge_devices(HolmArena *arena, HolmContext *context,
                                     HolmStr a, HolmStr b) {
  HolmDeviceName left;
  HolmDeviceName right;
  if (!holm_device_name_parse(a, &left) || !holm_device_name_parse(b, &right))
    return NULL;
  HolmStr merged =
      holm_device_name_text(arena, holm_device_name_complete(left, right));
  HolmStr reverse =
      holm_device_name_text(arena, holm_device_name_complete(right, left));
  return holm_str_equal(merged, reverse) ? holm_attr_string(context, merged)
                                         : NULL;
}

// The device that an op gets in `scope`. Returns NULL after an error.
static const HolmAttr *device_for(HolmArena *arena, const HolmOp *op,
                                  const Scope *scope) {
  const HolmAttr *own = holm_op_attr(op, HOLM_TF_DEVICE_ATTR);
  if (own && holm_attr_kind(own) != HOLM_ATTR_STRING) {
    holm_op_error(scope->launch, "holds a %s whose 'device' is not a string",
                  holm_op_name(op).data);
    return NULL;
  }
  HolmStr inner = holm_attr_as_str(own);
  HolmStr outer = holm_attr_as_str(scope->device);
  if (!inner.size || own == scope->device) return scope->device;
  if (!outer.size) return own;
  const HolmAttr *merged =
      merge_devices(arena, holm_op_context(op), inner, outer);
  if (!merged) {
    holm_op_error(scope->launch,
                  "is on '%s', but holds a %s on '%s'; remove that op's "
                  "'device', or give it a launch of its own",
                  outer.data, holm_op_name(op).data, inner.data);
  }
  return merged;
}

static bool annotate(HolmArena *arena, HolmOp *op, const Scope *scope) {
  const HolmAttr *device = device_for(arena, op, scope);
  if (!device) return false;
  holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, device);
  if (scope->ids)
    holm_op_set_attr(op, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR, scope->ids);
  return true;
}

static Scope scope_inside(const HolmOp *launch, Scope scope) {
  if (!scope.launch || holm_tf_device_of(launch).size) {
    scope.launch = launch;
    scope.device = holm_op_attr(launch, HOLM_TF_DEVICE_ATTR);
  }
  if (!scope.ids)
    scope.ids = holm_tf_string_attr(launch, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR);
  return scope;
}

// Annotates the ops in launches, and appends the launches, outer ones first.
static bool annotate_all(HolmArena *arena, HolmOp *func, HolmOpList *launches) {
  HolmTable *scopes = holm_table_create(arena, sizeof(Scope));
  HOLM_WALK_PRE (op, func) {
    if (op == func) continue;
    Scope scope = *(const Scope *)holm_table_op(scopes, holm_op_parent(op));
    if (holm_op_is(op, HOLM_TF_DEVICE_LAUNCH)) {
      HOLM_PUSH(arena, launches, op);
      scope = scope_inside(op, scope);
    } else if (scope.launch && holm_str_is(holm_op_dialect(op), "tf") &&
               !annotate(arena, op, &scope)) {
      return false;
    }
    if (scope.launch && holm_op_num_regions(op))
      *(Scope *)holm_table_op(scopes, op) = scope;
  }
  return true;
}

static bool split_islands(HolmArena *arena, HolmOp *func) {
  holm_edges_remember(func);  // It may have been a graph inside a launch.
  HolmOpList islands = holm_islands_within(arena, func);
  const HolmOp *last_graph = NULL;
  for (size_t i = 0; i < islands.size; i++) {
    const HolmOp *graph = holm_op_parent(islands.data[i]);
    if (graph != last_graph)
      holm_fetch_drop_controls(arena, graph, holm_island_needs_split);
    last_graph = graph;
    if (!holm_island_split(arena, islands.data[i])) return false;
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList launches = {0};
  if (!holm_pass_bool(pass, LEGACY)) holm_edges_remember(func);
  if (!forward_results(func) || !annotate_all(arena, func, &launches))
    return false;
  // Outer ones go first, so that no op moves twice.
  for (size_t i = 0; i < launches.size; i++)
    holm_op_dissolve(launches.data[i], 0);
  return holm_pass_bool(pass, LEGACY) || split_islands(arena, func);
}

static const HolmOptionDef OPTIONS[] = {
    {LEGACY, HOLM_OPTION_BOOL, "true",
     "Leave islands whole; with false, give each op an island"},
};

HOLM_PASS_PLUGIN(.name = "tf-launch-to-device-attribute",
                 .summary = "Replace each launch with a device on its ops",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:tf dialect:tf_device dialect:tf_executor",
                 .liberties = HOLM_LIBERTY_DROPS_ORDER, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
