// Interning. A node's *first user* is the first node that was made with it as
// the youngest child, and is found from there. The second is found likewise
// from the first, if that has no user yet. Only other nodes are in the hash
// table. So the location and the dictionary around a fresh name need no probe
// of that table, each of which would miss the cache in a large module.

#include "core/ir/node.h"

#include "core/ir/prefetch.h"
#include "core/support/check.h"

static uint32_t saturate(uint64_t weight) {
  return weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
}

void holm_node_add_weight(HolmNode *node, size_t size) {
  node->weight = saturate(node->weight + size / HOLM_WEIGHT_UNIT);
}

// The children in a node's data, of which some may be NULL.
static size_t count_items(const HolmKey *key) {
  return key->tag & HOLM_NODE_HOLDS_NODES ? key->size / sizeof(void *) : 0;
}

static const HolmNode *item_at(const HolmKey *key, size_t index) {
  const HolmNode *child = NULL;
  memcpy(&child, (const char *)key->data + index * sizeof(void *),
         sizeof(void *));
  return child;
}

// What a node inherits from its children.
typedef struct Summary {
  uint64_t weight;
  unsigned depth;
  unsigned loc_kinds;
  bool has_symbols;
  bool has_locations;
  bool has_blobs;
} Summary;

static inline void absorb(Summary *sum, const HolmNode *child) {
  if (!child) return;
  sum->weight += child->weight;
  if (child->depth >= sum->depth && child->depth < UINT16_MAX)
    sum->depth = child->depth + 1U;
  sum->has_symbols |= child->has_symbols;
  sum->has_locations |= child->has_locations;
  sum->has_blobs |= child->has_blobs;
}

static Summary summarize(HolmContext *context, const HolmKey *content) {
  uint64_t kind = content->tag & (HOLM_NODE_KIND_MASK | HOLM_NODE_IS_TYPE);
  Summary sum = {.weight = 1 + content->size / HOLM_WEIGHT_UNIT,
                 .has_symbols = kind == HOLM_ATTR_SYMBOL,
                 .has_locations = kind == HOLM_ATTR_LOCATION,
                 .has_blobs = kind == HOLM_ATTR_DENSE_RESOURCE};
  if (kind == HOLM_ATTR_STRING) sum.loc_kinds = 1U << HOLM_LOC_NAME;
  if (kind == HOLM_ATTR_LOCATION)
    sum.loc_kinds = 1U << (content->tag >> HOLM_NODE_EXTRA_SHIFT);
  absorb(&sum, content->first);
  absorb(&sum, content->second);
  for (size_t i = 0, count = count_items(content); i < count; i++) {
    const HolmNode *child = item_at(content, i);
    absorb(&sum, child);
    if (child && kind == HOLM_ATTR_LOCATION) sum.loc_kinds |= child->loc_kinds;
  }
  if (sum.has_locations && kind != HOLM_ATTR_LOCATION)
    __atomic_store_n(&context->has_location_attrs, true, __ATOMIC_RELAXED);
  return sum;
}

// A node, its data and a NUL are one allocation.
static size_t node_size(size_t data_size) {
  return sizeof(HolmNode) + data_size + 1;
}

// An array of nodes gives the room for its NUL back.
static size_t kept_size(const HolmNode *node) {
  return holm_align(node_size(node->size) -
                    ((node->tag & HOLM_NODE_HOLDS_NODES) != 0));
}

static char *take_room(HolmWorker *worker, size_t capacity) {
  HolmNode *node = holm_arena_take(worker->node_arena, node_size(capacity));
  return (char *)(node + 1);
}

char *holm_node_begin(HolmContext *context, size_t capacity) {
  return take_room(holm_worker(context), capacity);
}

void holm_node_cancel(HolmContext *context, char *data, size_t capacity) {
  holm_arena_give_back(holm_worker(context)->node_arena,
                       data - sizeof(HolmNode),
                       holm_align(node_size(capacity)));
}

static const HolmNode *younger(const HolmNode *a, const HolmNode *b) {
  return !a || (b && b->number > a->number) ? b : a;
}

// NULL if there are no children.
static HolmNode *youngest_child(const HolmKey *content) {
  const HolmNode *youngest = younger(content->first, content->second);
  for (size_t i = 0, count = count_items(content); i < count; i++)
    youngest = younger(youngest, item_at(content, i));
  return (HolmNode *)youngest;
}

