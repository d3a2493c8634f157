// Going through the elements of a shape, in several layouts at once.

#ifndef HOLM_TF_KERNELS_WALK_H_
#define HOLM_TF_KERNELS_WALK_H_

#include "holm/sdk/tensor.h"

enum { MAX_VIEWS = 3, MAX_RUN = 256 };

// Where the element at each index is: `offset` plus each coordinate times its
// stride.
typedef struct View {
  int64_t offset;
  int64_t *strides;
} View;

// Row-major order.
View view_dense(HolmArena *arena, HolmShape shape);

// A dense tensor of shape `own`, when it is broadcast to `rank` dimensions.
View view_broadcast(HolmArena *arena, HolmShape own, size_t rank);

// Evenly spaced elements.
typedef struct Line {
  int64_t start;
  int64_t step;
} Line;

static inline size_t line_at(Line line, size_t index) {
  return (size_t)(line.start + (int64_t)index * line.step);
}

// A walk in row-major order, by runs of at most MAX_RUN elements:
//
//   for (Walk walk = walk_start(...); walk_next(&walk);) ...
typedef struct Walk {
  size_t position;        // The number of elements before this run.
  size_t length;          // Of this run.
  Line lines[MAX_VIEWS];  // Its place in each view.

  size_t count;
  size_t num_views;
  size_t rank;  // Dimensions that all views lay out as one are merged.
  int64_t *dims;
  int64_t *index;
  int64_t *strides[MAX_VIEWS];
} Walk;

Walk walk_start(HolmArena *arena, HolmShape shape, const View *views,
                size_t num_views);

// Goes to the next run, or returns false.
bool walk_next(Walk *walk);

// Copies the elements of `shape` between tensors of one element type.
void copy_view(HolmArena *arena, HolmShape shape, HolmTensor *to, View to_view,
               const HolmTensor *from, View from_view);

#endif  // HOLM_TF_KERNELS_WALK_H_
