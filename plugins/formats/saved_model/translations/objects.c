// Exports the functions and the variables of the object graph, each under its
// path from the root, such as "encoder.call".

#include <stdlib.h>

#include "holm/dialects/func.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/formats/saved_model/translations/exporter.h"

// The fields of messages that the format itself never looks into.
enum { CHILD_NODE = 1, CHILD_NAME = 2, ASSET_INDEX = 1 };
enum { CONCRETE_BOUND_INPUTS = 2, CONCRETE_INPUTS = 3, CONCRETE_OUTPUTS = 4 };
enum {
  TRACKED_NODES = 1,
  TRACKED_ATTRIBUTES = 2,
  ATTRIBUTE_NAME = 1,
  ATTRIBUTE_KEY = 3
};
enum {
  SHAPED_TENSOR = 33,
  SHAPED_LIST = 51,
  SHAPED_TUPLE = 52,
  SHAPED_DICT = 53,
  SHAPED_RECORD = 54
};
enum { RECORD_VALUES = 2, MAX_NESTING = 64 };

typedef struct Object {
  HolmStr message;
  HolmStr path;     // The shortest. Its data is NULL until that is found.
  HolmStr tracked;  // What the checkpoint says of it.
  HolmOp *bound;
} Object;

typedef struct Objects {
  Exporter *exporter;
  HolmStr graph;
  HOLM_LIST(Object) all;
  bool has_read_checkpoint;
} Objects;

static void find_paths(Objects *objects) {
  HolmArena *arena = objects->exporter->arena;
  HOLM_LIST(Object *) queue = {0};
  objects->all.data[0].path = holm_str("");
  HOLM_PUSH(arena, &queue, &objects->all.data[0]);
  for (size_t i = 0; i < queue.size; i++) {
    HolmStr path = queue.data[i]->path;
    WIRE_FOR_EACH (child, queue.data[i]->message, OBJECT_CHILDREN) {
      uint64_t id = (uint64_t)wire_int(child.bytes, CHILD_NODE);
      if (id >= objects->all.size || objects->all.data[id].path.data) continue;
      objects->all.data[id].path =
          text_join(arena, path, path.size ? "." : "",
                    wire_bytes(child.bytes, CHILD_NAME));
      HOLM_PUSH(arena, &queue, &objects->all.data[id]);
    }
  }
}

// ## Variables, constants and assets

// The checkpoint has a graph of the same objects, which gives their keys.
static const HolmAttr *read_variable(Objects *objects, const Object *object) {
  Checkpoint *checkpoint = exporter_checkpoint(objects->exporter);
  if (!checkpoint) return NULL;
  if (!objects->has_read_checkpoint) {
    HolmAttrList graph = holm_attr_items(checkpoint_read(
        checkpoint, holm_str("_CHECKPOINTABLE_OBJECT_GRAPH"), holm_str("")));
    size_t count = 0;
    WIRE_FOR_EACH (node, holm_attr_as_str(graph.size ? graph.data[0] : NULL),
                   TRACKED_NODES) {
      if (count < objects->all.size)
        objects->all.data[count++].tracked = node.bytes;
    }
    objects->has_read_checkpoint = true;
  }
  WIRE_FOR_EACH (attribute, object->tracked, TRACKED_ATTRIBUTES) {
    if (holm_str_is(wire_bytes(attribute.bytes, ATTRIBUTE_NAME),
                    "VARIABLE_VALUE"))
      return checkpoint_read(
          checkpoint, wire_bytes(attribute.bytes, ATTRIBUTE_KEY), holm_str(""));
  }
  holm_file_error(objects->exporter->context, checkpoint_path(checkpoint),
                  "this checkpoint has no value for '%.*s'",
                  HOLM_STR_ARG(object->path));
  return NULL;
}

static HolmOp *make_bound(Objects *objects, const Object *object) {
  Exporter *exporter = objects->exporter;
  HolmStr name = object->path.size ? object->path : holm_str("captured");
  if (wire_count(object->message, OBJECT_VARIABLE)) {
    const HolmAttr *value = read_variable(objects, object);
    return value ? exporter_add_global(exporter, name, value, true) : NULL;
  }
  WireField asset = wire_find(object->message, OBJECT_ASSET);
  uint64_t index = (uint64_t)wire_int(asset.bytes, ASSET_INDEX);
  if (asset.number && index < exporter->model.assets.size)
    return exporter_add_asset(exporter,
                              exporter->model.assets.data[index].filename);
  const HolmValue *constant = holm_named_graph_find(
      &exporter->graph, wire_bytes(wire_bytes(object->message, OBJECT_CONSTANT),
                                   CONSTANT_OPERATION));
  const HolmAttr *value =
      constant ? holm_op_attr(holm_node_op(holm_value_op(constant)), "value")
               : NULL;
  if (value && holm_attr_type(value))
    return exporter_add_global(exporter, name, value, false);
  holm_op_error(exporter->module,
                "has a function that captures '%.*s', which is no variable, "
                "constant or asset; "
                "use --savedmodel-signaturedefs-to-mlir",
                HOLM_STR_ARG(name));
  return NULL;
}

