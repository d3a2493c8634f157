// Interning. A node's *first user* is the first node that was made with it as
// the youngest child, and is found from there. Only other nodes are in the hash
// table. So the array and the dictionary around a fresh name need no probe of
// that table, each of which would miss the cache in a large module.

#include "core/ir/node.h"

#include "core/ir/prefetch.h"
#include "core/ir/worker.h"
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
    node->context->has_location_attrs = true;
}

// A node, its data and a NUL are one allocation.
static size_t node_size(size_t data_size) {
  return sizeof(HolmNode) + data_size + 1;
}

char *holm_node_begin(HolmContext *context, size_t capacity) {
  holm_context_claim(context);
  HolmNode *node = holm_arena_take(context->arena, node_size(capacity));
  return (char *)(node + 1);
}

void holm_node_cancel(HolmContext *context, char *data, size_t capacity) {
  holm_arena_give_back(context->arena, data - sizeof(HolmNode),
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

static const HolmNode *find_node(HolmContext *context, HolmKey *content,
                                 const HolmNode *youngest) {
  if (youngest && (!youngest->first_user ||
                   holm_key_equal(&youngest->first_user->key, content)))
    return youngest->first_user;
  return holm_key_set_find(context->nodes, content);
}

static const HolmNode *add_node(HolmContext *context, HolmKey content,
                                HolmNode *youngest, char *data) {
  if (context->num_nodes == UINT32_MAX) holm_out_of_memory();
  HolmNode *node = (HolmNode *)data - 1;
  data[content.size] = '\0';
  content.data = data;
  content.number = context->num_nodes++;
  *node = (HolmNode){.key = content, .context = context};
  holm_prefetch_ahead(node, 2);  // The next nodes go there.
  summarize(node);
  if (youngest && !youngest->first_user) {
    youngest->first_user = node;
  } else {
    holm_key_set_add(context->nodes, &node->key);
  }
  return node;
}

const void *holm_node_finish(HolmContext *context, HolmKey content,
                             size_t capacity) {
  char *data = (char *)content.data;
  HolmNode *youngest = youngest_child(&content);
  const HolmNode *node = find_node(context, &content, youngest);
  size_t kept = node ? 0 : holm_align(node_size(content.size));
  holm_arena_give_back(context->arena, data - sizeof(HolmNode) + kept,
                       holm_align(node_size(capacity)) - kept);
  return node ? node : add_node(context, content, youngest, data);
}

const void *holm_node_intern(HolmContext *context, HolmKey content) {
  holm_context_claim(context);
  HolmNode *youngest = youngest_child(&content);
  const HolmNode *node = find_node(context, &content, youngest);
  if (node) return node;
  char *data = holm_node_begin(context, content.size);
  if (content.size) memcpy(data, content.data, content.size);
  return add_node(context, content, youngest, data);
}
