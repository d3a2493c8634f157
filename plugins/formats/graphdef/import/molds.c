#include "plugins/formats/graphdef/import/molds.h"

#include "holm/strings.h"

// About what one input or output takes in memory.
enum { PORT_COST = 256 };

// Longer fields, such as weights, are seldom repeated.
enum { MAX_SHARED_SIZE = 512 };

static bool add_defaults(Importer *importer, Node *node) {
  const NodeType *type = node->kind->type;
  if (!importer_spend(importer, type->defaults.size * PORT_COST)) return false;
  size_t num_own = node->mold->attrs.size;
  for (size_t i = 0; i < type->defaults.size; i++) {
    HolmStr name = holm_str(type->defaults.data[i].name);
    if (entries_find((Entries){node->mold->attrs.data, num_own, 0}, name))
      continue;
    HolmStr value = type->defaults.data[i].value;
    // A tensor has many encodings, so export could not tell it for the default.
    if (importer->is_lossless && wire_find(value, VALUE_TENSOR).number)
      continue;
    entries_add(importer->arena, &node->mold->attrs, name, value);
    HOLM_PUSH(importer->arena, &node->mold->absent,
              importer_string(importer, name));
  }
  if (node->mold->absent.size) entries_settle(&node->mold->attrs);
  return true;
}

static bool too_large(const Graph *graph, const Node *node) {
  return node_error(graph, node, "has too many inputs, outputs or attributes");
}

static bool find_attr(const Graph *graph, const Node *node, const char *name,
                      uint32_t kind, WireField *field) {
  *field = wire_find(node_attr(node, name), kind);
  if (field->number) return true;
  const char *noun = kind == VALUE_I      ? "a number"
                     : kind == VALUE_TYPE ? "a type"
                                          : "a list of types";
  return node_error(graph, node, "needs %s as its attribute '%.200s'", noun,
                    name);
}

static bool add_dtypes(const Graph *graph, const Node *node, const Port *port,
                       uint64_t dtype, uint64_t count, DataTypes *dtypes) {
  Importer *importer = graph->importer;
  if (count > UINT32_MAX || !importer_spend(importer, (count + 1) * PORT_COST))
    return too_large(graph, node);
  if (count && !element_type_of(&importer->elements, (DataType)dtype)) {
    return node_error(graph, node, "has the unknown data type %u at '%.200s'",
                      (DataType)dtype, port->name);
  }
  DataType known = (DataType)dtype;
  for (uint64_t i = 0; i < count; i++)
    HOLM_PUSH(importer->arena, dtypes,
              port->is_ref ? dtype_with_ref(known) : known);
  return true;
}

static bool read_port(const Graph *graph, const Node *node, const Port *port,
                      DataTypes *dtypes) {
  if (port->type_list_attr) {
    WireField list;
    if (!find_attr(graph, node, port->type_list_attr, VALUE_LIST, &list))
      return false;
    HolmStr items = wire_bytes(list.bytes, LIST_TYPE);
    for (uint64_t dtype = 0; wire_take_varint(&items, &dtype);) {
      if (!add_dtypes(graph, node, port, dtype, 1, dtypes)) return false;
    }
    return true;
  }
  WireField count = {.value = 1};
  WireField dtype = {.value = port->dtype};
  return (!port->number_attr ||
          find_attr(graph, node, port->number_attr, VALUE_I, &count)) &&
         (!port->type_attr ||
          find_attr(graph, node, port->type_attr, VALUE_TYPE, &dtype)) &&
         add_dtypes(graph, node, port, dtype.value, count.value, dtypes);
}

static bool read_row(const Graph *graph, const Node *node, Ports ports,
                     Row *row) {
  row->starts = HOLM_NEW(graph->importer->arena, uint32_t, ports.size + 1);
  for (size_t i = 0; i < ports.size; i++) {
    if (!read_port(graph, node, &ports.data[i], &row->dtypes)) return false;
    row->starts[i + 1] = (uint32_t)row->dtypes.size;
  }
  return true;
}

static const Feed *feed_named(const ImportOptions *options, HolmStr name) {
  for (size_t i = 0; i < options->feeds.size; i++) {
    if (holm_str_equal(options->feeds.data[i].name, name))
      return &options->feeds.data[i];
  }
  return NULL;
}

