// The ops that effect edges leave are taken in batches, with one bit for each.
// A sweep carries the bits of a batch forwards along all edges. An edge is
// implied if the bit of its source reaches its target by another way.

#include "plugins/passes/lite/pin_ops_with_side_effects/reduction.h"

enum {
  BATCH_SIZE = 64,
  // All sweeps together take at most as long as this many over the whole block.
  MAX_FULL_SWEEPS = 64,
};

typedef struct Reduction {
  const Precedence *precedence;
  bool *is_needed;  // By edge.
  // By position:
  uint32_t *last_target;  // Of the op's effect edges, or 0.
  uint64_t *own_bit;      // If the op is in the batch.
  uint64_t *ancestors;    // In the batch.
} Reduction;

// The ops from the first of a batch to the last that waits for one of it.
typedef struct Batch {
  size_t start;
  size_t end;
  size_t next_start;  // Just after its last member.
} Batch;

// Returns how many ops effect edges leave.
static size_t note_effect_edges(Reduction *reduction) {
  const Precedence *precedence = reduction->precedence;
  size_t num_sources = 0;
  for (uint32_t i = 0; i < precedence->vertices.size; i++) {
    const Vertex *vertex = &precedence->vertices.data[i];
    for (size_t j = vertex->first_edge; j < vertex->end_edge; j++) {
      Edge edge = precedence->edges.data[j];
      if (edge.kind != EDGE_EFFECT) continue;
      reduction->is_needed[j] = true;
      num_sources += !reduction->last_target[edge.source];
      reduction->last_target[edge.source] = i;
    }
  }
  return num_sources;
}

// Hands out bits to the next sources, of which there is at least one.
static Batch start_batch(Reduction *reduction, size_t position) {
  while (!reduction->last_target[position]) position++;
  Batch batch = {.start = position};
  size_t count = reduction->precedence->vertices.size;
  for (size_t size = 0; size < BATCH_SIZE && position < count; position++) {
    size_t last_target = reduction->last_target[position];
    if (!last_target) continue;
    reduction->own_bit[position] = UINT64_C(1) << size++;
    if (last_target >= batch.end) batch.end = last_target + 1;
  }
  batch.next_start = position;
  return batch;
}

static void visit(Reduction *reduction, Batch batch, size_t position) {
  const Vertex *vertex = &reduction->precedence->vertices.data[position];
  const Edge *edges = reduction->precedence->edges.data;
  uint64_t indirect = 0;
  for (size_t i = vertex->first_edge; i < vertex->end_edge; i++) {
    if (edges[i].source >= batch.start)
      indirect |= reduction->ancestors[edges[i].source];
  }
  uint64_t direct = 0;
  for (size_t i = vertex->first_edge; i < vertex->end_edge; i++) {
    if (edges[i].source < batch.start) continue;
    uint64_t bit = reduction->own_bit[edges[i].source];
    if (bit & indirect) reduction->is_needed[i] = false;
    direct |= bit;
  }
  reduction->ancestors[position] = direct | indirect;
}

// Each op and each edge that the sweep passes is one step.
static void sweep(Reduction *reduction, Batch batch, size_t steps_left) {
  for (size_t i = batch.start; i < batch.end; i++) {
    const Vertex *vertex = &reduction->precedence->vertices.data[i];
    size_t steps = 1 + (size_t)(vertex->end_edge - vertex->first_edge);
    if (steps > steps_left) return;
    steps_left -= steps;
    visit(reduction, batch, i);
  }
}

const bool *find_needed_effects(const Precedence *precedence) {
  HolmArena *arena = precedence->arena;
  size_t num_ops = precedence->vertices.size;
  size_t num_edges = precedence->edges.size;
  Reduction reduction = {precedence, HOLM_NEW(arena, bool, num_edges),
                         HOLM_NEW(arena, uint32_t, num_ops),
                         HOLM_NEW(arena, uint64_t, num_ops),
                         HOLM_NEW(arena, uint64_t, num_ops)};
  size_t num_batches =
      (note_effect_edges(&reduction) + BATCH_SIZE - 1) / BATCH_SIZE;
  Batch batch = {0};
  for (size_t i = 0; i < num_batches; i++) {
    batch = start_batch(&reduction, batch.next_start);
    sweep(&reduction, batch,
          MAX_FULL_SWEEPS * (num_ops + num_edges) / num_batches);
  }
  return reduction.is_needed;
}
