#include "core/ir/worker.h"

#include "core/ir/context.h"
#include "core/support/check.h"
#include "core/support/table.h"

void holm_worker_size_node_cache(HolmWorker *worker, size_t size) {
  worker->recent_nodes = HOLM_NEW(worker->context->arena, HolmRecentNode, size);
  worker->recent_nodes_mask = size - 1;
}

void holm_worker_init(HolmWorker *worker, HolmContext *context, size_t index,
                      size_t num_recent_nodes) {
  enum { NUM_RECENT_NAMES = 256 };
  worker->context = context;
  worker->index = index;
  worker->ir_arena = holm_arena_create_linked(context);
  worker->node_arena = holm_arena_create_linked(context);
  worker->scratch = holm_arena_create();
  holm_worker_size_node_cache(worker, num_recent_nodes);
  holm_key_cache_init(&worker->recent_names, context->arena, NUM_RECENT_NAMES);
}

void holm_worker_release(HolmWorker *worker) {
  holm_arena_destroy(worker->scratch);
  holm_arena_destroy(worker->node_arena);
  holm_arena_destroy(worker->ir_arena);
}

// In whole pages of a side table, so that those stay full.
void holm_id_range_refill(HolmIdRange *range, uint32_t *total, size_t count) {
  size_t size = (count / HOLM_TABLE_PAGE + 1) * HOLM_TABLE_PAGE;
  uint32_t first = __atomic_fetch_add(total, (uint32_t)size, __ATOMIC_RELAXED);
  if (first + size > UINT32_MAX) holm_out_of_memory();
  if (first != range->end) range->next = first;
  range->end = first + (uint32_t)size;
}