// A LegacyFedInput that is fed becomes a placeholder without inputs.
static bool convert_fed_input(const Graph *graph, Node *node) {
  Importer *importer = graph->importer;
  const Feed *feed = feed_named(importer->options, node->name);
  if (!feed) return false;
  HolmStr types = wire_bytes(
      wire_bytes(node_attr(node, "output_types"), VALUE_LIST), LIST_TYPE);
  uint64_t dtype = DT_INVALID;
  wire_take_varint(&types, &dtype);
  if (feed->element) dtype = dtype_of(&importer->elements, feed->element);
  if (!element_type_of(&importer->elements, (DataType)dtype)) return false;
  node->kind = kind_named(importer, holm_str("Placeholder"));
  node->message = holm_str("");
  *node->mold = (Mold){.device = node->mold->device};
  HOLM_PUSH(importer->arena, &node->mold->gives.dtypes, (DataType)dtype);
  return true;
}

static bool read_unregistered(const Graph *graph, Node *node) {
  const Importer *importer = graph->importer;
  HolmStr type = node->kind->name;
  if (importer->options->converts_fed_inputs && !graph->function &&
      holm_str_is(type, "LegacyFedInput") && convert_fed_input(graph, node))
    return true;
  if (importer->is_lossless) {
    return name_is_valid(type) ||
           node_error(graph, node, "needs an op, not '%.*s'", NAME_ARG(type));
  }
  return node_error(graph, node,
                    "has the op '%.*s', which is neither registered nor in the "
                    "library; leave out --tensorflow-text to read custom ops",
                    NAME_ARG(type));
}

static bool read_mold(const Graph *graph, Node *node, HolmStr fields) {
  Importer *importer = graph->importer;
  Mold *mold = node->mold = HOLM_NEW(importer->arena, Mold, 1);
  mold->fields = fields;
  mold->device = wire_bytes(fields, NODE_DEVICE);
  mold->has_origin = wire_bytes(fields, NODE_EXPERIMENTAL_DEBUG_INFO).size > 0;
  entries_read(importer->arena, &mold->attrs, fields, NODE_ATTR);
  entries_settle(&mold->attrs);
  mold->is_colocated = node_attr(node, HOLM_TF_COLOCATION_ATTR).size > 0;

  const NodeType *type = node->kind->type;
  if (!type) return read_unregistered(graph, node);
  uint64_t budget = importer->budget;
  bool ok = (add_defaults(importer, node) || too_large(graph, node)) &&
            read_row(graph, node, type->inputs, &mold->takes) &&
            read_row(graph, node, type->outputs, &mold->gives);
  mold->cost = budget - importer->budget;
  return ok;
}

// ## Sharing

size_t molds_label_named(HolmStr key) {
  static const char *const NAMES[] = {LABEL_NAMES};
  size_t label = 0;
  while (label < NUM_LABELS && !holm_str_is(key, NAMES[label])) label++;
  return label;
}

static bool has_only_strings(HolmStr value) {
  WireField kind = wire_find(value, 0);
  if (kind.rest.size) return false;
  if (kind.number != VALUE_LIST) return kind.number == VALUE_S;
  WIRE_FOR_FIELDS (item, kind.bytes) {
    if (item.number != LIST_S) return false;
  }
  return true;
}

// Gives the fields with each label as one byte, which is no tag, if they have
// any. They last until the next are asked for.
static bool blank_labels(Importer *importer, HolmStr fields, HolmStr *blanked) {
  HolmWireWriter *writer = &importer->blanked;
  writer->size = 0;
  HolmStr rest = fields;
  WIRE_FOR_EACH (entry, fields, NODE_ATTR) {
    char label =
        (char)molds_label_named(wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY));
    if (label == NUM_LABELS) continue;
    if (!has_only_strings(wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE)))
      return false;
    holm_wire_put_raw(writer, holm_str_between(rest.data, entry.whole.data));
    holm_wire_put_raw(writer, (HolmStr){&label, 1});
    rest = entry.rest;
  }
  if (!writer->size) return false;
  holm_wire_put_raw(writer, rest);
  *blanked = holm_wire_written(writer);
  return true;
}

// The users of a custom op decide its outputs, so it needs a mold of its own.
bool molds_find(const Graph *graph, Node *node, HolmStr fields) {
  Importer *importer = graph->importer;
  if (!node->kind->type || fields.size > MAX_SHARED_SIZE)
    return read_mold(graph, node, fields);
  Index *molds = &node->kind->molds[graph->function != NULL];
  HolmStr key = fields;
  node->mold = index_find(molds, key);
  bool has_labels = !node->mold && blank_labels(importer, fields, &key);
  if (has_labels) node->mold = index_find(molds, key);
  if (node->mold)
    return importer_spend(importer, node->mold->cost) || too_large(graph, node);

  if (!read_mold(graph, node, fields)) return false;
  if (has_labels) key.data = holm_arena_copy(importer->arena, key);
  node->mold->key = key;
  node->mold->has_labels = has_labels;
  return index_add(molds, &node->mold->key);
}
