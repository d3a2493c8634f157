// Three walks make a scene. The first gives each op and value a shape. The
// second traces results that are only handed out of a region back to what
// computes them, so that edges cross the borders of boxes. The third connects.

#include "plugins/formats/views/scene.h"

#include "holm/sdk/hash.h"
#include "plugins/formats/views/detail.h"
#include "plugins/formats/views/roles.h"

typedef struct Place {
  Shape *shape;  // NULL for a terminator that is not drawn.
  HolmFlowKind flow;
} Place;

// Where the edges of a value start.
typedef struct Source {
  const Shape *shape;
  const HolmValue *result;  // As in an Edge.
} Source;

typedef struct Builder {
  HolmArena *arena;
  Scene *scene;
  HolmTable *is_open;  // A bool for each op.
  HolmTable *places;   // A Place for each op.
  HolmTable *sources;  // A Source for each value.
  HolmMap *boxes;      // The box of each block.
  HolmMap *devices;    // By name.
  HolmMap *bundles;    // By its ends, the place from 1 of an edge for several.
} Builder;

static Place *place_of(const Builder *builder, const HolmOp *op) {
  return holm_table_op(builder->places, op);
}

static Source *source_of(const Builder *builder, const HolmValue *value) {
  return holm_table_value(builder->sources, value);
}

// ## Shapes

static Shape *add_shape(Builder *builder, Shape *parent, ShapeKind kind) {
  Shape *shape = HOLM_NEW(builder->arena, Shape, 1);
  *shape = (Shape){.kind = kind, .id = builder->scene->shapes.size};
  HOLM_PUSH(builder->arena, &builder->scene->shapes, shape);
  if (!parent) return shape;
  shape->parent = parent;
  shape->device = parent->device;
  *(parent->last_child ? &parent->last_child->next : &parent->first_child) =
      shape;
  parent->last_child = shape;
  return shape;
}

static void set_device(Builder *builder, Shape *shape, const HolmAttr *name) {
  if (!holm_attr_as_str(name).size) return;
  Device *device = holm_map_get(builder->devices, name);
  if (!device) {
    device = HOLM_NEW(builder->arena, Device, 1);
    *device = (Device){holm_attr_as_str(name), builder->scene->devices.size};
    HOLM_PUSH(builder->arena, &builder->scene->devices, device);
    holm_map_set(builder->devices, name, device);
  }
  shape->device = device;
}

static void add_value(Builder *builder, Shape *box, const HolmValue *value,
                      const char *noun) {
  Shape *shape = add_shape(builder, box, SHAPE_VALUE);
  shape->value = value;
  shape->title = holm_arena_format(builder->arena, "%s %zu", noun,
                                   holm_value_index(value));
  *source_of(builder, value) = (Source){shape, NULL};
}

static void add_args(Builder *builder, Shape *box, const HolmBlock *block,
                     size_t count) {
  for (size_t i = 0; i < count; i++) {
    const HolmValue *arg = holm_block_arg(block, i);
    add_value(builder, box, arg, "arg");
    set_device(builder, box->last_child, role_arg_device(arg));
  }
}

static const HolmValue *carried_arg(const HolmOp *loop, size_t region,
                                    size_t index) {
  return holm_flow_arg(loop, holm_op_body(loop, region), index);
}

static size_t last_region(const HolmOp *op) {
  return holm_op_num_regions(op) - 1;
}

// Whether the results of `op` are drawn as what its regions yield, one after
// the other. A graph shows its fetch, and an isolated op stands for one
// operator.
static bool forwards_results(const Builder *builder, const HolmOp *op) {
  HolmFlowKind flow = place_of(builder, op)->flow;
  return (flow == HOLM_FLOW_WRAPPER || flow == HOLM_FLOW_PARALLEL) &&
         !holm_flow_has(op, HOLM_FLOW_GRAPH) && !holm_flow_is_isolated(op);
}

// One shape stands for an argument of the condition and that of the body.
static void add_carried_values(Builder *builder, Shape *box) {
  for (size_t i = 0; i < holm_op_num_results(box->op); i++) {
    add_value(builder, box, carried_arg(box->op, 0, i), "value");
    source_of(builder, carried_arg(box->op, last_region(box->op), i))->shape =
        box->last_child;
  }
}

