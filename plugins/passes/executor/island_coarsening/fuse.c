// First the data edges inside each group are led past the islands' results. The
// results that still have uses then are those of the group.

#include "plugins/passes/executor/island_coarsening/fuse.h"

#include "holm/sdk/islands.h"

typedef struct Fuser {
  HolmDataflow *graph;
  const HolmNodeGroup *groups;
  HolmTable *awaited_by;  // Of NodeId, by control: the last group to take it.
} Fuser;

static bool is_internal(const Fuser *fuser, HolmNodeId consumer,
                        HolmNodeId producer) {
  return fuser->groups[producer].anchor == fuser->groups[consumer].anchor;
}

// Producers come first, so what they yield has been bypassed already.
static void bypass_results(const Fuser *fuser) {
  const HolmDataflow *graph = fuser->graph;
  for (HolmNodeId node = 1; node <= graph->fetch; node++) {
    HOLM_FOR_INPUTS(edge, graph, node) {
      if (edge->is_control || !is_internal(fuser, node, edge->producer))
        continue;
      const HolmOp *yield =
          holm_tf_executor_terminator(graph->nodes[edge->producer].op);
      holm_op_set_operand(edge->user, edge->operand,
                          holm_op_operand(yield, edge->result));
    }
  }
}

// Returns a flag for each operand of the fetch.
static bool *select_collected(const Fuser *fuser, Collection collection) {
  const HolmDataflow *graph = fuser->graph;
  size_t count = holm_op_num_operands(graph->nodes[graph->fetch].op);
  bool *is_collected = HOLM_NEW(graph->arena, bool, count + 1);
  for (size_t i = 0; i < count; i++)
    is_collected[i] = collection == COLLECT_ALL;
  HOLM_FOR_INPUTS(edge, graph, graph->fetch)
  is_collected[edge->operand] |=
      is_internal(fuser, graph->fetch, edge->producer);
  return is_collected;
}

// Puts an island before the fetch that passes on the collected operands, if
// there are any, and makes it stand for the fetch among the nodes.
static void insert_collector(const Fuser *fuser, const bool *is_collected) {
  HolmArena *arena = fuser->graph->arena;
  HolmOp **fetch = &fuser->graph->nodes[fuser->graph->fetch].op;
  HolmValueList fetched = holm_op_operands(arena, *fetch);
  size_t num_data = holm_tf_executor_num_data_operands(*fetch);
  HolmValueList data = {0};
  HolmValueList controls = {0};
  HolmMap *awaited = holm_map_create(arena);
  for (size_t i = 0; i < fetched.size; i++) {
    HolmValue *value = fetched.data[i];
    if (!is_collected[i] || holm_map_get(awaited, value)) continue;
    HOLM_PUSH(arena, i < num_data ? &data : &controls, value);
    if (i >= num_data) holm_map_set(awaited, value, value);
  }
  if (!data.size && !controls.size) return;
  HolmOp *collector =
      holm_island_create(arena, *fetch, holm_op_loc(*fetch), controls, data);

  HolmValueList operands = {0};
  for (size_t i = 0, output = 0; i < fetched.size; i++) {
    if (!is_collected[i]) {
      HOLM_PUSH(arena, &operands, fetched.data[i]);
    } else if (i < num_data) {
      HOLM_PUSH(arena, &operands, holm_op_result(collector, output++));
    }
  }
  if (controls.size)
    HOLM_PUSH(arena, &operands, holm_tf_executor_control(collector));
  holm_op_set_operands(*fetch, operands);
  *fetch = collector;
}

// What a group's island takes and gives.
typedef struct Boundary {
  HolmValueList controls;
  HolmValueList outputs;  // Of the members.
  HolmValueList yielded;  // For each output.
} Boundary;

static void extend_boundary(const Fuser *fuser, HolmNodeId member,
                            Boundary *boundary) {
  const HolmDataflow *graph = fuser->graph;
  const HolmOp *island = graph->nodes[member].op;
  HolmNodeId anchor = fuser->groups[member].anchor;
  for (size_t i = 0; i < holm_op_num_operands(island); i++) {
    HolmValue *control = holm_op_operand(island, i);
    if (is_internal(fuser, member, holm_dataflow_producer(graph, control)))
      continue;
    HolmNodeId *awaited_by = holm_table_value(fuser->awaited_by, control);
    if (*awaited_by != anchor)
      HOLM_PUSH(graph->arena, &boundary->controls, control);
    *awaited_by = anchor;
  }
  for (size_t i = 0; i + 1 < holm_op_num_results(island); i++) {
    HolmValue *output = holm_op_result(island, i);
    if (!holm_value_is_used(output)) continue;
    HOLM_PUSH(graph->arena, &boundary->outputs, output);
    HOLM_PUSH(graph->arena, &boundary->yielded,
              holm_op_operand(holm_tf_executor_terminator(island), i));
  }
}

static void absorb(HolmOp *island, HolmOp *member) {
  holm_block_move_ops_before(holm_tf_executor_body(member),
                             holm_tf_executor_terminator(island));
  holm_value_replace_uses(holm_tf_executor_control(member),
                          holm_tf_executor_control(island));
  holm_op_erase(member);
}

static void fuse(const Fuser *fuser, HolmNodeId anchor) {
  const HolmDataflowNode *nodes = fuser->graph->nodes;
  Boundary boundary = {0};
  HOLM_FOR_MEMBERS(member, fuser->groups, anchor)
  extend_boundary(fuser, member, &boundary);
  HolmOp *island = holm_island_create(fuser->graph->arena, nodes[anchor].op,
                                      holm_op_loc(nodes[anchor].op),
                                      boundary.controls, boundary.yielded);
  for (size_t i = 0; i < boundary.outputs.size; i++)
    holm_value_replace_uses(boundary.outputs.data[i],
                            holm_op_result(island, i));
  HOLM_FOR_MEMBERS(member, fuser->groups, anchor)
  absorb(island, nodes[member].op);
}

void fuse_groups(HolmDataflow *graph, const HolmNodeGroup *groups,
                 Collection collection) {
  Fuser fuser = {
      .graph = graph,
      .groups = groups,
      .awaited_by = holm_table_create(graph->arena, sizeof(HolmNodeId))};
  bypass_results(&fuser);
  insert_collector(&fuser, select_collected(&fuser, collection));
  for (HolmNodeId node = 1; node <= graph->fetch; node++) {
    if (groups[node].anchor == node && groups[node].first != groups[node].last)
      fuse(&fuser, node);
  }
}
