#include "plugins/formats/graphdef/import/op_attrs.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/device_name.h"
#include "plugins/formats/graphdef/import/library.h"
#include "plugins/formats/graphdef/import/molds.h"
#include "plugins/formats/graphdef/import/tensors.h"
#include "plugins/formats/graphdef/import/values.h"

typedef struct Builder {
  Importer *importer;
  const Graph *graph;
  const Node *node;
  HolmStr qualified_name;
  Attrs attrs;
  HolmWireWriter rest;  // The fields of the node that no attribute stands for.
} Builder;

static void set(Builder *builder, const char *name, const HolmAttr *value) {
  attrs_set(builder->importer, &builder->attrs, name, value);
}

static void keep_as_bytes(Builder *builder, Entry entry) {
  holm_wire_put_entry(&builder->rest, NODE_ATTR, entry.key, entry.value);
}

static size_t num_shapes(HolmStr value) {
  return wire_count(wire_bytes(value, VALUE_LIST), LIST_SHAPE);
}

// Whether export will find this attribute again from the op's types.
static bool is_derivable(const Node *node, const HolmTfAttrDef *def,
                         HolmStr value) {
  const Row *row =
      def->is_from_results ? &node->mold->gives : &node->mold->takes;
  Ports ports = def->is_from_results ? node->kind->type->outputs
                                     : node->kind->type->inputs;
  if (def->group >= ports.size) return true;
  size_t count = row->starts[def->group + 1] - row->starts[def->group];
  if (def->derivation == HOLM_TF_DERIVE_SHAPES)
    return num_shapes(value) == count;
  return def->derivation != HOLM_TF_DERIVE_ELEMENT_TYPE || count;
}

static bool is_left_out(const Builder *builder, Entry entry) {
  const Node *node = builder->node;
  if (builder->importer->is_lossless) {
    const HolmTfAttrDef *def = registry_derived(node->kind->op_type, entry.key);
    return def && is_derivable(node, def, entry.value);
  }
  return registry_derived(node->kind->type, entry.key) ||
         (holm_str_is(entry.key, OUTPUT_SHAPES) &&
          wire_find(entry.value, VALUE_LIST).number);
}

// Whether the op has a use of its own for this name.
static bool is_reserved(const Builder *builder, HolmStr name) {
  const Kind *kind = builder->node->kind;
  if (!name.size ||
      text_is_among(name, HOLM_TF_DEVICE_ATTR " " HOLM_OPERAND_SEGMENTS
                                              " " HOLM_RESULT_SEGMENTS " ") ||
      (kind->callee && holm_str_is(name, "f")) ||
      ((kind->role == ROLE_BRANCH || kind->role == ROLE_WHILE) &&
       text_is_among(name, "is_stateless shape_invariant ")))
    return true;
  return builder->importer->is_lossless &&
         (text_is_among(name, "name strtemplate ") ||
          memchr(name.data, '.', name.size));
}

// Returns an integer, or an array of them, as i32 if it fits.
static const HolmAttr *narrowed(const Importer *importer,
                                const HolmAttr *attr) {
  int64_t value = holm_attr_as_int(attr);
  if (holm_attr_kind(attr) == HOLM_ATTR_INTEGER && value == (int32_t)value)
    return holm_attr_integer(importer->elements.of[DT_INT32], value);
  if (holm_attr_kind(attr) != HOLM_ATTR_ARRAY) return attr;
  HolmAttrList wide = holm_attr_items(attr);
  HolmAttrList items = {0};
  for (size_t i = 0; i < wide.size; i++)
    HOLM_PUSH(importer->arena, &items, narrowed(importer, wide.data[i]));
  return holm_attr_array(importer->context, items);
}

// Adds `name` with the attribute for a Value. Where a
// lossless import cannot, it sets `is_inexact` instead of failing.
static bool add_value(Builder *builder, HolmStr name, HolmStr value,
                      bool *is_inexact) {
  Importer *importer = builder->importer;
  Fault fault = {0};
  const HolmAttr *attr = import_value(importer, value, &fault);
  *is_inexact = *is_inexact || !attr || fault.is_inexact;
  const NodeType *type = builder->node->kind->type;
  const HolmTfAttrDef *def =
      type ? holm_tf_attr_def(type->signature, name) : NULL;
  if (def && def->kind == HOLM_TF_ATTR_INT32) attr = narrowed(importer, attr);
  if (attr) attrs_add(importer, &builder->attrs, name, attr);
  bool is_vital = holm_str_is(name, "value");
  return attr || (importer->is_lossless && !is_vital) ||
         node_error(builder->graph, builder->node,
                    "has an attribute '%.*s' that %s", NAME_ARG(name),
                    fault.message);
}

// Whether the node's op is invalid without the function in its attribute `key`.
static bool needs_callee(const Kind *kind, HolmStr key) {
  if (kind->role == ROLE_BRANCH || kind->role == ROLE_WHILE)
    return text_is_among(key, "then_branch else_branch cond body ");
  return holm_str_is(key, "f") &&
         text_is_among(kind->name, "PartitionedCall StatefulPartitionedCall ");
}