static HolmOp *bound_for(Objects *objects, uint64_t id) {
  Object unknown = {0},
         *object = id < objects->all.size ? &objects->all.data[id] : &unknown;
  if (!object->bound) object->bound = make_bound(objects, object);
  return object->bound;
}

// ## Functions

static int compare_entries(const void *a, const void *b) {
  return holm_str_compare(wire_bytes(*(const HolmStr *)a, HOLM_WIRE_ENTRY_KEY),
                          wire_bytes(*(const HolmStr *)b, HOLM_WIRE_ENTRY_KEY));
}

// Appends a dictionary with the path of each tensor in a nested value.
static void add_paths(const Exporter *exporter, HolmStr value,
                      HolmAttrList *path, HolmAttrList *dicts) {
  WireField kind = wire_find(value, 0);
  if (kind.number == SHAPED_TENSOR)
    HOLM_PUSH(exporter->arena, dicts,
              exporter_dict(exporter, INDEX_PATH,
                            holm_attr_array(exporter->context, *path)));
  if (kind.number < SHAPED_LIST || kind.number > SHAPED_RECORD ||
      path->size == MAX_NESTING)
    return;
  HOLM_LIST(HolmStr) items = {0};
  WIRE_FOR_EACH (item, kind.bytes,
                 kind.number == SHAPED_RECORD ? RECORD_VALUES : 1)
    HOLM_PUSH(exporter->arena, &items, item.bytes);
  if (kind.number == SHAPED_DICT && items.size)
    qsort(items.data, items.size, sizeof(HolmStr), compare_entries);
  bool has_keys = kind.number > SHAPED_TUPLE;
  for (size_t i = 0; i < items.size; i++) {
    HOLM_PUSH(
        exporter->arena, path,
        has_keys ? exporter_string(
                       exporter, wire_bytes(items.data[i], HOLM_WIRE_ENTRY_KEY))
                 : holm_attr_i64(exporter->context, (int64_t)i));
    add_paths(exporter,
              has_keys ? wire_bytes(items.data[i], HOLM_WIRE_ENTRY_VALUE)
                       : items.data[i],
              path, dicts);
    path->size--;
  }
}

static HolmStr concrete_function(const Objects *objects, HolmStr name) {
  WIRE_FOR_EACH (entry, objects->graph, OBJECT_GRAPH_CONCRETE_FUNCTIONS) {
    if (holm_str_equal(wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY), name))
      return wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE);
  }
  return holm_str("");
}

// A constant is bound as a handle, but the function takes its value.
static bool bind_captures(Objects *objects, HolmOp *func, HolmStr concrete,
                          HolmValueList *operands, HolmAttrList *dicts) {
  Exporter *exporter = objects->exporter;
  HolmMap *arguments = holm_map_create(exporter->arena);
  HolmStr ids = wire_bytes(concrete, CONCRETE_BOUND_INPUTS);
  for (uint64_t id; wire_take_varint(&ids, &id);) {
    const HolmOp *bound = bound_for(objects, id);
    if (!bound) return false;
    if (!holm_map_get(arguments, bound))
      holm_map_set(arguments, bound,
                   exporter_bind(exporter, func, bound, dicts));
    HolmValue *value = holm_map_get(arguments, bound);
    const HolmType *held = holm_attr_type(holm_op_attr(bound, "type"));
    if (held && !holm_op_attr(bound, "is_mutable"))
      value = holm_op_result(
          holm_block_add_op(holm_func_body(func),
                            &(HolmOpSpec){.name = HOLM_TF_READ_VARIABLE,
                                          .loc = holm_op_loc(func),
                                          .operands = {&value, 1, 0},
                                          .result_types = {&held, 1, 0}}),
          0);
    HOLM_PUSH(exporter->arena, operands, value);
  }
  return true;
}

static void call_and_return(const Exporter *exporter, HolmOp *func,
                            const HolmOp *callee, HolmValueList operands) {
  const HolmAttr *attrs =
      exporter_dict(exporter, "f", holm_attr_symbol(holm_symbol_name(callee)));
  const HolmOp *call = holm_block_add_op(
      holm_func_body(func),
      &(HolmOpSpec){.name = HOLM_TF_STATEFUL_PARTITIONED_CALL,
                    .loc = holm_op_loc(func),
                    .operands = operands,
                    .result_types = holm_type_results(holm_func_type(callee)),
                    .attrs = holm_tf_with_defaults(
                        exporter->context,
                        holm_str(HOLM_TF_STATEFUL_PARTITIONED_CALL), attrs)});
  holm_block_add_op(
      holm_func_body(func),
      &(HolmOpSpec){.name = HOLM_FUNC_RETURN,
                    .loc = holm_op_loc(func),
                    .operands = holm_op_results(exporter->arena, call)});
  holm_func_set_type(
      func, holm_func_type_of_body(exporter->arena, holm_func_body(func)));
}