static Shape *add_part(Builder *builder, Shape *box, const char *title) {
  Shape *part = add_shape(builder, box, SHAPE_PART);
  part->title = title;
  return part;
}

static void add_region(Builder *builder, Shape *box, const HolmRegion *region) {
  const HolmOp *op = holm_region_parent(region);
  if (holm_op_num_regions(op) > 1)
    box = add_part(builder, box, role_region_title(builder->arena, region));
  size_t index = 0;
  HOLM_FOR_BLOCKS (block, region) {
    Shape *block_box = box;
    if (index || holm_block_next(block)) {
      block_box = add_part(
          builder, box, holm_arena_format(builder->arena, "^bb%zu", index++));
    }
    holm_map_set(builder->boxes, block, block_box);
    add_args(builder, block_box, block,
             place_of(builder, op)->flow == HOLM_FLOW_LOOP
                 ? holm_flow_of(op)->num_own_args
                 : holm_block_num_args(block));
  }
}

static void open_box(Builder *builder, Shape *box) {
  Place *place = place_of(builder, box->op);
  place->flow = role_flow(box->op);
  if (place->flow == HOLM_FLOW_LOOP) add_carried_values(builder, box);
  for (size_t i = 0; i < holm_op_num_regions(box->op); i++)
    add_region(builder, box, holm_op_region(box->op, i));
}

static bool has_blocks(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    if (holm_op_body(op, i)) return true;
  }
  return false;
}

static ShapeKind kind_of(const Builder *builder, const HolmOp *op) {
  if (role_wrapped_op(op)) return SHAPE_WRAPPED_OP;
  if (has_blocks(op)) {
    const bool *is_open = holm_table_op(builder->is_open, op);
    return *is_open ? role_box_kind(op) : SHAPE_SUMMARY;
  }
  return holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR) ? SHAPE_TERMINATOR
                                                      : SHAPE_OP;
}

// Whether `op` is a terminator that says nothing, or only what edges say.
static bool is_bypassed(const Builder *builder, const HolmOp *op) {
  if (holm_op_next(op)) return false;
  if (kind_of(builder, op) == SHAPE_TERMINATOR && !holm_op_num_operands(op) &&
      !holm_op_num_results(op) && !holm_op_num_successors(op))
    return true;
  const HolmOp *parent = holm_op_parent(op);
  return forwards_results(builder, parent) ||
         (place_of(builder, parent)->flow == HOLM_FLOW_LOOP &&
          holm_op_block(op) == holm_op_body(parent, last_region(parent)));
}

static void set_result_sources(Builder *builder, const HolmOp *op,
                               const Shape *shape) {
  bool is_ambiguous = shape->kind != SHAPE_SUMMARY &&
                      holm_op_num_results(op) > 1 &&
                      role_edge_kind(holm_op_result(op, 1)) == EDGE_DATA;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmValue *result = holm_op_result(op, i);
    bool is_numbered = is_ambiguous && role_edge_kind(result) == EDGE_DATA;
    *source_of(builder, result) = (Source){shape, is_numbered ? result : NULL};
  }
}

static void add_op(Builder *builder, Shape *box, HolmOp *op) {
  Shape *shape = add_shape(builder, box, kind_of(builder, op));
  place_of(builder, op)->shape = shape;
  shape->op = shape->kind == SHAPE_WRAPPED_OP ? role_wrapped_op(op) : op;
  set_device(builder, shape, role_op_device(op));
  set_device(builder, shape, role_op_device(shape->op));
  set_result_sources(builder, op, shape);
  builder->scene->num_summaries += shape->kind == SHAPE_SUMMARY;
  if (shape_is_box(shape)) open_box(builder, shape);
}

static void add_shapes(Builder *builder, HolmOp *module) {
  Shape *page = add_shape(builder, NULL, SHAPE_BOX);
  if (kind_of(builder, module) == SHAPE_SUMMARY) {
    add_op(builder, page, module);
  } else {
    place_of(builder, module)->shape = page;
    add_region(builder, page, holm_op_region(module, 0));
  }
  HOLM_WALK_PRE (op, module) {
    if (op == module) continue;
    Shape *box = holm_map_get(builder->boxes, holm_op_block(op));
    if (!box) {
      place_of(builder, op)->shape =
          place_of(builder, holm_op_parent(op))->shape;
    } else if (!is_bypassed(builder, op)) {
      add_op(builder, box, op);
    }
  }
}

// ## Edges