// A function becomes a symbol, and its own attributes go beside that.
static bool add_callee(Builder *builder, Entry entry, bool *is_inexact) {
  Importer *importer = builder->importer;
  HolmStr callee = wire_bytes(entry.value, VALUE_FUNC);
  HolmStr name = wire_bytes(callee, CALLEE_NAME);
  Function *function = library_find(importer, name);
  if (!name.size) {
    *is_inexact = true;
    return true;
  }
  if (!function) {
    return importer->is_lossless &&
                   !needs_callee(builder->node->kind, entry.key)
               ? add_value(builder, entry.key, entry.value, is_inexact)
               : node_error(
                     builder->graph, builder->node,
                     "names the function '%.*s', which the library lacks",
                     NAME_ARG(name));
  }
  attrs_add(importer, &builder->attrs, entry.key,
            library_refer(importer, function));
  Entries inner = {0};
  entries_read(importer->arena, &inner, callee, CALLEE_ATTR);
  entries_settle(&inner);
  for (size_t i = 0; i < inner.size; i++) {
    HolmStr key = text_join(importer->arena, entry.key, ".", inner.data[i].key);
    if (!add_value(builder, key, inner.data[i].value, is_inexact)) return false;
  }
  return true;
}

static bool add_entry(Builder *builder, Entry entry, bool is_callee) {
  bool is_inexact = is_reserved(builder, entry.key);
  if (!is_inexact &&
      !(is_callee ? add_callee(builder, entry, &is_inexact)
                  : add_value(builder, entry.key, entry.value, &is_inexact)))
    return false;
  if (is_inexact) keep_as_bytes(builder, entry);
  return true;
}

// Functions come last, which decides the order that they are imported in.
static bool add_entries(Builder *builder, bool callees) {
  Entries entries = builder->node->mold->attrs;
  for (size_t i = 0; i < entries.size; i++) {
    Entry entry = entries.data[i];
    bool is_callee = wire_find(entry.value, 0).number == VALUE_FUNC;
    if (is_callee == callees && !is_left_out(builder, entry) &&
        !add_entry(builder, entry, is_callee))
      return false;
  }
  return true;
}

static bool add_device(Builder *builder) {
  const Importer *importer = builder->importer;
  HolmStr device = builder->node->mold->device;
  if (device.size && !importer->is_lossless) {
    HolmDeviceName name;
    if (!holm_device_name_parse(device, &name)) {
      return node_error(builder->graph, builder->node,
                        "needs a device such as /job:worker/device:GPU:0, not "
                        "'%.*s'",
                        NAME_ARG(device));
    }
    if (!name.type.size) name.type = holm_str("CPU");
    if (name.id == HOLM_DEVICE_NAME_ANY) name.id = 0;
    device = holm_device_name_text(importer->arena, name);
  }
  set(builder, HOLM_TF_DEVICE_ATTR, importer_string(importer, device));
  return true;
}

static void add_kind_attrs(Builder *builder, HolmAttrList *absent) {
  Importer *importer = builder->importer;
  HolmContext *context = importer->context;
  const Node *node = builder->node;
  const Kind *kind = node->kind;
  if (kind->callee &&
      !entries_find(node->mold->attrs, holm_str(NO_CALL_INFERENCE))) {
    set(builder, NO_CALL_INFERENCE, holm_attr_bool(context, false));
    HOLM_PUSH(importer->arena, absent,
              importer_string(importer, holm_str(NO_CALL_INFERENCE)));
  }
  if (kind->role == ROLE_BRANCH || kind->role == ROLE_WHILE) {
    set(builder, "is_stateless",
        holm_attr_bool(context, holm_str_starts_with(kind->name, "Stateless")));
  }
  if (kind->role == ROLE_WHILE && num_shapes(node_attr(node, "output_shapes")))
    set(builder, "shape_invariant", holm_attr_unit(context));
}

static void keep_list(Builder *builder, const char *name, HolmAttrList items) {
  if (items.size)
    set(builder, name, holm_attr_array(builder->importer->context, items));
}

// An argument has no control result to wait for.
static HolmAttrList awaited_arguments(const Builder *builder) {
  HolmAttrList names = {0};
  Nodes controls = builder->node->controls;
  for (size_t i = 0; i < controls.size; i++) {
    if (controls.data[i]->argument)
      HOLM_PUSH(builder->importer->arena, &names,
                importer_string(builder->importer, controls.data[i]->name));
  }
  return names;
}

// Export cannot tell these from a callee that it has only as bytes.
static HolmAttrList output_names(const Builder *builder) {
  const Node *node = builder->node;
  const Function *callee = node->kind->callee;
  if (!callee || !callee->is_generic) return node->mold->output_names;
  HolmArena *arena = builder->importer->arena;
  HolmAttrList names = {0};
  for (size_t i = 0; i < callee->type.outputs.size; i++) {
    uint32_t count =
        node->mold->gives.starts[i + 1] - node->mold->gives.starts[i];
    for (uint32_t j = 0; j < count; j++) {
      const char *name = holm_arena_format(
          arena, "%s:%u", callee->type.outputs.data[i].name, j);
      HOLM_PUSH(arena, &names,
                importer_string(builder->importer, holm_str(name)));
    }
  }
  return names;
}

