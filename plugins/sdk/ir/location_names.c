#include "holm/sdk/location_names.h"

// Locations can share their parts, so a short text can stand for a name of any
// length.
enum { MAX_NAME_SIZE = 1 << 20 };

typedef HOLM_LIST(char) Text;
typedef HOLM_LIST(HolmLoc) Locations;

static void append(HolmArena *arena, Text *text, HolmStr part) {
  HOLM_PUSH_ALL(arena, text, part);
}

static HolmLoc innermost_callee(HolmLoc loc) {
  while (holm_loc_kind(loc) == HOLM_LOC_CALL_SITE) loc = holm_loc_child(loc, 0);
  return loc;
}

// The label of a location up to any `@`. Only a named one has a label.
static HolmStr short_label(HolmLoc loc) {
  if (holm_loc_kind(loc) != HOLM_LOC_NAME) return holm_str("");
  HolmStr label = holm_loc_label(loc);
  const char *at = label.size ? memchr(label.data, '@', label.size) : NULL;
  if (at) label.size = (size_t)(at - label.data);
  return label;
}

static bool is_op_type(HolmStr label) {
  return label.size && label.data[label.size - 1] == ':';
}

static HolmStr fused_name(HolmArena *arena, HolmLoc fused) {
  Text text = {0};
  bool has_name = false;
  Locations pending = {0};
  HOLM_PUSH(arena, &pending, fused);
  for (size_t cost = 0; pending.size && cost < MAX_NAME_SIZE; cost++) {
    HolmLoc loc = innermost_callee(HOLM_POP(&pending));
    if (holm_loc_kind(loc) == HOLM_LOC_FUSED) {
      for (size_t i = holm_loc_num_children(loc); i--;)
        HOLM_PUSH(arena, &pending, holm_loc_child(loc, i));
      continue;
    }
    HolmStr label = short_label(loc);
    cost += label.size;
    if (is_op_type(label)) continue;
    has_name = has_name || label.size;
    append(arena, &text, label);
    HOLM_PUSH(arena, &text, ';');
  }
  return has_name ? (HolmStr){text.data, text.size - 1} : holm_str("");
}

HolmStr holm_loc_node_name(HolmArena *arena, HolmLoc loc) {
  loc = innermost_callee(loc);
  if (holm_loc_kind(loc) == HOLM_LOC_FUSED) return fused_name(arena, loc);
  HolmStr label = short_label(loc);
  return is_op_type(label) ? holm_str("") : label;
}

HolmStr holm_op_node_name(HolmArena *arena, const HolmOp *op) {
  HolmStr name = holm_loc_node_name(arena, holm_op_loc(op));
  return name.size ? name : holm_op_name(op);
}

struct HolmUniquifier {
  HolmArena *arena;
  HolmContext *context;
  HolmMap *tries;  // For each name handed out, how many suffixes were tried.
  Text candidate;
};

HolmUniquifier *holm_uniquifier_create(HolmArena *arena, HolmContext *context) {
  HolmUniquifier *uniquifier = HOLM_NEW(arena, HolmUniquifier, 1);
  uniquifier->arena = arena;
  uniquifier->context = context;
  uniquifier->tries = holm_map_create(arena);
  return uniquifier;
}

static const HolmAttr *with_suffix(HolmUniquifier *uniquifier, HolmStr name,
                                   const char *joint, size_t suffix) {
  char digits[sizeof "18446744073709551615"];
  size_t start = sizeof digits;
  do {
    digits[--start] = (char)('0' + (suffix % 10));
    suffix /= 10;
  } while (suffix);

  Text *text = &uniquifier->candidate;
  text->size = 0;
  append(uniquifier->arena, text, name);
  append(uniquifier->arena, text, holm_str(joint));
  append(uniquifier->arena, text,
         (HolmStr){digits + start, sizeof digits - start});
  return holm_attr_string(uniquifier->context,
                          (HolmStr){text->data, text->size});
}

const HolmAttr *holm_uniquifier_take_joined(HolmUniquifier *uniquifier,
                                            HolmStr name, const char *joint,
                                            size_t first) {
  HolmMap *taken = uniquifier->tries;
  const HolmAttr *unique = holm_attr_string(uniquifier->context, name);
  size_t *tries = holm_map_get(taken, unique);
  if (tries) {
    do {
      unique = with_suffix(uniquifier, name, joint, first + (*tries)++);
    } while (holm_map_get(taken, unique));
  }
  holm_map_set(taken, unique, HOLM_NEW(uniquifier->arena, size_t, 1));
  return unique;
}

const HolmAttr *holm_uniquifier_take(HolmUniquifier *uniquifier, HolmStr name) {
  return holm_uniquifier_take_joined(uniquifier, name, "", 1);
}

bool holm_uniquifier_has(const HolmUniquifier *uniquifier, HolmStr name) {
  return holm_map_get(uniquifier->tries,
                      holm_attr_string(uniquifier->context, name)) != NULL;
}
