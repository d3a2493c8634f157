// What a picture of a module shows: a tree of shapes, and edges between them.

#ifndef HOLM_PLUGINS_FORMATS_VIEWS_SCENE_H_
#define HOLM_PLUGINS_FORMATS_VIEWS_SCENE_H_

#include "holm/plugin.h"

typedef enum ShapeKind {
  SHAPE_OP,
  SHAPE_WRAPPED_OP,  // An island and the only op in it.
  SHAPE_TERMINATOR,
  SHAPE_VALUE,    // An argument, or a value that a loop carries.
  SHAPE_SUMMARY,  // An op and all that is in it.
  // The others are boxes.
  SHAPE_BOX,
  SHAPE_FUNCTION,
  SHAPE_ISLAND,
  SHAPE_CLUSTER,
  SHAPE_LOOP,
  SHAPE_PART,  // One of several regions or blocks.
  NUM_SHAPE_KINDS,
} ShapeKind;

typedef struct Device {
  HolmStr name;
  size_t index;
} Device;

typedef struct Shape {
  ShapeKind kind;
  size_t id;
  HolmOp *op;              // NULL for a value or a part.
  const HolmValue *value;  // NULL for all but a value.
  const char *title;       // Of a value or a part.
  const Device *device;    // NULL if it is not placed.
  struct Shape *parent;
  struct Shape *first_child;
  struct Shape *last_child;
  struct Shape *next;
} Shape;

typedef enum EdgeKind {
  EDGE_DATA,
  EDGE_CONTROL,
  EDGE_NEXT_ITERATION,
  EDGE_BRANCH,
  NUM_EDGE_KINDS,
} EdgeKind;

typedef struct Edge {
  EdgeKind kind;
  const Shape *from;
  const Shape *to;
  const HolmValue *result;  // Set if `from` has several that it could be.
} Edge;

typedef struct Scene {
  HOLM_LIST(Shape *) shapes;  // By id. The first is the page, and holds all.
  HOLM_LIST(Edge) edges;
  HOLM_LIST(Device *) devices;  // In the order in which they appear.
  size_t num_summaries;
} Scene;

static inline bool shape_is_box(const Shape *shape) {
  return shape->kind >= SHAPE_BOX;
}

// Returns the scene of a module that verifies. Ops with regions are summarized
// where that keeps the picture within about `budget` shapes and edges.
Scene *scene_create(HolmArena *arena, HolmOp *module, size_t budget);

#endif  // HOLM_PLUGINS_FORMATS_VIEWS_SCENE_H_
