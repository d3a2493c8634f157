// Gathers the ops that are marked for one TPU computation into a cluster, and
// replicates it as its metadata says:
//
//   TPUReplicateMetadata {"c", 2}       %r:2 = replicate([%a, %b] as %i) {
//   %i = TPUReplicatedInput(%a, %b)       %c = cluster { %x = X(%i) } {"c"}
//   %x = X(%i) {"c"}               =>     return %c
//   %r:2 = TPUReplicatedOutput(%x)      }

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/clustering.h"
#include "holm/sdk/lazy_sequence.h"
#include "holm/sdk/source_order.h"
#include "plugins/passes/clustering/tpu_cluster_formation/boundary.h"
#include "plugins/passes/clustering/tpu_cluster_formation/cycles.h"
#include "plugins/passes/clustering/tpu_cluster_formation/marks.h"
#include "plugins/passes/clustering/tpu_cluster_formation/replication.h"

#define CLUSTERS_FORMED "clusters-formed"
#define STRICT "strict"
#define NUM_REPLICAS "num_replicas"

// Each replica costs memory for each result, whether or not the input lists it.
enum { MAX_REPLICAS = 1 << 20 };

// The ops in a block that have one cluster name.
typedef struct Group {
  const HolmBlock *block;
  HolmOp *metadata;  // NULL if there is none.
  bool has_members;
  uint32_t leader;
  HolmOp *cluster;  // Once it is formed.
} Group;

typedef HOLM_LIST(Group *) Groups;

typedef struct Former {
  HolmPass *pass;
  HolmArena *arena;
  HolmClusteringScope scope;
  HolmMap *groups;  // By name, the newest.
  HolmTable *captures;
  HolmSequence *sequence;  // Of the current block.
  bool is_strict;
} Former;

static Group *group_named(Former *former, const HolmBlock *block,
                          const HolmAttr *name) {
  Group *group = holm_map_get(former->groups, name);
  if (!group || group->block != block) {
    group = HOLM_NEW(former->arena, Group, 1);
    group->block = block;
    holm_map_set(former->groups, name, group);
  }
  return group;
}

static bool read_metadata(Former *former, const HolmBlock *block,
                          Groups *groups) {
  HOLM_FOR_OPS (op, block) {
    if (!holm_op_is(op, HOLM_TF_TPU_REPLICATE_METADATA)) continue;
    const HolmAttr *name = holm_op_attr(op, HOLM_TF_REPLICATION_INFO_ATTR);
    if (!holm_attr_as_str(name).size) {
      return holm_op_error(op, "needs the name of a cluster in '%s'",
                           HOLM_TF_REPLICATION_INFO_ATTR);
    }
    Group *group = group_named(former, block, name);
    if (group->metadata) {
      return holm_op_error(op, "describes cluster '%s' a second time",
                           holm_attr_as_str(name).data);
    }
    group->metadata = op;
    HOLM_PUSH(former->arena, groups, group);
  }
  return true;
}

static void warn_of_missing_metadata(const HolmBlock *block,
                                     const HolmAttr *name) {
  const HolmOp *parent = holm_block_parent(block);
  holm_report(holm_op_context(parent), HOLM_SEVERITY_WARNING,
              holm_op_loc(parent),
              "cluster '%s' is not formed, as no '%s' in its block names it",
              holm_attr_as_str(name).data, HOLM_TF_TPU_REPLICATE_METADATA);
}

static void assign_members(Former *former, const HolmBlock *block,
                           HolmClustering *clustering) {
  for (uint32_t at = 0; at < clustering->size; at++) {
    const HolmAttr *name = marks_cluster_of(clustering->nodes[at].op);
    if (!name) continue;
    Group *group = group_named(former, block, name);
    if (!group->has_members) {
      group->has_members = true;
      group->leader = at;
      if (!group->metadata) warn_of_missing_metadata(block, name);
    }
    if (group->metadata) holm_clustering_add(clustering, group->leader, at);
  }
}

static bool form_cluster(Former *former, HolmOpList members) {
  HolmOp *last = members.data[members.size - 1];
  Group *group =
      group_named(former, holm_op_block(last), marks_cluster_of(last));
  marks_remove(members);
  const HolmAttr *attrs = holm_op_attrs(group->metadata);
  attrs = holm_dict_with(attrs, holm_str("name"), NULL);
  attrs = holm_dict_with(attrs, holm_str(NUM_REPLICAS), NULL);
  HolmWrapper cluster = {.name = HOLM_TF_DEVICE_CLUSTER,
                         .terminator = HOLM_TF_DEVICE_RETURN,
                         .loc = holm_op_loc(last),
                         .attrs = attrs};
  group->cluster = holm_ops_wrap(members, last, &cluster);
  holm_pass_add_statistic(former->pass, CLUSTERS_FORMED, 1);
  return group->cluster != NULL;
}

