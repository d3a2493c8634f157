#include "plugins/formats/graphdef/export/origin.h"

// Locations can share their parts, so a short text can stand for any number.
enum { MAX_VISITS = 1 << 12 };

// The type of an op comes first in the location that import gives it.
static size_t num_op_types(HolmLoc loc) {
  if (holm_loc_kind(loc) != HOLM_LOC_FUSED || !holm_loc_num_children(loc))
    return 0;
  HolmLoc first = holm_loc_child(loc, 0);
  if (holm_loc_kind(first) != HOLM_LOC_NAME) return 0;
  HolmStr label = holm_loc_label(first);
  return label.size && label.data[label.size - 1] == ':';
}

static HolmLoc without_op_type(HolmLoc loc) {
  return num_op_types(loc) && holm_loc_num_children(loc) == 2
             ? holm_loc_child(loc, 1)
             : loc;
}

static void add_call_site(HolmWireWriter *nodes, HolmWireWriter *functions,
                          HolmLoc call_site, HolmStr own_name) {
  HolmLoc callee = without_op_type(holm_loc_child(call_site, 0));
  if (holm_loc_kind(callee) != HOLM_LOC_NAME) return;
  HolmStr function = holm_loc_label(callee);
  HolmStr node = text_take_until(&function, '@');
  if (!function.size && holm_str_equal(node, own_name)) return;
  holm_wire_put_bytes(nodes, ORIGIN_ORIGINAL_NODE_NAMES, node);
  holm_wire_put_nonempty(functions, ORIGIN_ORIGINAL_FUNC_NAMES, function);
}

void origin_write(HolmArena *arena, HolmWireWriter *writer, const Step *step) {
  size_t start = holm_wire_open(writer, NODE_EXPERIMENTAL_DEBUG_INFO);
  HolmWireWriter functions = {.arena = arena};
  HOLM_LIST(HolmLoc) pending = {0};
  HolmLoc loc = holm_op_loc(step->op ? step->op : step->holder);
  for (size_t visits = 0; visits < MAX_VISITS; visits++) {
    loc = without_op_type(loc);
    if (holm_loc_kind(loc) == HOLM_LOC_CALL_SITE)
      add_call_site(writer, &functions, loc, step->name);
    // The last of a fused location is the node itself.
    size_t end =
        holm_loc_kind(loc) == HOLM_LOC_FUSED ? holm_loc_num_children(loc) : 0;
    for (size_t i = end; i > num_op_types(loc) + 1; i--)
      HOLM_PUSH(arena, &pending, holm_loc_child(loc, i - 2));
    if (!pending.size) break;
    loc = HOLM_POP(&pending);
  }
  holm_wire_put_raw(writer, holm_wire_written(&functions));
  holm_wire_close(writer, start);
}
