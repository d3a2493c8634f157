// Puts the ops that are placed on one device into as few launches as a single
// sweep finds:
//
//   %a = A {device = "d"}           %0:2 = launch "d" {
//   %x = X(%a)                 =>     %a = A; %b = B(%a); return %a, %b
//   %b = B(%a) {device = "d"}       }
//                                   %x = X(%0#0)

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/clustering.h"
#include "holm/sdk/conflicts.h"
#include "holm/sdk/idle_reads.h"
#include "plugins/passes/clustering/device_cluster_formation/joining.h"

#define LAUNCHES_FORMED "launches-formed"
#define STRICT "strict"

// The newest cluster of a device, which is the only one that can still grow.
typedef struct OpenCluster {
  const HolmClustering *clustering;
  uint32_t leader;
} OpenCluster;

typedef struct Planner {
  HolmClusteringScope scope;
  const HolmCalls *calls;
  HolmIdleReads idle_reads;
  HolmTrust trust;
  HolmConflicts conflicts;  // Of the block that is being planned.
  HolmMap *open_clusters;   // By device.
  HOLM_LIST(HolmClustering *) plans;
} Planner;

// The device of an op that may be put in a launch, or NULL.
static const HolmAttr *device_of(const HolmOp *op) {
  const HolmAttr *device = holm_tf_string_attr(op, HOLM_TF_DEVICE_ATTR);
  bool may_move = holm_attr_as_str(device).size && holm_op_next(op) &&
                  !holm_clustering_is_launch(op) &&
                  holm_op_may_sit_in(op, holm_str(HOLM_TF_DEVICE_LAUNCH));
  return may_move ? device : NULL;
}

static bool has_placed_op(const HolmBlock *block) {
  HOLM_FOR_OPS (op, block) {
    if (device_of(op)) return true;
  }
  return false;
}

static OpenCluster *open_cluster_of(Planner *planner, const HolmAttr *device) {
  OpenCluster *open = holm_map_get(planner->open_clusters, device);
  if (!open) {
    open = HOLM_NEW(planner->scope.arena, OpenCluster, 1);
    holm_map_set(planner->open_clusters, device, open);
  }
  return open;
}

static void choose_clusters(Planner *planner, HolmClustering *clustering) {
  Joining *joining = joining_create(clustering);
  for (uint32_t at = 0; at < clustering->size; at++) {
    const HolmAttr *device = device_of(clustering->nodes[at].op);
    if (!device) continue;
    OpenCluster *open = open_cluster_of(planner, device);
    if (open->clustering == clustering &&
        joining_try(joining, open->leader, at))
      continue;
    *open = (OpenCluster){clustering, at};
    holm_clustering_add(clustering, at, at);
  }
}

static HolmOpList awaited_by(void *state, HolmOp *op) {
  Planner *planner = state;
  return holm_idle_reads_contain(&planner->idle_reads, op)
             ? (HolmOpList){0}
             : holm_conflicts_append(&planner->conflicts, op);
}

static void plan_block(Planner *planner, const HolmBlock *block) {
  if (!has_placed_op(block)) return;
  holm_idle_reads_find(&planner->idle_reads, block);
  planner->conflicts = (HolmConflicts){.arena = planner->scope.arena,
                                       .effects = planner->scope.effects,
                                       .calls = planner->calls,
                                       .trust = planner->trust};
  HolmClustering *clustering =
      holm_clustering_create(&planner->scope, block, awaited_by, planner);
  if (clustering->early_user) return;
  choose_clusters(planner, clustering);
  HOLM_PUSH(planner->scope.arena, &planner->plans, clustering);
}

static void plan_function(Planner *planner, HolmOp *func) {
  HOLM_FOR_BLOCKS (block, holm_op_region(func, 0)) plan_block(planner, block);
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND))
      plan_block(planner, holm_tf_executor_body(op));
  }
}

static bool form_launch(HolmOpList members) {
  HolmOp *first = members.data[0];
  HolmWrapper launch =
      holm_tf_device_launch_wrapper(holm_op_context(first), holm_loc_unknown(),
                                    holm_op_attr(first, HOLM_TF_DEVICE_ATTR));
  for (size_t i = 0; i < members.size; i++)
    holm_op_set_attr(members.data[i], HOLM_TF_DEVICE_ATTR, NULL);

  return holm_ops_wrap(members, first, &launch) != NULL;
}

static bool run(HolmPass *pass, HolmOp *module) {
  Planner planner = {.calls = holm_calls_get(holm_pass_analyses(pass)),
                     .trust = holm_pass_bool(pass, STRICT) ? HOLM_TRUST_NOTHING
                                                           : HOLM_TRUST_HANDLES,
                     .open_clusters = holm_map_create(holm_pass_arena(pass))};
  if (!planner.calls || !holm_clustering_scope_init(&planner.scope, pass))
    return false;
  planner.idle_reads =
      holm_idle_reads_create(planner.scope.arena, planner.scope.effects);
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_op_is(op, HOLM_FUNC)) plan_function(&planner, op);
  }

  for (size_t i = 0; i < planner.plans.size; i++) {
    HolmClusters clusters = holm_clustering_gather(planner.plans.data[i]);
    for (size_t j = 0; j < clusters.size; j++) {
      if (!form_launch(clusters.data[j])) return false;
    }
    holm_pass_add_statistic(pass, LAUNCHES_FORMED, clusters.size);
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {STRICT, HOLM_OPTION_BOOL, "true",
     "Keep ops with unknown effects in order with every resource access"},
};

static const HolmStatisticDef STATISTICS[] = {
    {LAUNCHES_FORMED, "Launches that were formed"},
};

HOLM_PASS_PLUGIN(.name = "tf-device-cluster-formation",
                 .summary = "Gather the ops of each device into launches",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func dialect:tf_device analysis:" HOLM_CALLS
                          " analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS, .run = run,
                 .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
