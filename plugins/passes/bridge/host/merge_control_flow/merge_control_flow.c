// Merges the branches of a cluster that test one predicate, so that the host
// has to be sent it only once:
//
//   if %p { a } else { b }; x; if %p { c } else { d }
//     =>   x; if %p { a; c } else { b; d }
//
// The ops between that depend on the first go after the merged one. Two stay
// apart if the second depends on such an op.

#include <stdlib.h>

#include "holm/sdk/casts.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/bridge/lib/ops.h"
#include "plugins/passes/bridge/lib/order.h"

#define BRANCHES_MERGED "branches-merged"

// How often, on average, each op of a block is looked at. That keeps the time
// linear where the branches of many predicates alternate.
enum { MAX_VISITS = 64 };

typedef struct Node {
  HOLM_LIST(struct Node *) needs;
  struct Node *heir;  // What it was merged into.
  size_t run;         // The last run that it was found to be in, or to follow.
  bool is_member;
} Node;

typedef struct Merger {
  HolmPass *pass;
  HolmArena *arena;
  Order order;
  HolmTable *nodes;
  size_t run;
  size_t visits_left;
  HolmOpList members;    // The branches of the run.
  HolmOpList followers;  // The ops after the first that depend on one.
} Merger;

static Node *node_of(const Merger *self, const HolmOp *op) {
  return holm_table_op(self->nodes, op);
}

static Node *current(Node *node) {
  while (node->heir) node = node->heir;
  return node;
}

static bool needs_any(Merger *self, const HolmOp *op, bool counts_members) {
  const Node *node = node_of(self, op);
  for (size_t i = 0; i < node->needs.size; i++) {
    const Node *needed = node->needs.data[i] = current(node->needs.data[i]);
    if (needed != node && needed->run == self->run &&
        (counts_members || !needed->is_member))
      return true;
  }
  return false;
}

// ## Merging

static bool is_in_member(const Merger *self, const HolmOp *user,
                         const HolmBlock *block) {
  const HolmOp *op = holm_op_ancestor_in(user, block);
  return op && node_of(self, op)->run == self->run &&
         node_of(self, op)->is_member;
}

static HolmValueList results_used_outside(const Merger *self) {
  HolmValueList results = {0};
  for (size_t i = 0; i < self->members.size; i++) {
    const HolmOp *member = self->members.data[i];
    for (size_t j = 0; j < holm_op_num_results(member); j++) {
      bool is_used = false;
      HOLM_FOR_USES (use, holm_op_result(member, j))
        is_used |= !is_in_member(self, holm_use_op(use), holm_op_block(member));
      if (is_used) HOLM_PUSH(self->arena, &results, holm_op_result(member, j));
    }
  }
  return results;
}

static HolmValue *yielded(const HolmValue *result, size_t region) {
  return holm_op_operand(end_of(holm_value_op(result), region),
                         holm_value_index(result));
}

// What a later branch took from an earlier one, it takes from the same side.
static void fill(const Merger *self, HolmOp *merged, size_t region,
                 HolmValueList results) {
  HolmOp *end = end_of(merged, region);
  for (size_t i = 0; i < self->members.size; i++) {
    const HolmOp *member = self->members.data[i];
    HolmBlock *body = holm_op_body(member, region);
    holm_block_move_ops_before(body, end);
    for (size_t j = 0; j < holm_op_num_results(member); j++) {
      HolmValue *result = holm_op_result(member, j);
      HolmValue *value = holm_cast_for(result, yielded(result, region), end);
      HOLM_FOR_USES (use, result) {
        HolmOp *user = holm_use_op(use);
        if (is_in_member(self, user, holm_op_block(member)) &&
            holm_op_ancestor_in(
                user,
                holm_op_body(holm_op_ancestor_in(user, holm_op_block(member)),
                             region)))
          holm_op_set_operand(user, holm_use_index(use), value);
      }
    }
  }
  for (size_t i = 0; i < results.size; i++)
    holm_op_add_operand(end, yielded(results.data[i], region));
}

static void merge(Merger *self) {
  HolmOpList members = self->members;
  HolmOp *last = members.data[members.size - 1];
  HolmValueList results = results_used_outside(self);
  HolmOp *merged = make_op_with_regions(
      last,
      (HolmOpSpec){.name = HOLM_TF_IF_REGION,
                   .operands = HOLM_VALUES(holm_op_operand(last, 0)),
                   .result_types = holm_value_types(self->arena, results),
                   .attrs = holm_op_attrs(members.data[0]),
                   .num_regions = 2},
      HOLM_TF_YIELD);
  holm_op_set_attr(merged, HOLM_TF_READ_ONLY_INPUTS_ATTR, NULL);
  fill(self, merged, 0, results);
  fill(self, merged, 1, results);
  for (size_t i = 0; i < results.size; i++)
    holm_value_replace_uses(results.data[i], holm_op_result(merged, i));
  for (size_t i = 0; i < self->followers.size; i++) {
    if (holm_op_is_before(self->followers.data[i], merged))
      holm_op_move_before(self->followers.data[i], last);
  }
  for (size_t i = members.size; i--;) {
    Node *node = node_of(self, members.data[i]);
    node->heir = node_of(self, merged);
    HOLM_PUSH_ALL(self->arena, &node->heir->needs, node->needs);
    if (!has_flag(members.data[i], "is_stateless"))
      holm_op_set_attr(merged, "is_stateless", bool_attr(merged, false));
    holm_op_erase(members.data[i]);
  }
  holm_pass_add_statistic(self->pass, BRANCHES_MERGED, members.size - 1);
  // What stood between two others may now be out of the way.
  if (members.size > 1) holm_pass_repeat(self->pass);
}

