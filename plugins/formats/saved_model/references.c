#include "plugins/formats/saved_model/references.h"

#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/graphdef/message/wire.h"
#include "plugins/formats/saved_model/fields.h"

// The collections whose nodes a loader runs.
#define INITIALIZERS "saved_model_main_op legacy_init_op table_initializer "
// Those that list every tensor in Switch/Merge control flow.
#define CONTEXTS "cond_context while_context "

// The field of an asset's description that gives its tensor.
enum { ASSET_ENDPOINT = 1 };

typedef struct Search {
  HolmArena *arena;
  HolmContext *context;
  References found;
  const char *owner;
  Purpose purpose;
  HOLM_LIST(HolmStr) pending;  // Messages that have not been looked into.
} Search;

static void set_owner(Search *search, const char *noun, HolmStr key) {
  search->owner =
      holm_arena_format(search->arena, "the %s %s", noun,
                        holm_attr_text(holm_attr_string(search->context, key)));
}

static void add_node(Search *search, HolmStr name) {
  if (!name.size) return;
  HOLM_PUSH(search->arena, &search->found.nodes,
            (Reference){name, search->owner, search->purpose});
}

static void add_function(Search *search, HolmStr name) {
  if (name.size) HOLM_PUSH(search->arena, &search->found.functions, name);
}

static void add_endpoint(Search *search, HolmStr outermost) {
  HOLM_PUSH(search->arena, &search->pending, outermost);
  while (search->pending.size) {
    HolmStr endpoint = HOLM_POP(&search->pending);
    add_node(search, wire_bytes(endpoint, ENDPOINT_NAME));
    WIRE_FOR_FIELDS (part, wire_bytes(endpoint, ENDPOINT_COO_SPARSE))
      add_node(search, part.bytes);
    WIRE_FOR_EACH (part, wire_bytes(endpoint, ENDPOINT_COMPOSITE_TENSOR),
                   COMPOSITE_COMPONENTS)
      HOLM_PUSH(search->arena, &search->pending, part.bytes);
  }
}

static void add_signature(Search *search, HolmStr key, HolmStr signature) {
  set_owner(search, "signature", key);
  search->purpose = PURPOSE_FEED;
  WIRE_FOR_EACH (input, signature, METHOD_INPUTS)
    add_endpoint(search, wire_bytes(input.bytes, HOLM_WIRE_ENTRY_VALUE));
  search->purpose = holm_str_starts_with(key, "__saved_model_")
                        ? PURPOSE_EFFECTS
                        : PURPOSE_RESULT;
  WIRE_FOR_EACH (output, signature, METHOD_OUTPUTS)
    add_endpoint(search, wire_bytes(output.bytes, HOLM_WIRE_ENTRY_VALUE));
}

static void add_saver(Search *search, HolmStr saver) {
  search->owner = "the saver";
  search->purpose = PURPOSE_FEED;
  add_node(search, wire_bytes(saver, SAVER_FILENAME_TENSOR_NAME));
  search->purpose = PURPOSE_EFFECTS;
  search->owner = "saving";
  add_node(search, wire_bytes(saver, SAVER_SAVE_TENSOR_NAME));
  search->owner = "restoring";
  add_node(search, wire_bytes(saver, SAVER_RESTORE_OP_NAME));
}

static bool could_be_name(HolmStr text) {
  uint64_t index;
  HolmStr node = name_of_tensor(text, &index);
  for (size_t i = 0; i < node.size; i++) {
    if (!name_allows(node.data[i], i)) return false;
  }
  return true;
}

// Any library can put messages of its own in a collection, so every string at
// any depth counts as a name.
static void add_strings_within(Search *search, HolmStr list) {
  HOLM_PUSH(search->arena, &search->pending, list);
  while (search->pending.size) {
    WIRE_FOR_FIELDS (field, HOLM_POP(&search->pending)) {
      if (could_be_name(field.bytes)) {
        add_node(search, field.bytes);
      } else {
        HOLM_PUSH(search->arena, &search->pending, field.bytes);
      }
    }
  }
}

