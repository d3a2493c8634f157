// A location that is more than a position in a source is an attribute node.

#include "core/ir/handles.h"
#include "core/ir/node.h"
#include "core/ir/source.h"

typedef HOLM_LIST(HolmLoc) LocList;

static const HolmNode *node_of(HolmLoc loc) {
  return holm_loc_is_position(loc) ? NULL : (const void *)(uintptr_t)loc.bits;
}

// A name without a child, as each node of a model has, is just its string.
static bool is_bare_name(HolmLoc loc) {
  return node_of(loc) && holm_node_kind(node_of(loc)) == HOLM_ATTR_STRING;
}

static HolmLoc make_loc(HolmContext *context, HolmLocKind kind,
                        const HolmAttr *label, const void *data, size_t size) {
  unsigned flags = kind == HOLM_LOC_FILE ? 0 : HOLM_NODE_HOLDS_NODES;
  HolmKey content = {.tag = holm_node_tag(HOLM_ATTR_LOCATION | flags, kind),
                     .first = label,
                     .data = data,
                     .size = size};
  return (HolmLoc){(uintptr_t)holm_node_intern(context, content)};
}

HolmLoc holm_loc_in_source(const HolmSource *source, size_t offset) {
  HOLM_CHECK_HANDLE(source);
  return holm_loc_at_position(source->base + offset);
}

HolmLoc holm_loc_file(HolmContext *context, HolmFileRange range) {
  uint32_t numbers[] = {range.line, range.column, range.end_line,
                        range.end_column};
  return make_loc(context, HOLM_LOC_FILE, holm_attr_string(context, range.file),
                  numbers, sizeof numbers);
}

// Equal locations have equal bits once neither is a position.
static HolmLoc resolve(HolmContext *context, HolmLoc loc) {
  if (!holm_loc_is_position(loc)) return loc;
  return holm_loc_file(context, holm_loc_range(context, loc));
}

HolmLoc holm_loc_named(HolmContext *context, HolmStr name, HolmLoc child) {
  child = resolve(context, child);
  const HolmAttr *label = holm_attr_string(context, name);
  return child.bits
             ? make_loc(context, HOLM_LOC_NAME, label, &child, sizeof child)
             : (HolmLoc){(uintptr_t)label};
}

HolmLoc holm_loc_call_site(HolmContext *context, HolmLoc callee,
                           HolmLoc caller) {
  HolmLoc children[] = {resolve(context, callee), resolve(context, caller)};
  return make_loc(context, HOLM_LOC_CALL_SITE, NULL, children, sizeof children);
}

// The first few parts are searched, and only the others are in `seen`.
static void add_part(HolmArena *arena, LocList *parts, HolmMap **seen,
                     HolmLoc loc) {
  enum { FEW_PARTS = 8 };
  if (!loc.bits) return;
  for (size_t i = 0; i < parts->size && i < FEW_PARTS; i++) {
    if (parts->data[i].bits == loc.bits) return;
  }
  if (parts->size >= FEW_PARTS) {
    if (!*seen) *seen = holm_map_create(arena);
    if (holm_map_get(*seen, node_of(loc))) return;
    holm_map_set(*seen, node_of(loc), parts);
  }
  HOLM_PUSH(arena, parts, loc);
}

HolmLoc holm_loc_fused(HolmContext *context, const HolmLoc *locs, size_t count,
                       const HolmAttr *metadata) {
  HolmArena *arena = holm_worker(context)->scratch;
  HolmMap *seen = NULL;
  LocList parts = {0};
  for (size_t i = 0; i < count; i++) {
    HolmLoc loc = resolve(context, locs[i]);
    if (holm_loc_kind(loc) != HOLM_LOC_FUSED ||
        holm_loc_metadata(loc) != metadata) {
      add_part(arena, &parts, &seen, loc);
      continue;
    }
    for (size_t j = 0; j < holm_loc_num_children(loc); j++)
      add_part(arena, &parts, &seen, holm_loc_child(loc, j));
  }
  if (!parts.size) HOLM_PUSH(arena, &parts, holm_loc_unknown());

  HolmLoc fused = parts.size == 1 && !metadata
                      ? parts.data[0]
                      : make_loc(context, HOLM_LOC_FUSED, metadata, parts.data,
                                 parts.size * sizeof(HolmLoc));
  holm_arena_reset(arena);
  return fused;
}