// ## Choosing

static void end_run(Merger *self) {
  if (self->members.size > 1) merge(self);
  self->members.size = self->followers.size = 0;
  self->run++;
}

static void join_run(Merger *self, HolmOp *op, bool is_member) {
  node_of(self, op)->run = self->run;
  node_of(self, op)->is_member = is_member;
  HOLM_PUSH(self->arena, is_member ? &self->members : &self->followers, op);
}

// Merging for another predicate may have changed their order in the block.
static int in_block_order(const void *left, const void *right) {
  const HolmOp *a = *(const HolmOp *const *)left;
  const HolmOp *b = *(const HolmOp *const *)right;
  return a == b ? 0 : holm_op_is_before(a, b) ? -1 : 1;
}

static void merge_runs(Merger *self, HolmOpList branches) {
  qsort(branches.data, branches.size, sizeof(HolmOp *), in_block_order);
  size_t next = 0;
  for (HolmOp *op = branches.data[0]; next < branches.size && self->visits_left;
       op = holm_op_next(op), self->visits_left--) {
    if (op != branches.data[next]) {
      if (needs_any(self, op, true)) join_run(self, op, false);
      continue;
    }
    if (needs_any(self, op, false)) {
      holm_pass_explain(
          self->pass, holm_op_loc(op),
          "stays apart from an earlier branch on its predicate, "
          "since an op between has to run after one and before the other");
      end_run(self);
    }
    join_run(self, op, true);
    next++;
  }
  end_run(self);
}

// One that is marked for the host moves there as a whole.
static bool is_candidate(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_IF_REGION) && !holm_op_attr(op, HOST_ATTR) &&
         !holm_node_is_addressed(op);
}

// Its mark is believed, unless it is given a variable.
static bool is_stateless_branch(const HolmOp *op) {
  if (!holm_op_is(op, HOLM_TF_IF_REGION) || !has_flag(op, "is_stateless"))
    return false;
  HOLM_WALK (inner, (HolmOp *)op) {
    for (size_t i = 0; i < holm_op_num_operands(inner); i++) {
      if (holm_tf_is_handle(holm_op_operand(inner, i))) return false;
    }
  }
  return true;
}

static void add_nodes(Merger *self, const HolmBlock *block) {
  order_add_block(&self->order, block);
  HOLM_FOR_OPS (op, block) {
    HolmOpList needs = place_of(&self->order, op)->before;
    holm_op_collect_producers(self->arena, op, &needs);
    for (size_t i = 0; i < needs.size; i++)
      HOLM_PUSH(self->arena, &node_of(self, op)->needs,
                node_of(self, needs.data[i]));
    self->visits_left += MAX_VISITS;
  }
}

static bool merge_in_block(Merger *self, const HolmBlock *block) {
  HolmMap *by_predicate = holm_map_create(self->arena);
  HOLM_LIST(HolmOpList *) groups = {0};
  bool has_pair = false;
  HOLM_FOR_OPS (op, block) {
    if (!is_candidate(op)) continue;
    HolmOpList *group = holm_map_get(by_predicate, holm_op_operand(op, 0));
    has_pair |= group != NULL;
    if (!group) {
      group = HOLM_NEW(self->arena, HolmOpList, 1);
      holm_map_set(by_predicate, holm_op_operand(op, 0), group);
      HOLM_PUSH(self->arena, &groups, group);
    }
    HOLM_PUSH(self->arena, group, op);
  }
  if (!has_pair) return true;
  if (!self->order.places &&
      !order_init(&self->order, self->pass, ORDER_CUSTOMARY))
    return false;
  self->order.ignores = is_stateless_branch;
  add_nodes(self, block);
  for (size_t i = 0; i < groups.size; i++) merge_runs(self, *groups.data[i]);
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Merger self = {.pass = pass,
                 .arena = arena,
                 .nodes = holm_table_create(arena, sizeof(Node)),
                 .run = 1};
  HOLM_WALK_PRE (op, module) {
    if (!holm_op_num_regions(op) ||
        !(holm_op_is(op, HOLM_TF_DEVICE_CLUSTER) ||
          op_around(op, HOLM_TF_DEVICE_CLUSTER)) ||
        !holm_flow_is_regular(NULL, op) || holm_flow_has(op, HOLM_FLOW_GRAPH))
      continue;
    for (size_t i = 0; i < holm_op_num_regions(op); i++) {
      if (!merge_in_block(&self, holm_op_body(op, i))) return false;
    }
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {BRANCHES_MERGED, "Branches that became a part of an earlier one"},
};

HOLM_PASS_PLUGIN(.name = "tf-merge-control-flow",
                 .summary = "Merge a cluster's branches on one predicate",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS ORDER_NEEDS,
                 .run = run, .statistics = HOLM_ROWS(STATISTICS),
                 .liberties = HOLM_LIBERTY_DROPS_ORDER |
                              HOLM_LIBERTY_REPLACES_VALUES);