static void keep_encoding(Builder *builder) {
  Importer *importer = builder->importer;
  HolmStr tensor = wire_bytes(node_attr(builder->node, "value"), VALUE_TENSOR);
  for (size_t i = 0; tensor.size && i < builder->attrs.size; i++) {
    HolmNamedAttr attr = builder->attrs.data[i];
    if (!holm_str_is(holm_attr_as_str(attr.name), "value")) continue;
    const char *encoding = tensor_encoding(tensor, attr.value);
    if (encoding)
      attrs_keep(importer, &builder->attrs, KEPT_ENCODING, holm_str(encoding));
    return;
  }
}

static bool is_renamed_as_output(const Node *node) {
  return node->control_output &&
         !holm_str_equal(*node->control_output, node->name);
}

static void add_kept_attrs(Builder *builder, HolmAttrList absent) {
  const Importer *importer = builder->importer;
  const Node *node = builder->node;
  Attrs *attrs = &builder->attrs;
  keep_encoding(builder);
  attrs_keep(importer, attrs, KEPT_NAME, builder->qualified_name);
  if (!node->kind->type)
    attrs_keep(importer, attrs, KEPT_CUSTOM, node->kind->name);
  keep_list(builder, KEPT_ABSENT, absent);
  keep_list(builder, KEPT_AFTER, awaited_arguments(builder));
  keep_list(builder, KEPT_OUTPUTS, output_names(builder));
  if (is_renamed_as_output(node))
    attrs_keep(importer, attrs, KEPT_CONTROL_OUTPUT, *node->control_output);
  WIRE_FOR_FIELDS (field, node->mold->fields) {
    if (field.number > NODE_ATTR)
      holm_wire_put_raw(&builder->rest, field.whole);
  }
  attrs_keep(importer, attrs, KEPT_REST, holm_wire_written(&builder->rest));
}

static const HolmAttr *build(const Graph *graph, const Node *node,
                             HolmStr qualified_name) {
  Importer *importer = graph->importer;
  importer->scratch.size = 0;
  Builder builder = {importer,
                     graph,
                     node,
                     qualified_name,
                     importer->scratch,
                     .rest = {.arena = graph->arena}};
  if (node->kind->callee)
    set(&builder, "f", library_refer(importer, node->kind->callee));
  if (!add_entries(&builder, false) || !add_entries(&builder, true) ||
      !add_device(&builder))
    return NULL;
  HolmAttrList absent = node->mold->absent;
  add_kind_attrs(&builder, &absent);
  if (importer->is_lossless) add_kept_attrs(&builder, absent);
  importer->scratch = builder.attrs;
  const HolmAttr *dict =
      holm_attr_dict(importer->context, builder.attrs.data, builder.attrs.size);
  if (!dict)
    node_error(graph, node, "has an attribute that clashes with a function's");
  return dict;
}

// Whether its mold, its name and its labels tell all of a node's attributes.
static bool is_ordinary(const Node *node) {
  for (size_t i = 0; i < node->controls.size; i++) {
    if (node->controls.data[i]->argument) return false;
  }
  return !is_renamed_as_output(node);
}

static void set_labels(Importer *importer, const Node *node, Attrs attrs) {
  WIRE_FOR_EACH (entry, node->message, NODE_ATTR) {
    HolmStr key = wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY);
    if (molds_label_named(key) == NUM_LABELS) continue;
    HolmStr value = wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE);
    for (size_t i = 0; i < attrs.size; i++) {
      if (holm_str_equal(holm_attr_as_str(attrs.data[i].name), key))
        attrs.data[i].value = import_value(importer, value, &(Fault){0});
    }
  }
}

// Returns `dict` with the name and the labels of `node`.
static const HolmAttr *personalize(Importer *importer, const Node *node,
                                   HolmStr qualified_name,
                                   const HolmAttr *dict) {
  Attrs *attrs = &importer->scratch;
  attrs->size = 0;
  for (size_t i = 0, count = holm_dict_size(dict); i < count; i++) {
    HolmNamedAttr attr = holm_dict_entry(dict, i);
    if (importer->is_lossless && attr.name == importer->kept_name)
      attr.value = importer_string(importer, qualified_name);
    HOLM_PUSH(importer->graph_arena, attrs, attr);
  }
  if (node->mold->has_labels) set_labels(importer, node, *attrs);
  return holm_attr_dict(importer->context, attrs->data, attrs->size);
}

const HolmAttr *op_attrs_of(const Graph *graph, const Node *node,
                            HolmStr qualified_name) {
  Mold *mold = node->mold;
  bool is_shared = is_ordinary(node);
  const HolmAttr *dict = is_shared ? mold->op_attrs : NULL;
  if (!dict) {
    dict = build(graph, node, qualified_name);
    if (is_shared) mold->op_attrs = dict;
    if (!dict || !mold->has_labels) return dict;
  }
  return personalize(graph->importer, node, qualified_name, dict);
}
