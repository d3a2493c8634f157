// Interning. A node's *first user* is the first node that was made with it as
// the youngest child, and is found from there. Only other nodes are in the hash
// table. So the array and the dictionary around a fresh name need no probe of
// that table, each of which would miss the cache in a large module.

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

static void absorb(HolmNode *node, const HolmNode *child) {
  if (!child) return;
  node->weight = saturate((uint64_t)node->weight + child->weight);
  if (child->depth >= node->depth && child->depth < UINT16_MAX)
    node->depth = (uint16_t)(child->depth + 1);
  node->has_symbols |= child->has_symbols;
  node->has_locations |= child->has_locations;
  node->has_blobs |= child->has_blobs;
}

static void summarize(HolmNode *node) {
  const HolmKey *key = &node->key;
  uint64_t kind = key->tag & (HOLM_NODE_KIND_MASK | HOLM_NODE_IS_TYPE);
  node->weight = saturate(1 + key->size / HOLM_WEIGHT_UNIT);
  node->has_symbols = kind == HOLM_ATTR_SYMBOL;
  node->has_locations = kind == HOLM_ATTR_LOCATION;
  node->has_blobs = kind == HOLM_ATTR_DENSE_RESOURCE;
  if (kind == HOLM_ATTR_LOCATION)
    node->loc_kinds = (uint8_t)(1U << holm_node_extra(node));
  absorb(node, key->first);
  absorb(node, key->second);
  for (size_t i = 0, count = count_items(key); i < count; i++) {
    const HolmNode *child = item_at(key, i);
    absorb(node, child);
    if (child && kind == HOLM_ATTR_LOCATION)
      node->loc_kinds |= child->loc_kinds;
  }
  if (node->has_locations && kind != HOLM_ATTR_LOCATION)
    __atomic_store_n(&node->context->has_location_attrs, true,
                     __ATOMIC_RELAXED);
}

// A node, its data and a NUL are one allocation.
static size_t node_size(size_t data_size) {
  return sizeof(HolmNode) + data_size + 1;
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
  return !a || (b && b->key.number > a->key.number) ? b : a;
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
  HolmKey content = draft->content;
  if (!draft->room) {
    draft->room = take_room(worker, draft->capacity);
    if (content.size) memcpy(draft->room, content.data, content.size);
  }
  draft->room[content.size] = '\0';
  content.data = draft->room;
  content.number =
      holm_ids_take(&worker->node_ids, &worker->context->num_node_ids, 1);
  HolmNode *node = (HolmNode *)draft->room - 1;
  *node = (HolmNode){.key = content, .context = worker->context};
  holm_prefetch_ahead(node, 2);  // The next nodes go there.
  summarize(node);
  return node;
}

// Returns NULL if `child` has another first user.
static const HolmNode *intern_as_first_user(Draft *draft, HolmNode *child) {
  const HolmNode *user = __atomic_load_n(&child->first_user, __ATOMIC_ACQUIRE);
  if (!user) {
    const HolmNode *node = make_node(draft);
    if (__atomic_compare_exchange_n(&child->first_user, &user, node, false,
                                    __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
      return node;
  }
  return holm_key_equal(&user->key, &draft->content) ? user : NULL;
}

static const HolmNode *intern_in_table(Draft *draft) {
  HolmContext *context = draft->worker->context;
  HolmKeyCache *recent = &draft->worker->recent_nodes;
  HolmKey *probe = &draft->content;
  holm_key_set_hash(context->shards[0].nodes, probe);
  HolmNode *node = holm_key_cache_find(recent, probe);
  if (node) return node;

  // The low bits of the hash chose a place in the cache.
  HolmNodeShard *shard =
      &context->shards[(probe->hash >> 24) % HOLM_NUM_NODE_SHARDS];
  if (context->is_forked) holm_spin_lock(&shard->lock);
  node = holm_key_set_find_hashed(shard->nodes, probe);
  if (node) {
    holm_key_cache_add(recent, &node->key);
  } else {
    node = make_node(draft);
    holm_key_set_add(shard->nodes, &node->key);
  }
  holm_spin_unlock(&shard->lock);
  return node;
}

static inline const HolmNode *intern(Draft *draft) {
  HolmNode *child = youngest_child(&draft->content);
  const HolmNode *node = child ? intern_as_first_user(draft, child) : NULL;
  if (!node) node = intern_in_table(draft);
  if (!draft->room) return node;
  size_t kept =
      node->key.data == draft->room ? holm_align(node_size(node->key.size)) : 0;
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
