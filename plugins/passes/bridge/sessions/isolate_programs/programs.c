#include "plugins/passes/bridge/sessions/isolate_programs/programs.h"

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/indices.h"
#include "holm/sdk/match.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/bridge/lib/programs.h"

typedef struct Node {
  Program *program;
  uint32_t unit;  // Its position, or that of the last node of its program.
} Node;

// What moves as one.
typedef struct Unit {
  HolmOp *node;
  HolmIndices followers;
  size_t num_awaited;
} Unit;

typedef struct Finder {
  HolmArena *arena;
  const HolmBlock *graph;
  HolmTable *nodes;
  HolmMap *by_name;
  Programs *programs;
} Finder;

// `op` may be in a node.
static Node *node_of(const Finder *self, const HolmOp *op) {
  return holm_table_op(self->nodes, holm_op_ancestor_in(op, self->graph));
}

static HolmOp *source_of(const Finder *self, const HolmValue *value) {
  return holm_value_block(value) == self->graph ? holm_value_op(value) : NULL;
}

bool is_program_output(const HolmOp *op) {
  return is_xla_call(op) || holm_op_is(op, TPU_COMPILATION_RESULT) ||
         is_tpu_output(op);
}

// ## Members

static Program *add_program(const Finder *self, const HolmAttr *name) {
  Program *program = HOLM_NEW(self->arena, Program, 1);
  program->name = name;
  HOLM_PUSH(self->arena, self->programs, program);
  return program;
}

static void name_programs(const Finder *self) {
  HOLM_FOR_OPS (node, self->graph) {
    const HolmOp *op = holm_node_op(node);
    const HolmAttr *name = holm_op_is(op, HOLM_TF_TPU_REPLICATE_METADATA)
                               ? cluster_name(op)
                               : NULL;
    if (name && !holm_map_get(self->by_name, name))
      holm_map_set(self->by_name, name, add_program(self, name));
  }
}

// An output belongs to the program that it comes from, as do identities
// between.
static void claim_output(const Finder *self, const HolmOp *node) {
  HolmOpList path = {0};
  do {
    HOLM_PUSH(self->arena, &path, (HolmOp *)node);
    const HolmOp *op = holm_node_op(node);
    node = holm_op_num_operands(op) ? source_of(self, holm_op_operand(op, 0))
                                    : NULL;
  } while (node && !node_of(self, node)->program &&
           holm_op_is(holm_node_op(node), HOLM_TF_IDENTITY));
  for (size_t i = 0; node && i < path.size; i++)
    node_of(self, path.data[i])->program = node_of(self, node)->program;
}

// To ask whether a node wraps its op takes a step for each result.
static bool is_input(const HolmOp *node) {
  return holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) &&
         is_tpu_input(holm_block_first(holm_tf_executor_body(node))) &&
         holm_tf_executor_wrapped_op(node);
}

// An input belongs to the program that uses it.
static bool claim_inputs(const Finder *self, HolmOp *node) {
  HolmValueList inputs = op_inputs(self->arena, holm_node_op(node));
  Program *program = node_of(self, node)->program;
  for (size_t i = 0; i < inputs.size; i++) {
    const HolmOp *source = source_of(self, inputs.data[i]);
    if (!source || !is_input(source)) continue;
    Node *input = node_of(self, source);
    if (input->program && input->program != program)
      return holm_op_error(holm_node_op(source),
                           "is an input of two TPU programs");
    input->program = program;
  }
  return true;
}

static bool find_clusters(const Finder *self) {
  name_programs(self);
  HOLM_FOR_OPS (node, self->graph) {
    const HolmOp *op = holm_node_op(node);
    const HolmAttr *name = holm_op_is(op, TPU_COMPILATION_RESULT)
                               ? holm_op_attr(op, COMPILATION_STATUS_ATTR)
                               : cluster_name(op);
    if (name) node_of(self, node)->program = holm_map_get(self->by_name, name);
    if (!name && is_program_output(op) && !is_xla_call(op))
      claim_output(self, node);
  }
  for (HolmOp *node = holm_block_last(self->graph); node;
       node = holm_op_prev(node)) {
    if (node_of(self, node)->program && !claim_inputs(self, node)) return false;
  }
  return true;
}

static void find_calls(const Finder *self) {
  HOLM_FOR_OPS (node, self->graph) {
    const HolmOp *op = holm_node_op(node);
    const HolmAttr *name = holm_tf_string_attr(op, HOLM_TF_NODE_NAME_ATTR);
    if (is_xla_call(op))
      node_of(self, node)->program =
          add_program(self, name ? name : text_attr(op, "xla"));
  }
}

// ## Order

static Unit *make_units(const Finder *self, uint32_t *count) {
  HOLM_FOR_OPS (node, self->graph) {
    Node *own = node_of(self, node);
    own->unit = (*count)++;
    if (own->program) HOLM_PUSH(self->arena, &own->program->nodes, node);
  }
  Unit *units = HOLM_NEW(self->arena, Unit, *count);
  HOLM_FOR_OPS (node, self->graph) {
    Node *own = node_of(self, node);
    if (own->program) {
      HolmOpList members = own->program->nodes;
      own->unit = node_of(self, members.data[members.size - 1])->unit;
    }
    units[own->unit].node = node;
    HolmOpList sources = {0};
    holm_op_collect_producers(self->arena, node, &sources);
    for (size_t i = 0; i < sources.size; i++) {
      uint32_t source = node_of(self, sources.data[i])->unit;
      if (source == own->unit) continue;
      HOLM_PUSH(self->arena, &units[source].followers, own->unit);
      units[own->unit].num_awaited++;
    }
  }
  return units;
}

static bool sort_units(const Finder *self) {
  uint32_t count = 0;
  Unit *units = make_units(self, &count);
  HolmOp *fetch = units[--count].node;
  HolmIndices ready = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (units[i].node && !units[i].num_awaited)
      holm_indices_heap_push(self->arena, &ready, i);
  }
  while (ready.size) {
    const Unit *unit = &units[holm_indices_heap_pop_least(&ready)];
    const Program *program = node_of(self, unit->node)->program;
    HolmOpList nodes = program ? program->nodes : ONE_OP(unit->node);
    for (size_t i = 0; i < nodes.size; i++)
      holm_op_move_before(nodes.data[i], fetch);
    for (size_t i = 0; i < unit->followers.size; i++) {
      uint32_t next = unit->followers.data[i];
      if (!--units[next].num_awaited && next != count)
        holm_indices_heap_push(self->arena, &ready, next);
    }
  }
  for (uint32_t i = 0; i < count; i++) {
    if (units[i].num_awaited)
      return holm_op_error(holm_node_op(units[i].node),
                           "waits for a part of a TPU program, which runs as a "
                           "whole and waits for a node that waits for it");
  }
  return true;
}

bool gather_programs(HolmArena *arena, const HolmBlock *graph, bool for_xla,
                     Programs *programs) {
  Finder self = {arena, graph, holm_table_create(arena, sizeof(Node)),
                 holm_map_create(arena), programs};
  if (for_xla) {
    find_calls(&self);
  } else if (!find_clusters(&self)) {
    return false;
  }
  return !programs->size || sort_units(&self);
}