static bool replicate_group(const Former *former, const Group *group) {
  int64_t replicas =
      holm_attr_as_int(holm_op_attr(group->metadata, NUM_REPLICAS));
  if (replicas < 1 || replicas > MAX_REPLICAS) {
    return holm_error(holm_op_context(group->cluster),
                      holm_op_loc(group->cluster),
                      "this op's cluster needs a '" NUM_REPLICAS
                      "' from 1 to %d, but has %lld",
                      MAX_REPLICAS, (long long)replicas);
  }
  const HolmAttr *cores =
      holm_op_attr(group->metadata, "num_cores_per_replica");
  Replication replication = {.arena = former->arena,
                             .captures = former->captures,
                             .cluster = group->cluster,
                             .num_replicas = (size_t)replicas,
                             .num_cores = cores ? holm_attr_as_int(cores) : 1};
  return replicate_cluster(&replication);
}

// Metadata declares no effects, yet only describes a cluster.
static HolmOpList awaited_by(void *state, HolmOp *op) {
  Former *former = state;
  if (holm_op_is(op, HOLM_TF_TPU_REPLICATE_METADATA)) return (HolmOpList){0};
  return holm_lazy_sequence_append(former->scope.effects, former->scope.arena,
                                   HOLM_ORDER_ACTUAL, &former->sequence, op);
}

static HolmOpList awaited_in_graph(void *order, HolmOp *op) {
  return holm_source_order_awaited(order, op);
}

static bool form_groups(Former *former, const HolmBlock *block, Groups groups) {
  if (!marks_check(block)) return false;
  former->sequence = NULL;
  HolmClustering *clustering =
      holm_clustering_create(&former->scope, block, awaited_by, former);
  if (clustering->early_user) {
    return holm_op_error(clustering->early_user,
                         "uses a value before its definition, which a block "
                         "with clusters does not allow");
  }
  assign_members(former, block, clustering);
  // The text orders all effects, but the graph may have left some unordered.
  HolmSourceOrder *order =
      cycles_exist(clustering)
          ? holm_source_order_read(former->arena, former->scope.effects, block)
          : NULL;
  if (order) {
    clustering =
        holm_clustering_create(&former->scope, block, awaited_in_graph, order);
    assign_members(former, block, clustering);
  }
  if (!cycles_resolve(clustering, former->is_strict)) return false;

  HolmClusters clusters = holm_clustering_gather(clustering);
  for (size_t i = 0; i < clusters.size; i++) {
    if (!form_cluster(former, clusters.data[i])) return false;
  }
  for (size_t i = 0; i < groups.size; i++) {
    const Group *group = groups.data[i];
    if (group->cluster && !replicate_group(former, group)) return false;
    holm_op_erase(group->metadata);
  }
  return true;
}

typedef HOLM_LIST(HolmBlock *) Blocks;

// Pushes the blocks of `op` so that the first is on top.
static bool push_blocks(HolmArena *arena, const HolmOp *op, Blocks *pending) {
  for (size_t i = holm_op_num_regions(op); i--;) {
    HolmBlock *block = holm_op_body(op, i);
    if (!block) continue;
    if (holm_block_next(block)) {
      return holm_op_error(op,
                           "has a region of several blocks; clusters can "
                           "be formed only in structured control flow");
    }
    HOLM_PUSH(arena, pending, block);
  }
  return true;
}

// Forms the clusters of the outermost blocks that have metadata.
static bool form_in_function(Former *former, HolmOp *func) {
  Blocks pending = {0};
  if (!push_blocks(former->arena, func, &pending)) return false;
  while (pending.size) {
    const HolmBlock *block = HOLM_POP(&pending);
    Groups groups = {0};
    if (!read_metadata(former, block, &groups)) return false;
    if (groups.size && !form_groups(former, block, groups)) return false;
    for (HolmOp *op = holm_block_last(block); op; op = holm_op_prev(op)) {
      if (!push_blocks(former->arena, op, &pending)) return false;
    }
  }
  return boundary_erase_all(former->arena, func);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Former former = {.pass = pass,
                   .arena = arena,
                   .groups = holm_map_create(arena),
                   .captures = inputs_create_table(arena),
                   .is_strict = holm_pass_bool(pass, STRICT)};
  if (!holm_clustering_scope_init(&former.scope, pass)) return false;

  marks_strip_constants(module);
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_op_is(op, HOLM_FUNC) && !form_in_function(&former, op))
      return false;
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {STRICT, HOLM_OPTION_BOOL, "false",
     "Take an op without a definition to have effects that must stay in order"},
};

static const HolmStatisticDef STATISTICS[] = {
    {CLUSTERS_FORMED, "Clusters that were formed"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-tpu-cluster-formation",
        .summary = "Gather marked ops into replicated TPU clusters",
        .anchor = HOLM_MODULE,
        .needs =
            "dialect:func dialect:tf dialect:tf_device analysis:" HOLM_EFFECTS,
        .liberties = HOLM_LIBERTY_MOVES_EFFECTS, .run = run,
        .options = HOLM_ROWS(OPTIONS), .statistics = HOLM_ROWS(STATISTICS));
