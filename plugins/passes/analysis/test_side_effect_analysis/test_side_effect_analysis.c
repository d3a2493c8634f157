// Shows the side-effect analysis. It numbers the ops of each function, and
// gives remarks with the customary edges between the ops of each block:
//
//   read(%v)        ID: 0    Successors: {1}
//   assign(%v)      ID: 1    Predecessors: {0}
//   return          ID: 2    Sinks: {1}

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/sdk/indices.h"

typedef struct Node {
  uint32_t number;
  HolmIndices predecessors;
  HolmIndices successors;
} Node;

typedef struct Graph {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmTable *nodes;
} Graph;

static Node *node_of(const Graph *graph, const HolmOp *op) {
  return holm_table_op(graph->nodes, op);
}

static void add_edges(const Graph *graph, const HolmRegion *region) {
  const HolmEffects *effects = graph->effects;
  HolmSequence *sequence =
      effects->sequence(effects, graph->arena, HOLM_ORDER_CUSTOMARY);
  HOLM_FOR_BLOCKS (block, region) {
    HOLM_FOR_OPS (op, block) {
      Node *node = node_of(graph, op);
      HolmOpList awaited = effects->append(sequence, op);
      for (size_t i = 0; i < awaited.size; i++) {
        Node *earlier = node_of(graph, awaited.data[i]);
        HOLM_PUSH(graph->arena, &node->predecessors, earlier->number);
        HOLM_PUSH(graph->arena, &earlier->successors, node->number);
      }
    }
  }
}

static bool has_customary_access(const Graph *graph, const HolmOp *op) {
  HolmFootprint footprint = holm_effects_of(graph->effects, op);
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    if (footprint.accesses[i].customary) return true;
  }
  return false;
}

static HolmIndices find_sinks(const Graph *graph, const HolmOp *func) {
  HolmIndices sinks = {0};
  HOLM_FOR_OPS (op, holm_func_body(func)) {
    const Node *node = node_of(graph, op);
    if (!node->successors.size && has_customary_access(graph, op))
      HOLM_PUSH(graph->arena, &sinks, node->number);
  }
  return sinks;
}

static void report(const Graph *graph, const HolmOp *op, const char *title,
                   HolmIndices numbers) {
  holm_report(holm_op_context(op), HOLM_SEVERITY_REMARK, holm_op_loc(op),
              "%s: {%s}", title, holm_indices_text(graph->arena, numbers, ","));
}

static void show_function(const Graph *graph, HolmOp *func) {
  uint32_t count = 0;
  HOLM_WALK (op, func) {
    holm_report(holm_op_context(op), HOLM_SEVERITY_REMARK, holm_op_loc(op),
                "ID: %u", count);
    node_of(graph, op)->number = count++;
    for (size_t i = 0; i < holm_op_num_regions(op); i++)
      add_edges(graph, holm_op_region(op, i));
  }
  HolmIndices sinks = find_sinks(graph, func);
  HOLM_WALK (op, func) {
    const Node *node = node_of(graph, op);
    if (node->predecessors.size)
      report(graph, op, "Predecessors", node->predecessors);
    if (node->successors.size)
      report(graph, op, "Successors", node->successors);
    if (holm_op_is(op, HOLM_FUNC_RETURN)) report(graph, op, "Sinks", sinks);
  }
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Graph graph = {arena, holm_effects_get(holm_pass_analyses(pass)),
                 holm_table_create(arena, sizeof(Node))};
  if (!graph.effects) return false;
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (holm_op_is(func, HOLM_FUNC) && holm_func_body(func))
      show_function(&graph, func);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-test-side-effect-analysis",
                 .summary = "Show, as remarks, which ops wait for which",
                 .anchor = HOLM_MODULE, .needs = "analysis:" HOLM_EFFECTS,
                 .run = run);