// A node that is wanted, and may or may not have to be made.
typedef struct Draft {
  HolmWorker *worker;
  HolmKey content;
  char *room;  // NULL until the data has been copied.
  size_t capacity;
} Draft;

static HolmNode *make_node(Draft *draft) {
  HolmWorker *worker = draft->worker;
  const HolmKey *content = &draft->content;
  if (!draft->room) {
    draft->room = take_room(worker, draft->capacity);
    if (content->size) memcpy(draft->room, content->data, content->size);
  }
  draft->room[content->size] = '\0';
  HolmNode *node = (HolmNode *)draft->room - 1;
  holm_prefetch_ahead(node, 2);  // The next nodes go there.
  Summary sum = summarize(worker->context, content);
  *node = (HolmNode){
      .tag = content->tag,
      .size = content->size,
      .depth = sum.depth,
      .has_symbols = sum.has_symbols,
      .has_locations = sum.has_locations,
      .has_blobs = sum.has_blobs,
      .loc_kinds = sum.loc_kinds,
      .first = holm_link_node(content->first),
      .second = holm_link_node(content->second),
      .weight = saturate(sum.weight),
      .number =
          holm_ids_take(&worker->node_ids, &worker->context->num_node_ids, 1),
  };
  return node;
}

static bool has_content(const void *record, const void *probe) {
  HolmKey content = holm_node_content(record);
  return holm_key_equal(&content, probe);
}

// Returns the first user of `child`, which is the draft if there was none.
static HolmNode *first_user(Draft *draft, HolmNode *child) {
  uint32_t *place = &child->first_user.offset;
  uint32_t user = __atomic_load_n(place, __ATOMIC_ACQUIRE);
  if (user) return holm_heap_at(user);
  HolmNode *node = make_node(draft);
  return __atomic_compare_exchange_n(place, &user, holm_heap_offset(node),
                                     false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)
             ? node
             : holm_heap_at(user);
}

static bool is_in_room(const Draft *draft, const HolmNode *node) {
  return holm_node_data(node) == draft->room;
}

// Returns NULL if the places are taken.
static const HolmNode *intern_as_user(Draft *draft) {
  enum { NUM_PLACES = 2 };
  HolmNode *node = youngest_child(&draft->content);
  for (int i = 0; node && i < NUM_PLACES; i++) {
    node = first_user(draft, node);
    if (is_in_room(draft, node) || has_content(node, &draft->content))
      return node;
  }
  return NULL;
}

static const HolmNode *intern_in_table(Draft *draft) {
  HolmWorker *worker = draft->worker;
  HolmContext *context = worker->context;
  HolmKey *probe = &draft->content;
  holm_key_set_hash(context->shards[0].nodes, probe);
  HolmRecentNode *recent =
      &worker->recent_nodes[probe->hash & worker->recent_nodes_mask];
  HolmNode *node = recent->hash == probe->hash ? HOLM_AT(recent->node) : NULL;
  if (node && has_content(node, probe)) return node;

  // The low bits of the hash chose a place in the cache.
  HolmNodeShard *shard =
      &context->shards[(probe->hash >> 24) % HOLM_NUM_NODE_SHARDS];
  if (context->is_forked) holm_spin_lock(&shard->lock);
  node = holm_key_set_find_matching(shard->nodes, probe, has_content);
  if (node) {
    *recent = (HolmRecentNode){probe->hash, holm_link_node(node)};
  } else {
    node = make_node(draft);
    holm_key_set_add(shard->nodes, probe, node);
  }
  holm_spin_unlock(&shard->lock);
  return node;
}

static inline const HolmNode *intern(Draft *draft) {
  const HolmNode *node = intern_as_user(draft);
  if (!node) node = intern_in_table(draft);
  if (!draft->room) return node;
  size_t kept = is_in_room(draft, node) ? kept_size(node) : 0;
  holm_arena_give_back(draft->worker->node_arena,
                       draft->room - sizeof(HolmNode) + kept,
                       holm_align(node_size(draft->capacity)) - kept);
  return node;
}

const void *holm_node_finish(HolmContext *context, HolmKey content,
                             size_t capacity) {
  HOLM_CHECK(content.data, "the data must be in the room of holm_node_begin");
  return intern(
      &(Draft){holm_worker(context), content, (char *)content.data, capacity});
}

const void *holm_node_intern(HolmContext *context, HolmKey content) {
  return intern(&(Draft){holm_worker(context), content, NULL, content.size});
}
