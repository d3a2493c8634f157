#include "plugins/rules/tf_kernels/walk.h"

View view_dense(HolmArena *arena, HolmShape shape) {
  View view = {0, HOLM_NEW(arena, int64_t, shape.rank)};
  // The other sizes of an empty tensor can have any product.
  int64_t stride = holm_shape_size(shape) > 0;
  for (size_t i = shape.rank; i--; stride *= shape.dims[i])
    view.strides[i] = stride;
  return view;
}

View view_broadcast(HolmArena *arena, HolmShape own, size_t rank) {
  View dense = view_dense(arena, own);
  View view = {0, HOLM_NEW(arena, int64_t, rank)};
  for (size_t i = 1; i <= own.rank && i <= rank; i++) {
    if (own.dims[own.rank - i] != 1)
      view.strides[rank - i] = dense.strides[own.rank - i];
  }
  return view;
}

static bool continues_last(const Walk *walk, const View *views, size_t axis,
                           int64_t size) {
  for (size_t v = 0; v < walk->num_views; v++) {
    if (walk->strides[v][walk->rank - 1] != views[v].strides[axis] * size)
      return false;
  }
  return true;
}

Walk walk_start(HolmArena *arena, HolmShape shape, const View *views,
                size_t num_views) {
  Walk walk = {.count = (size_t)holm_shape_size(shape),
               .num_views = num_views,
               .rank = 1,
               .dims = HOLM_NEW(arena, int64_t, shape.rank + 1),
               .index = HOLM_NEW(arena, int64_t, shape.rank + 1)};
  walk.dims[0] = 1;
  for (size_t v = 0; v < num_views; v++)
    walk.strides[v] = HOLM_NEW(arena, int64_t, shape.rank + 1);
  for (size_t i = 0; walk.count && i < shape.rank; i++) {
    if (shape.dims[i] == 1) continue;
    if (!continues_last(&walk, views, i, shape.dims[i]))
      walk.dims[walk.rank++] = 1;
    walk.dims[walk.rank - 1] *= shape.dims[i];
    for (size_t v = 0; v < num_views; v++)
      walk.strides[v][walk.rank - 1] = views[v].strides[i];
  }
  for (size_t v = 0; v < num_views; v++)
    walk.lines[v] = (Line){views[v].offset, walk.strides[v][walk.rank - 1]};
  return walk;
}

static void advance(Walk *walk, size_t axis, int64_t distance) {
  walk->index[axis] += distance;
  for (size_t v = 0; v < walk->num_views; v++)
    walk->lines[v].start += distance * walk->strides[v][axis];
}

bool walk_next(Walk *walk) {
  walk->position += walk->length;
  if (walk->position == walk->count) return false;
  size_t last = walk->rank - 1;
  advance(walk, last, (int64_t)walk->length);
  for (size_t i = last; walk->index[i] == walk->dims[i]; i--) {
    advance(walk, i, -walk->dims[i]);
    advance(walk, i - 1, 1);
  }
  size_t rest = (size_t)(walk->dims[last] - walk->index[last]);
  walk->length = rest < MAX_RUN ? rest : MAX_RUN;
  return true;
}

void copy_view(HolmArena *arena, HolmShape shape, HolmTensor *to, View to_view,
               const HolmTensor *from, View from_view) {
  const View views[] = {to_view, from_view};
  for (Walk walk = walk_start(arena, shape, views, 2); walk_next(&walk);) {
    const Line *lines = walk.lines;
    size_t run = lines[0].step == 1 && lines[1].step == 1 ? walk.length : 1;
    for (size_t i = 0; i < walk.length; i += run)
      holm_tensor_copy(to, line_at(lines[0], i), from, line_at(lines[1], i),
                       run);
  }
}
