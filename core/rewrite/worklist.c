// An edit brings back the op that changed, the op around it, the users of both,
// and whatever defines or still uses a value that lost its last use but one.
//
// A look at an op can cost as much as it has operands and results. So ops wait
// in queues by width, and a wide op is taken only when no narrower one is left.
// It then sees the edits of all its neighbours at once, not one by one.

#include "core/rewrite/worklist.h"

#include "core/ir/ir.h"
#include "core/support/check.h"

// Each queue holds ops up to this many times as wide as the one before.
enum { WIDTH_RATIO = 16, NUM_QUEUES = 8 };

// What the list knows about an op. It outlives the op.
typedef struct Item {
  HolmOp *op;  // NULL if it is erased, or not inside the root.
  struct Item *next;
  bool is_queued;
  bool has_changed;  // Since its users were last queued.
} Item;

typedef struct Queue {
  Item *first;
  Item *last;
} Queue;

struct HolmWorklist {
  HolmListener listener;  // First, so that its address is the list's.
  HolmOp *root;
  HolmTable *items;
  Queue queues[NUM_QUEUES];
  Item *taken;
  size_t initial_size;
};

static Item *item_of(HolmWorklist *list, const HolmOp *op) {
  return holm_table_at(list->items, HOLM_ID_OP, op->id);
}

static size_t width_of(const HolmOp *op) {
  return (size_t)op->num_operands + op->num_results + op->num_regions;
}

static void enqueue(HolmWorklist *list, Item *item, size_t width) {
  if (item->is_queued) return;
  Queue *queue = list->queues;
  for (; width >= WIDTH_RATIO && queue + 1 < list->queues + NUM_QUEUES; queue++)
    width /= WIDTH_RATIO;
  *(queue->first ? &queue->last->next : &queue->first) = item;
  queue->last = item;
  item->next = NULL;
  item->is_queued = true;
}

// An op with regions counts as wide, so that it waits for the ops in them.
static void revisit(HolmWorklist *list, const HolmOp *op, bool has_changed) {
  Item *item = op ? item_of(list, op) : NULL;
  if (!item || !item->op) return;
  item->has_changed |= has_changed;
  enqueue(list, item, width_of(op) + (op->num_regions ? WIDTH_RATIO : 0));
}

// Adds the ops inside `parent`, and returns their size.
static size_t admit_contents(HolmWorklist *list, HolmOp *parent) {
  size_t size = 0;
  HOLM_WALK_PRE (op, parent) {
    if (op == parent) continue;
    Item *item = item_of(list, op);
    item->op = op;
    enqueue(list, item, width_of(op));
    size += 1 + width_of(op);
  }
  return size;
}

static void on_op_changed(HolmListener *listener, HolmOp *op) {
  HolmWorklist *list = (HolmWorklist *)listener;
  revisit(list, op, true);
  // What a terminator passes on is part of how its parent behaves.
  if (!HOLM_AT(op->next)) revisit(list, holm_op_parent(op), true);
}

static void on_op_placed(HolmListener *listener, HolmOp *op) {
  HolmWorklist *list = (HolmWorklist *)listener;
  const HolmOp *parent = holm_op_parent(op);
  if (!parent || (parent != list->root && !item_of(list, parent)->op)) return;
  Item *item = item_of(list, op);
  bool is_new = !item->op;
  item->op = op;
  revisit(list, op, true);
  if (is_new) admit_contents(list, op);
  revisit(list, parent, true);
}

static void on_op_erased(HolmListener *listener, HolmOp *op) {
  item_of((HolmWorklist *)listener, op)->op = NULL;
}

static void on_use_dropped(HolmListener *listener, HolmValue *value) {
  HolmWorklist *list = (HolmWorklist *)listener;
  const HolmUse *use = HOLM_AT(value->first_use);
  if (use && HOLM_AT(use->next)) return;
  revisit(list, holm_value_owner(value), false);
  if (use) revisit(list, HOLM_AT(use->op), false);
}

HolmWorklist *holm_worklist_open(HolmArena *arena, HolmOp *root) {
  HolmContext *context = holm_op_context(root);
  HOLM_CHECK(!holm_worker(context)->listener,
             "a pattern may not run a rewriter");
  HolmWorklist *list = HOLM_NEW(arena, HolmWorklist, 1);
  list->listener =
      (HolmListener){on_op_changed, on_op_placed, on_op_erased, on_use_dropped};
  list->root = root;
  list->items = holm_table_create(arena, sizeof(Item));
  list->initial_size = admit_contents(list, root);
  holm_worker(context)->listener = &list->listener;
  return list;
}

void holm_worklist_close(HolmWorklist *list) {
  holm_worker(holm_op_context(list->root))->listener = NULL;
}

size_t holm_worklist_initial_size(const HolmWorklist *list) {
  return list->initial_size;
}

static Item *dequeue(HolmWorklist *list) {
  for (size_t i = 0; i < NUM_QUEUES; i++) {
    Item *item = list->queues[i].first;
    if (!item) continue;
    list->queues[i].first = item->next;
    item->is_queued = false;
    return item;
  }
  return NULL;
}

static void revisit_users(HolmWorklist *list, const HolmOp *op) {
  for (size_t i = 0; i < op->num_results; i++) {
    const HolmUse *use = HOLM_AT(holm_op_result_at(op, i)->first_use);
    for (; use; use = HOLM_AT(use->next))
      revisit(list, HOLM_AT(use->op), false);
  }
}

HolmOp *holm_worklist_take(HolmWorklist *list) {
  Item *item = dequeue(list);
  while (item && !item->op) item = dequeue(list);
  if (!item) return NULL;
  if (item->has_changed) revisit_users(list, item->op);
  item->has_changed = false;
  list->taken = item;
  return item->op;
}

HolmOp *holm_worklist_put_back(HolmWorklist *list) {
  revisit(list, list->taken->op, false);
  return list->taken->op;
}
