#include "plugins/formats/saved_model/outline.h"

#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/graphdef/message/wire.h"
#include "plugins/lib/proto/fields.h"

// The ops that have effects only if their functions do.
#define CALLERS "Case If StatefulPartitionedCall While "

// An entry is a way to run the graph, and has a bit in a mask. Signatures take
// the low half and the others the high half. Past that many, they share bits.
enum { NUM_SIGNATURE_BITS = 32 };

typedef uint64_t Entries;

static const char *quoted(HolmContext *context, HolmStr name) {
  return holm_attr_text(holm_attr_string(context, name));
}

// ## Making an outline

static void put_node(HolmWireWriter *writer, HolmStr node) {
  size_t start = holm_wire_open(writer, GRAPH_NODE);
  WIRE_FOR_FIELDS (field, node) {
    if (field.number == NODE_NAME || field.number == NODE_OP ||
        field.number == NODE_INPUT)
      holm_wire_put_raw(writer, field.whole);
  }
  holm_wire_close(writer, start);
}

static void put_types(HolmWireWriter *writer, HolmStr signature,
                      uint32_t number) {
  WIRE_FOR_EACH (arg, signature, number) {
    size_t start = holm_wire_open(writer, number);
    holm_wire_put_nonzero(writer, ARG_TYPE, wire_int(arg.bytes, ARG_TYPE));
    holm_wire_close(writer, start);
  }
}

static HolmStr outline_function(HolmArena *arena, HolmStr function) {
  HolmStr signature = wire_bytes(function, FUNCTION_SIGNATURE);
  HolmWireWriter writer = {.arena = arena};
  size_t start = holm_wire_open(&writer, FUNCTION_SIGNATURE);
  holm_wire_put_bytes(&writer, SIGNATURE_NAME,
                      wire_bytes(signature, SIGNATURE_NAME));
  put_types(&writer, signature, SIGNATURE_INPUT_ARG);
  put_types(&writer, signature, SIGNATURE_OUTPUT_ARG);
  holm_wire_close(&writer, start);
  return holm_wire_written(&writer);
}

static const HolmAttr *function_name(HolmContext *context, HolmStr function) {
  return holm_attr_string(
      context,
      wire_bytes(wire_bytes(function, FUNCTION_SIGNATURE), SIGNATURE_NAME));
}

HolmStr outline_make(HolmArena *arena, HolmContext *context, HolmStr graph,
                     const HolmMap *functions) {
  HolmWireWriter writer = {.arena = arena};
  WIRE_FOR_EACH (node, graph, GRAPH_NODE) put_node(&writer, node.bytes);
  size_t start = holm_wire_open(&writer, GRAPH_LIBRARY);
  WIRE_FOR_EACH (function, wire_bytes(graph, GRAPH_LIBRARY), LIBRARY_FUNCTION) {
    if (!holm_map_get(functions, function_name(context, function.bytes)))
      continue;
    holm_wire_put_bytes(&writer, LIBRARY_FUNCTION,
                        outline_function(arena, function.bytes));
  }
  holm_wire_close(&writer, start);
  return holm_wire_written(&writer);
}

// ## Functions

const char *outline_check_functions(HolmArena *arena, HolmContext *context,
                                    HolmStr outline, HolmStr graph) {
  HolmMap *functions = holm_map_create(arena);
  WIRE_FOR_EACH (function, wire_bytes(graph, GRAPH_LIBRARY), LIBRARY_FUNCTION) {
    HolmStr *bytes = HOLM_NEW(arena, HolmStr, 1);
    *bytes = function.bytes;
    holm_map_set(functions, function_name(context, function.bytes), bytes);
  }
  WIRE_FOR_EACH (old, wire_bytes(outline, GRAPH_LIBRARY), LIBRARY_FUNCTION) {
    const HolmAttr *name = function_name(context, old.bytes);
    const HolmStr *function = holm_map_get(functions, name);
    if (function &&
        holm_str_equal(outline_function(arena, *function), old.bytes))
      continue;
    return holm_arena_format(
        arena, "the model names the function %s, which %s",
        holm_attr_text(name),
        function ? "now takes or gives other types" : "is gone");
  }
  return NULL;
}

// ## Nodes

typedef struct Node {
  HolmStr bytes;
  Entries needed_by;
} Node;

typedef struct Nodes {
  HolmArena *arena;
  HolmContext *context;
  HolmMap *by_name;
  HOLM_LIST(Node *) pending;
} Nodes;

// `name` is that of a node or of a tensor, or an input of either kind.
static Node *find_node(const Nodes *nodes, HolmStr name) {
  uint64_t index;
  text_accept(&name, "^");
  return holm_map_get(
      nodes->by_name,
      holm_attr_string(nodes->context, name_of_tensor(name, &index)));
}

static void add_need(Nodes *nodes, HolmStr name, Entries entries) {
  Node *node = find_node(nodes, name);
  if (!node || !(entries & ~node->needed_by)) return;
  node->needed_by |= entries;
  HOLM_PUSH(nodes->arena, &nodes->pending, node);
}

