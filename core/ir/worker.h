// A worker is the part of a context that belongs to one thread: its arenas, its
// caches and its counts. With those, threads can make ops, types and attributes
// side by side. Worker 0 is that of the thread which called Holm.

#ifndef HOLM_CORE_IR_WORKER_H_
#define HOLM_CORE_IR_WORKER_H_

#include "core/ir/link.h"
#include "core/ir/listener.h"
#include "core/support/arena.h"
#include "core/support/map.h"
#include "holm/diagnostic.h"
#include "holm/pass.h"

HOLM_BEGIN_DECLS

// Erased ops are kept for reuse, by their size in words.
enum { HOLM_NUM_OP_SIZES = 256 };

// The numbers that a worker has taken from its context, and not given out yet.
typedef struct HolmIdRange {
  uint32_t next;
  uint32_t end;
} HolmIdRange;

typedef struct HolmRecentNode {
  uint32_t hash;
  HolmNodeLink node;
} HolmRecentNode;

typedef struct HolmHeldDiagnostic {
  HolmSeverity severity;
  HolmLoc loc;
  const char *message;
} HolmHeldDiagnostic;

// Diagnostics that wait for their turn.
typedef struct HolmHeldDiagnostics {
  HolmArena *arena;
  HOLM_LIST(HolmHeldDiagnostic) list;
} HolmHeldDiagnostics;

typedef struct HolmWorker {
  HolmContext *context;
  size_t index;
  HolmArena *ir_arena;    // Apart, so that neighbouring ops are near in memory.
  HolmArena *node_arena;  // Types, attributes and their texts.
  HolmArena *scratch;     // For a function that calls no other user of it.
  HolmIdRange op_ids;
  HolmIdRange value_ids;
  HolmIdRange node_ids;

  // Worker 0 takes over these two counts from the others when it joins them.
  uint64_t epoch;  // Advances with each change to the IR.
  uint32_t num_erased_ops;

  uint64_t num_errors;
  HolmHeldDiagnostics *held;  // NULL unless diagnostics are to wait there.
  bool is_muted;              // Diagnostics are then only counted.
  uint64_t num_muted;

  HolmListener *listener;  // NULL unless a rewriter is running.
  const HolmPass *pass;    // The one that is running, or NULL.
  const HolmOp *anchor;    // The op that a pass is running on, or NULL.

  // The last dialect type without parameters. Each node of a graph asks for
  // one.
  const HolmType *recent_plain_type;
  HolmRecentNode *recent_nodes;  // By hash. These need no lock.
  size_t recent_nodes_mask;
  HolmKeyCache recent_names;  // Op infos and memos.

  struct {
    HolmOp *oldest;  // It leads to the others through `next`.
    HolmOp *newest;
    size_t size;
  } quarantine;  // See handles.h.
  void *free_ops[HOLM_NUM_OP_SIZES];
} HolmWorker;

void holm_worker_init(HolmWorker *worker, HolmContext *context, size_t index,
                      size_t num_recent_nodes);

// Gives it an empty cache of `size` nodes, a power of two.
void holm_worker_size_node_cache(HolmWorker *worker, size_t size);

// Frees its arenas.
void holm_worker_release(HolmWorker *worker);

// How a worker stood before it was muted.
typedef struct HolmMuting {
  bool was_muted;
  uint64_t num_muted;
} HolmMuting;

static inline HolmMuting holm_worker_mute(HolmWorker *worker) {
  HolmMuting before = {worker->is_muted, worker->num_muted};
  worker->is_muted = true;
  return before;
}

// Returns whether there has been anything to report.
static inline bool holm_worker_unmute(HolmWorker *worker, HolmMuting before) {
  worker->is_muted = before.was_muted;
  return worker->num_muted != before.num_muted;
}

// Gives `range` at least `count` numbers from the shared counter `*total`.
void holm_id_range_refill(HolmIdRange *range, uint32_t *total, size_t count);

// Returns the first of `count` new numbers in a row.
static inline uint32_t holm_ids_take(HolmIdRange *range, uint32_t *total,
                                     size_t count) {
  if (count > range->end - range->next)
    holm_id_range_refill(range, total, count);
  uint32_t first = range->next;
  range->next += (uint32_t)count;
  return first;
}

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_WORKER_H_