static void add_collection(Search *search, HolmStr key, HolmStr collection) {
  set_owner(search, "collection", key);
  search->purpose = text_is_among(key, INITIALIZERS) ? PURPOSE_EFFECTS
                    : text_is_among(key, CONTEXTS)   ? PURPOSE_RECORD
                                                     : PURPOSE_OTHER;
  WIRE_FOR_EACH (name, wire_bytes(collection, COLLECTION_NODE_LIST),
                 STRINGS_VALUE)
    add_node(search, name.bytes);
  add_strings_within(search, wire_bytes(collection, COLLECTION_BYTES_LIST));
  add_strings_within(search, wire_bytes(collection, COLLECTION_ANY_LIST));
}

static void add_capture(Search *search, HolmStr message) {
  Capture capture = {wire_bytes(message, CAPTURE_NAME),
                     wire_bytes(message, CAPTURE_CONCRETE_FUNCTION)};
  HOLM_PUSH(search->arena, &search->found.captures, capture);
  add_function(search, capture.function);
}

static void add_object_graph(Search *search, HolmStr graph) {
  search->owner = "the object graph";
  search->purpose = PURPOSE_FEED;
  WIRE_FOR_EACH (entry, graph, OBJECT_GRAPH_CONCRETE_FUNCTIONS)
    add_function(search, wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY));
  WIRE_FOR_EACH (object, graph, OBJECT_GRAPH_NODES) {
    add_node(search, wire_bytes(wire_bytes(object.bytes, OBJECT_CONSTANT),
                                CONSTANT_OPERATION));
    WIRE_FOR_EACH (capture, object.bytes, OBJECT_CAPTURED_TENSOR)
      add_capture(search, capture.bytes);
    add_function(search, wire_bytes(wire_bytes(object.bytes,
                                               OBJECT_BARE_CONCRETE_FUNCTION),
                                    BARE_CONCRETE_FUNCTION_NAME));
    WIRE_FOR_EACH (name, wire_bytes(object.bytes, OBJECT_FUNCTION),
                   POLYMORPHIC_CONCRETE_FUNCTIONS)
      add_function(search, name.bytes);
  }
}

References references_find(HolmArena *arena, HolmContext *context,
                           HolmStr meta_graph) {
  Search search = {.arena = arena, .context = context};
  add_saver(&search, wire_bytes(meta_graph, META_GRAPH_SAVER_DEF));
  WIRE_FOR_EACH (entry, meta_graph, META_GRAPH_SIGNATURE_DEF) {
    add_signature(&search, wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY),
                  wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE));
  }
  WIRE_FOR_EACH (entry, meta_graph, META_GRAPH_COLLECTION_DEF) {
    add_collection(&search, wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY),
                   wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE));
  }
  search.owner = "an asset";
  search.purpose = PURPOSE_FEED;
  WIRE_FOR_EACH (asset, meta_graph, META_GRAPH_ASSET_FILE_DEF)
    add_endpoint(&search, wire_bytes(asset.bytes, ASSET_ENDPOINT));
  add_object_graph(&search,
                   wire_bytes(meta_graph, META_GRAPH_OBJECT_GRAPH_DEF));
  WIRE_FOR_EACH (alias, wire_bytes(meta_graph, META_GRAPH_META_INFO_DEF),
                 META_INFO_FUNCTION_ALIASES)
    add_function(&search, wire_bytes(alias.bytes, HOLM_WIRE_ENTRY_KEY));
  return search.found;
}

bool references_are_contexts(WireField field) {
  return field.number == META_GRAPH_COLLECTION_DEF &&
         text_is_among(wire_bytes(field.bytes, HOLM_WIRE_ENTRY_KEY), CONTEXTS);
}