static void forward_results(Builder *builder, const HolmOp *op) {
  size_t next_result = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmOp *yield = holm_block_last(holm_op_body(op, i));
    for (size_t j = 0; j < holm_op_num_operands(yield); j++) {
      *source_of(builder, holm_op_result(op, next_result++)) =
          *source_of(builder, holm_op_operand(yield, j));
    }
  }
}

static bool stands_for_many(const Shape *shape) {
  return shape->kind == SHAPE_SUMMARY || shape_is_box(shape);
}

// One line stands for all the results that go from one shape to another, and
// for all that goes to or from a box or a summary.
static void add_edge(Builder *builder, Edge edge) {
  Scene *scene = builder->scene;
  if (edge.result || stands_for_many(edge.from) || stands_for_many(edge.to)) {
    size_t pair = edge.from->id * scene->shapes.size + edge.to->id;
    const void *key = holm_hash_key(pair * NUM_EDGE_KINDS + edge.kind);
    uintptr_t place = (uintptr_t)holm_map_get(builder->bundles, key);
    if (place) {
      Edge *bundle = &scene->edges.data[place - 1];
      if (bundle->result != edge.result) bundle->result = NULL;
      return;
    }
    holm_map_set(builder->bundles, key, (void *)(scene->edges.size + 1));
  }
  HOLM_PUSH(builder->arena, &scene->edges, edge);
}

static void connect_value(Builder *builder, const HolmValue *value,
                          const Shape *user) {
  const Source *source = source_of(builder, value);
  // A value that is made inside a summary is used only there.
  if (!source->shape) return;
  Edge edge = {role_edge_kind(value), source->shape, user, source->result};
  if (edge.kind == EDGE_NEXT_ITERATION) {
    // The token runs against the value, from the next iteration's source.
    edge.from = user;
    edge.to = source->shape;
  }
  add_edge(builder, edge);
}

static const Shape *target_of_operand(const Builder *builder, const HolmOp *op,
                                      size_t index) {
  const Place *place = place_of(builder, op);
  if (place->flow == HOLM_FLOW_LOOP) {
    HolmSpan inputs = holm_flow_inputs(op);
    if (index - inputs.start < inputs.count)
      return source_of(builder, carried_arg(op, 0, index - inputs.start))
          ->shape;
  }
  if (place->flow == HOLM_FLOW_REPLICATE)
    return source_of(builder, role_replicated_arg(op, index))->shape;
  return place->shape;
}

static void connect_next_iteration(Builder *builder, const HolmOp *loop) {
  const HolmOp *yield = holm_block_last(holm_op_body(loop, last_region(loop)));
  for (size_t i = 0; i < holm_op_num_operands(yield); i++) {
    const Source *next = source_of(builder, holm_op_operand(yield, i));
    add_edge(builder, (Edge){EDGE_NEXT_ITERATION, next->shape,
                             source_of(builder, carried_arg(loop, 0, i))->shape,
                             next->result});
  }
}

static void connect_op(Builder *builder, const HolmOp *op) {
  const Place *place = place_of(builder, op);
  if (!place->shape) return;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    connect_value(builder, holm_op_operand(op, i),
                  target_of_operand(builder, op, i));
  }
  for (size_t i = 0; i < holm_op_num_successors(op); i++) {
    const Shape *box = holm_map_get(builder->boxes, holm_op_successor(op, i));
    if (box) add_edge(builder, (Edge){EDGE_BRANCH, place->shape, box, NULL});
  }
  if (place->flow == HOLM_FLOW_LOOP) connect_next_iteration(builder, op);
}

Scene *scene_create(HolmArena *arena, HolmOp *module, size_t budget) {
  Builder builder = {
      .arena = arena,
      .scene = HOLM_NEW(arena, Scene, 1),
      .is_open = detail_choose_open_ops(arena, module, budget),
      .places = holm_table_create(arena, sizeof(Place)),
      .sources = holm_table_create(arena, sizeof(Source)),
      .boxes = holm_map_create(arena),
      .devices = holm_map_create(arena),
      .bundles = holm_map_create(arena),
  };
  add_shapes(&builder, module);
  HOLM_WALK (op, module) {
    if (forwards_results(&builder, op)) forward_results(&builder, op);
  }
  HOLM_WALK_PRE (op, module) connect_op(&builder, op);
  return builder.scene;
}