// Returns the entry of each reference, or none.
static const Entries *number_entries(HolmArena *arena,
                                     ReferenceList references) {
  Entries *entries = HOLM_NEW(arena, Entries, references.size);
  size_t counts[] = {[PURPOSE_RESULT] = 0, [PURPOSE_EFFECTS] = 0};
  for (size_t i = 0; i < references.size; i++) {
    Reference reference = references.data[i];
    if (reference.purpose > PURPOSE_EFFECTS) continue;
    if (i && entries[i - 1] &&
        references.data[i - 1].owner == reference.owner) {
      entries[i] = entries[i - 1];
      continue;
    }
    size_t first = reference.purpose == PURPOSE_RESULT ? 0 : NUM_SIGNATURE_BITS;
    entries[i] = (Entries)1
                 << (first + counts[reference.purpose]++ % NUM_SIGNATURE_BITS);
  }
  return entries;
}

static Nodes trace_needs(HolmArena *arena, HolmContext *context, HolmStr graph,
                         ReferenceList references, const Entries *entries) {
  Nodes nodes = {arena, context, holm_map_create(arena), {0}};
  WIRE_FOR_EACH (field, graph, GRAPH_NODE) {
    Node *node = HOLM_NEW(arena, Node, 1);
    node->bytes = field.bytes;
    holm_map_set(nodes.by_name,
                 holm_attr_string(context, wire_bytes(field.bytes, NODE_NAME)),
                 node);
  }
  for (size_t i = 0; i < references.size; i++)
    add_need(&nodes, references.data[i].name, entries[i]);
  while (nodes.pending.size) {
    const Node *node = HOLM_POP(&nodes.pending);
    WIRE_FOR_EACH (input, node->bytes, NODE_INPUT)
      add_need(&nodes, input.bytes, node->needed_by);
  }
  return nodes;
}

static bool may_write(const Nodes *nodes, HolmStr op) {
  HolmEffectList effects = holm_declared_effects(
      nodes->context, text_join(nodes->arena, holm_str("tf"), ".", op));
  for (size_t i = 0; i < effects.size; i++) {
    if (effects.data[i].action == HOLM_ACTION_WRITE) return true;
  }
  return !effects.is_known;
}

// The entries for which it matters that they need `node` now or no longer.
static Entries harmful_changes(const Nodes *nodes, const Node *old,
                               const Node *node) {
  Entries gained = node->needed_by & ~old->needed_by;
  Entries lost = old->needed_by & ~node->needed_by;
  if (!gained && !lost) return 0;
  HolmStr op = wire_bytes(old->bytes, NODE_OP);
  if (holm_str_is(op, "Placeholder")) return gained;
  if (!may_write(nodes, op)) return 0;
  // A source, such as a variable, does nothing by running.
  if (!wire_count(old->bytes, NODE_INPUT)) return 0;
  if (text_is_among(op, CALLERS)) lost &= ~(Entries)0 << NUM_SIGNATURE_BITS;
  return gained | lost;
}

static bool is_lost(const Nodes *before, const Nodes *after,
                    Reference reference) {
  return find_node(before, reference.name) && !find_node(after, reference.name);
}

bool outline_loses_records(HolmArena *arena, HolmContext *context,
                           HolmStr outline, HolmStr graph,
                           ReferenceList references) {
  ReferenceList records = {0};
  for (size_t i = 0; i < references.size; i++) {
    if (references.data[i].purpose == PURPOSE_RECORD)
      HOLM_PUSH(arena, &records, references.data[i]);
  }
  if (!records.size) return false;
  Nodes before = trace_needs(arena, context, outline, (ReferenceList){0}, NULL);
  Nodes after = trace_needs(arena, context, graph, (ReferenceList){0}, NULL);
  for (size_t i = 0; i < records.size; i++) {
    if (is_lost(&before, &after, records.data[i])) return true;
  }
  return false;
}

const char *outline_check_nodes(HolmArena *arena, HolmContext *context,
                                HolmStr outline, HolmStr graph,
                                ReferenceList references) {
  const Entries *entries = number_entries(arena, references);
  Nodes before = trace_needs(arena, context, outline, references, entries);
  Nodes after = trace_needs(arena, context, graph, references, entries);
  for (size_t i = 0; i < references.size; i++) {
    Reference reference = references.data[i];
    if (reference.purpose != PURPOSE_RECORD &&
        is_lost(&before, &after, reference))
      return holm_arena_format(arena, "%s names the node %s, which is gone",
                               reference.owner,
                               quoted(context, reference.name));
  }
  WIRE_FOR_EACH (field, outline, GRAPH_NODE) {
    HolmStr name = wire_bytes(field.bytes, NODE_NAME);
    const Node *old = find_node(&before, name);
    const Node *node = find_node(&after, name);
    Entries changes = old && node ? harmful_changes(&before, old, node) : 0;
    for (size_t i = 0; changes && i < references.size; i++) {
      if (!(entries[i] & changes)) continue;
      return holm_arena_format(
          arena, "%s would %s run the node %s", references.data[i].owner,
          entries[i] & node->needed_by ? "now" : "no longer",
          quoted(context, name));
    }
  }
  return NULL;
}