bool holm_loc_equal(HolmContext *context, HolmLoc a, HolmLoc b) {
  if (holm_loc_is_position(a) == holm_loc_is_position(b))
    return a.bits == b.bits;
  return holm_loc_kind(a) == holm_loc_kind(b) &&
         resolve(context, a).bits == resolve(context, b).bits;
}

HolmLocKind holm_loc_kind(HolmLoc loc) {
  if (holm_loc_is_position(loc)) return HOLM_LOC_FILE;
  if (is_bare_name(loc)) return HOLM_LOC_NAME;
  return loc.bits ? (HolmLocKind)holm_node_extra(node_of(loc))
                  : HOLM_LOC_UNKNOWN;
}

HolmFileRange holm_loc_range(HolmContext *context, HolmLoc loc) {
  if (holm_loc_is_position(loc))
    return holm_source_place(context, holm_loc_position(loc)).range;
  if (holm_loc_kind(loc) != HOLM_LOC_FILE)
    return (HolmFileRange){.file = holm_str("")};
  const uint32_t *numbers = holm_node_data(node_of(loc));
  return (HolmFileRange){holm_attr_as_str(holm_node_first(node_of(loc))),
                         numbers[0], numbers[1], numbers[2], numbers[3]};
}

HolmStr holm_loc_label(HolmLoc loc) {
  if (is_bare_name(loc)) return holm_node_bytes(node_of(loc));
  bool is_name = holm_loc_kind(loc) == HOLM_LOC_NAME;
  return holm_attr_as_str(is_name ? holm_node_first(node_of(loc)) : NULL);
}

const HolmAttr *holm_loc_metadata(HolmLoc loc) {
  return holm_loc_kind(loc) == HOLM_LOC_FUSED ? holm_node_first(node_of(loc))
                                              : NULL;
}

size_t holm_loc_num_children(HolmLoc loc) {
  HolmLocKind kind = holm_loc_kind(loc);
  if (kind == HOLM_LOC_UNKNOWN || kind == HOLM_LOC_FILE) return 0;
  return kind == HOLM_LOC_NAME ? 1 : node_of(loc)->size / sizeof(HolmLoc);
}

HolmLoc holm_loc_child(HolmLoc loc, size_t index) {
  HOLM_CHECK(index < holm_loc_num_children(loc),
             "the location has no such child");
  if (is_bare_name(loc)) return holm_loc_unknown();
  return ((const HolmLoc *)holm_node_data(node_of(loc)))[index];
}

const HolmAttr *holm_loc_to_node(HolmContext *context, HolmLoc loc) {
  loc = loc.bits ? resolve(context, loc)
                 : make_loc(context, HOLM_LOC_UNKNOWN, NULL, NULL, 0);
  return (const HolmAttr *)node_of(loc);
}

const HolmAttr *holm_loc_to_attr(HolmContext *context, HolmLoc loc) {
  const HolmAttr *node = holm_loc_to_node(context, loc);
  if (!is_bare_name(loc)) return node;
  return (const HolmAttr *)node_of(
      make_loc(context, HOLM_LOC_NAME, node, NULL, 0));
}

HolmLoc holm_loc_from_attr(const HolmAttr *attr) {
  HolmLoc loc = {(uintptr_t)attr};
  if (!attr || is_bare_name(loc) || attr->node.size) return loc;
  // It is unknown or a bare name, and so has no label or is just that.
  return (HolmLoc){(uintptr_t)holm_node_first(&attr->node)};
}

HolmLoc holm_loc_find(HolmLoc loc, HolmLocKind kind) {
  if (holm_loc_kind(loc) == kind) return loc;
  // Shared children can make a search in vain take exponential time.
  if (!node_of(loc) || !(node_of(loc)->loc_kinds >> kind & 1))
    return holm_loc_unknown();
  for (size_t i = 0; i < holm_loc_num_children(loc); i++) {
    HolmLoc found = holm_loc_find(holm_loc_child(loc, i), kind);
    if (found.bits) return found;
  }
  return holm_loc_unknown();
}