static bool export_function(Objects *objects, const Object *object,
                            HolmStr name) {
  Exporter *exporter = objects->exporter;
  const HolmOp *callee = holm_symbols_lookup(
      exporter->symbols, exporter->module, exporter_string(exporter, name));
  HolmStr concrete = concrete_function(objects, name);
  HolmAttrList path = {0}, inputs = {0}, outputs = {0};
  // The inputs are a pair: the arguments by position, and those by name.
  WIRE_FOR_FIELDS (
      group, wire_bytes(wire_bytes(concrete, CONCRETE_INPUTS), SHAPED_TUPLE))
    add_paths(exporter, group.bytes, &path, &inputs);
  add_paths(exporter, wire_bytes(concrete, CONCRETE_OUTPUTS), &path, &outputs);
  const HolmType *type =
      holm_op_is(callee, HOLM_FUNC) ? holm_func_type(callee) : NULL;
  if (!type || inputs.size > holm_type_inputs(type).size ||
      outputs.size != holm_type_results(type).size)
    return holm_op_error(
        exporter->module,
        "has the function '%.*s', which takes or gives more than plain tensors",
        HOLM_STR_ARG(object->path));
  HolmOp *func =
      holm_func_add(holm_op_block(callee), holm_op_loc(callee),
                    holm_symbols_fresh_name(exporter->symbols, exporter->module,
                                            object->path),
                    type, NULL);
  HolmBlock *body = holm_region_add_block(holm_op_region(func, 0));
  HolmValueList operands = {0};
  for (size_t i = 0; i < inputs.size; i++)
    HOLM_PUSH(exporter->arena, &operands,
              holm_block_add_arg(body, holm_type_inputs(type).data[i],
                                 holm_op_loc(func)));
  if (!bind_captures(objects, func, concrete, &operands, &inputs)) return false;
  call_and_return(exporter, func, callee, operands);
  holm_func_set_dicts(func, HOLM_FUNC_ARG_ATTRS, inputs);
  holm_func_set_dicts(func, HOLM_FUNC_RESULT_ATTRS, outputs);
  holm_op_set_attr(
      func, EXPORTED_NAMES,
      exporter_array(exporter, exporter_string(exporter, object->path)));
  return true;
}

// Unless it is asked for, a function with several traces or none is left out.
static bool export_object(Objects *objects, size_t id) {
  Exporter *exporter = objects->exporter;
  const Object *object = &objects->all.data[id];
  if (wire_count(object->message, OBJECT_VARIABLE)) {
    HolmOp *global = bound_for(objects, id);
    if (global)
      holm_op_set_attr(
          global, EXPORTED_NAMES,
          exporter_array(exporter, exporter_string(exporter, object->path)));
    return global != NULL;
  }
  HolmStr function = wire_bytes(object->message, OBJECT_FUNCTION);
  size_t count = wire_count(function, POLYMORPHIC_CONCRETE_FUNCTIONS);
  if (count == 1)
    return export_function(
        objects, object, wire_bytes(function, POLYMORPHIC_CONCRETE_FUNCTIONS));
  return !exporter->wanted.size ||
         holm_op_error(exporter->module,
                       "cannot export '%.*s': it is no variable, and has %zu "
                       "traces, not one",
                       HOLM_STR_ARG(object->path), count);
}

static bool check_wanted(const Objects *objects) {
  const Exporter *exporter = objects->exporter;
  for (HolmStr rest = exporter->wanted; rest.size;) {
    HolmSuggestion suggestion = {.typed = text_take_until(&rest, ',')};
    bool is_found = false;
    for (size_t i = 0; i < objects->all.size; i++) {
      HolmStr path = objects->all.data[i].path;
      is_found |= holm_str_equal(path, suggestion.typed);
      if (path.size) holm_suggestion_offer(&suggestion, path);
    }
    if (!is_found)
      return holm_op_error(
          exporter->module, "has no object '%.*s'%s",
          HOLM_STR_ARG(suggestion.typed),
          holm_suggestion_hint(exporter->arena, &suggestion, ""));
  }
  return true;
}

bool objects_export(Exporter *exporter) {
  Objects objects = {.exporter = exporter,
                     .graph = wire_bytes(exporter->model.message,
                                         META_GRAPH_OBJECT_GRAPH_DEF)};
  WIRE_FOR_EACH (node, objects.graph, OBJECT_GRAPH_NODES)
    HOLM_PUSH(exporter->arena, &objects.all, (Object){.message = node.bytes});
  if (!objects.all.size)
    return holm_op_error(exporter->module,
                         "has no object graph, as it is from TensorFlow 1; "
                         "use --savedmodel-signaturedefs-to-mlir");
  find_paths(&objects);
  if (!check_wanted(&objects)) return false;
  for (size_t i = 0; i < objects.all.size; i++) {
    HolmStr path = objects.all.data[i].path;
    if (path.size && exporter_wants(exporter, path) &&
        !export_object(&objects, i))
      return false;
  }
  return true;
}
