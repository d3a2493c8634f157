#include "core/ir/node.h"

enum { WEIGHT_UNIT = 16 };

static uint32_t saturate(uint64_t weight) {
  return weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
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
  node->weight = saturate(1 + key->size / WEIGHT_UNIT);
  node->has_symbols = kind == HOLM_ATTR_SYMBOL;
  node->has_locations = kind == HOLM_ATTR_LOCATION;
  node->has_blobs = kind == HOLM_ATTR_DENSE_RESOURCE;
  if (kind == HOLM_ATTR_LOCATION)
    node->loc_kinds = (uint8_t)(1U << holm_node_extra(node));
  absorb(node, key->first);
  absorb(node, key->second);
  if (key->tag & HOLM_NODE_HOLDS_NODES) {
    for (size_t at = 0; at < key->size; at += sizeof(void *)) {
      const HolmNode *child = NULL;
      memcpy(&child, (const char *)key->data + at, sizeof(void *));
      absorb(node, child);
      if (child && kind == HOLM_ATTR_LOCATION)
        node->loc_kinds |= child->loc_kinds;
    }
  }
  if (node->has_locations && kind != HOLM_ATTR_LOCATION)
    node->context->has_location_attrs = true;
}

// A node, its data and a NUL are one allocation.
static size_t node_size(size_t data_size) {
  return sizeof(HolmNode) + data_size + 1;
}

char *holm_node_begin(HolmContext *context, size_t capacity) {
  HolmNode *node = holm_arena_take(context->arena, node_size(capacity));
  return (char *)(node + 1);
}

static const HolmNode *add_node(HolmContext *context, HolmKey content,
                                char *data) {
  HolmNode *node = (HolmNode *)data - 1;
  data[content.size] = '\0';
  content.data = data;
  *node = (HolmNode){.key = content, .context = context};
  summarize(node);
  holm_key_set_add(context->nodes, &node->key);
  return node;
}

const void *holm_node_finish(HolmContext *context, HolmKey content,
                             size_t capacity) {
  char *data = (char *)content.data;
  const HolmNode *node = holm_key_set_find(context->nodes, &content);
  size_t kept = node ? 0 : holm_align(node_size(content.size));
  holm_arena_give_back(context->arena, data - sizeof(HolmNode) + kept,
                       holm_align(node_size(capacity)) - kept);
  return node ? node : add_node(context, content, data);
}

const void *holm_node_intern(HolmContext *context, HolmKey content) {
  const HolmNode *node = holm_key_set_find(context->nodes, &content);
  if (node) return node;
  char *data = holm_node_begin(context, content.size);
  if (content.size) memcpy(data, content.data, content.size);
  return add_node(context, content, data);
}
