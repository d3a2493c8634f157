// What happens to a frozen model before its first call: the paths of its assets
// are fed, its remaining variables are restored, and its tables are filled.

#include <limits.h>
#include <stdlib.h>

#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/formats/saved_model/freeze/freezer.h"

#define INITIALIZER "init_all_tables"

enum { SAVER_FORMAT_V2 = 2 };

// The fields of a variable's entry in a collection.
enum {
  VARIABLE_NAME = 1,
  VARIABLE_INITIALIZER = 2,
  VARIABLE_SNAPSHOT = 3,
  VARIABLE_IS_RESOURCE = 5
};

static const HolmAttr *strings(const Freezer *freezer, HolmShape shape,
                               HolmStr text) {
  const HolmAttr *string = holm_attr_string(freezer->context, text);
  return holm_attr_dense_strings(
      holm_type_tensor(holm_dtypes(freezer->context)->plain[HOLM_DT_STRING],
                       shape),
      (HolmAttrList){&string, 1, 0});
}

static HolmStr name_of(const Freezer *freezer, const HolmValue *value) {
  return holm_named_graph_name_of(&freezer->graph, value);
}

static HolmValue *control_of(const HolmValue *value) {
  return holm_tf_executor_control(holm_value_op(value));
}

// ## Assets

// TensorFlow 2 keeps the path in a variable, which the initializer assigns.
static void bypass_variables(Freezer *freezer, const HolmValue *path,
                             const HolmAttr *value) {
  HOLM_FOR_USES (use, path) {
    HolmOp *assign = holm_use_op(use);
    const HolmOp *node = holm_op_is(assign, HOLM_TF_ASSIGN_VARIABLE)
                             ? holm_value_op(holm_op_operand(assign, 0))
                             : NULL;
    if (!node || !op_is_variable(holm_node_op(node))) continue;
    *(const HolmAttr **)holm_table_op(freezer->known_values,
                                      holm_node_op(node)) = value;
    holm_node_create_alias(freezer->arena, assign, assign, (HolmValueList){0});
    holm_op_erase(assign);
  }
}

// A GraphDef has no loader to feed it a path, so it gets that as a constant.
bool loading_keep_assets(Freezer *freezer) {
  HolmOpList roots = {0};
  for (size_t i = 0; i < freezer->outputs.size; i++) {
    if (holm_value_op(freezer->outputs.data[i]))
      HOLM_PUSH(freezer->arena, &roots,
                holm_value_op(freezer->outputs.data[i]));
  }
  if (freezer->initializer)
    HOLM_PUSH(freezer->arena, &roots, holm_value_op(freezer->initializer));
  HolmTable *needed = holm_nodes_needed_by(freezer->arena, roots);
  size_t count = 0;
  for (size_t i = 0; i < freezer->model.assets.size; i++) {
    Asset asset = freezer->model.assets.data[i];
    HolmValue *tensor = holm_named_graph_find(&freezer->graph, asset.tensor);
    if (!tensor || holm_op_num_results(holm_value_op(tensor)) != 2 ||
        !*(bool *)holm_table_op(needed, holm_value_op(tensor)))
      continue;
    HolmOp *op = holm_node_op(holm_value_op(tensor));
    char directory[PATH_MAX];
    if (freezer->is_for_directory) {
      HOLM_PUSH(freezer->arena, &freezer->inputs, tensor);
      freezer->model.assets.data[count++] = asset;
      continue;
    }
    if (!freezer->model.directory ||
        !realpath(freezer->model.directory, directory))
      return holm_op_error(
          op,
          "takes the path of an asset, but the model's directory is not there");
    const char *path =
        holm_arena_format(freezer->arena, "%s/assets/%.*s", directory,
                          HOLM_STR_ARG(asset.filename));
    holm_report(freezer->context, HOLM_SEVERITY_WARNING, holm_op_loc(op),
                "the graph will read %s; a SavedModel, with -o DIR/, would "
                "take that file along",
                path);
    const HolmAttr *value = strings(freezer, HOLM_SCALAR, holm_str(path));
    freezer_make_constant(freezer, op, value);
    bypass_variables(freezer, tensor, value);
  }
  freezer->model.assets.size = count;
  return true;
}

// ## Tables

static HolmValue *add_no_op(Freezer *freezer, const char *name,
                            HolmValueList controls) {
  HolmValue *done =
      freezer_add(freezer, name, &(HolmOpSpec){.name = "tf.NoOp"});
  holm_op_set_operands(holm_value_op(done), controls);
  return done;
}

// What a table held when it was saved goes into the graph.
static HolmValue *add_import(Freezer *freezer, HolmOp *node,
                             const Restore *restore) {
  const char *name =
      holm_attr_as_str(holm_op_attr(holm_node_op(node), HOLM_TF_NODE_NAME_ATTR))
          .data;
  HolmValueList operands = {0};
  HOLM_PUSH(freezer->arena, &operands, holm_op_result(node, 0));
  for (size_t i = 0; i < restore->tensors.size; i++) {
    Saved saved = restore->tensors.data[i];
    Checkpoint *checkpoint = freezer_checkpoint(freezer, holm_node_op(node));
    const HolmAttr *value =
        checkpoint ? checkpoint_read(checkpoint, saved.key, saved.slice) : NULL;
    if (!value) return NULL;
    HOLM_PUSH(freezer->arena, &operands,
              freezer_add_constant(
                  freezer, holm_arena_format(freezer->arena, "%s/saved", name),
                  value));
  }
  const HolmAttr *attrs = restore->attrs;
  static const char *const DROPPED[] = {HOLM_TF_COLOCATION_ATTR, KEPT_AFTER,
                                        KEPT_CONTROL_OUTPUT};
  for (size_t i = 0; i < HOLM_COUNT(DROPPED); i++)
    attrs = holm_dict_with(attrs, holm_str(DROPPED[i]), NULL);
  return freezer_add(
      freezer, holm_arena_format(freezer->arena, "%s/import", name),
      &(HolmOpSpec){.name = restore->op, .operands = operands, .attrs = attrs});
}

bool loading_import_tables(Freezer *freezer) {
  HolmValueList steps = {0};
  HOLM_FOR_OPS (node, freezer->graph.body) {
    const Restore *restore = restores_of(freezer->restores, holm_node_op(node));
    if (!restore || op_is_variable(holm_node_op(node))) continue;
    HolmValue *step = add_import(freezer, node, restore);
    if (!step) return false;
    HOLM_PUSH(freezer->arena, &steps, step);
  }
  if (steps.size) {
    if (freezer->initializer)
      HOLM_PUSH(freezer->arena, &steps, freezer->initializer);
    freezer->initializer = add_no_op(freezer, INITIALIZER, steps);
  }
  if (!freezer->initializer || freezer->is_for_directory) return true;
  HolmOp *node = holm_value_op(freezer->initializer);
  holm_named_graph_rename(&freezer->graph, node, holm_str(INITIALIZER));
  holm_report(
      freezer->context, HOLM_SEVERITY_REMARK, holm_op_loc(freezer->graph.func),
      "run the node '%s' once before the others, to fill the model's tables",
      name_of(freezer, freezer->initializer).data);
  return true;
}

// ## Variables that stay

// Returns the control edge of the op that assigns it.
static HolmValue *add_restore(Freezer *freezer, HolmValue *path,
                              HolmOp *variable) {
  Saved saved = variable_source(freezer->restores, variable);
  const char *name =
      holm_attr_as_str(holm_op_attr(variable, HOLM_TF_NODE_NAME_ATTR)).data;
  HolmValue *operands[] = {
      path,
      freezer_add_constant(
          freezer, holm_arena_format(freezer->arena, "save/%s/key", name),
          strings(freezer, HOLM_SHAPE(1), saved.key)),
      freezer_add_constant(
          freezer, holm_arena_format(freezer->arena, "save/%s/slice", name),
          strings(freezer, HOLM_SHAPE(1), saved.slice))};
  const HolmType *type = holm_type_tensor(saved.element, HOLM_UNRANKED);
  HolmValue *assigned[] = {
      holm_op_result(holm_op_parent(variable), 0),
      freezer_add(freezer,
                  holm_arena_format(freezer->arena, "save/%s/RestoreV2", name),
                  &(HolmOpSpec){.name = "tf.RestoreV2",
                                .operands = {operands, HOLM_COUNT(operands), 0},
                                .result_types = {&type, 1, 0}})};
  const HolmType *reference = holm_value_type(assigned[0]);
  bool is_reference = holm_tf_type_is_ref(reference);
  return control_of(freezer_add(
      freezer, holm_arena_format(freezer->arena, "save/%s/Assign", name),
      &(HolmOpSpec){
          .name = is_reference ? "tf.Assign" : HOLM_TF_ASSIGN_VARIABLE,
          .operands = {assigned, HOLM_COUNT(assigned), 0},
          .result_types = {&reference, is_reference, 0}}));
}

// Python finds a model's variables in a collection, and wants a read of each.
static void list_variable(Freezer *freezer, HolmOp *variable, HolmValue *assign,
                          HolmWireWriter *list) {
  HolmValue *handle = holm_op_result(holm_op_parent(variable), 0),
            *read = handle;
  const HolmType *type = variable_type(variable);
  if (holm_tf_is_handle(handle))
    read = freezer_add(
        freezer,
        holm_arena_format(freezer->arena, "%s/Read/ReadVariableOp",
                          name_of(freezer, control_of(handle)).data),
        &(HolmOpSpec){.name = HOLM_TF_READ_VARIABLE,
                      .operands = {&handle, 1, 0},
                      .result_types = {&type, 1, 0}});
  HOLM_PUSH(freezer->arena, &freezer->outputs, control_of(handle));
  HOLM_PUSH(freezer->arena, &freezer->outputs, read);
  HOLM_PUSH(freezer->arena, &freezer->outputs, assign);
  size_t start = holm_wire_open(list, STRINGS_VALUE);
  holm_wire_put_bytes(list, VARIABLE_NAME, name_of(freezer, handle));
  holm_wire_put_bytes(list, VARIABLE_INITIALIZER, name_of(freezer, assign));
  holm_wire_put_bytes(list, VARIABLE_SNAPSHOT, name_of(freezer, read));
  holm_wire_put_nonzero(list, VARIABLE_IS_RESOURCE, read != handle);
  holm_wire_close(list, start);
}

static void put_collection(HolmWireWriter *writer, const char *key,
                           uint32_t kind, HolmStr list) {
  HolmWireWriter collection = {.arena = writer->arena};
  holm_wire_put_bytes(&collection, kind, list);
  holm_wire_put_entry(writer, META_GRAPH_COLLECTION_DEF, holm_str(key),
                      holm_wire_written(&collection));
}

// The new saver only restores: what would be saved is mostly in the graph.
void loading_add_saver(Freezer *freezer) {
  if (!freezer->restored.size) return;
  HolmValue *path =
      freezer_add_constant(freezer, "save/filename",
                           strings(freezer, HOLM_SCALAR, holm_str("model")));
  HolmValueList steps = {0};
  HolmWireWriter list = {.arena = freezer->arena};
  for (size_t i = 0; i < freezer->restored.size; i++) {
    HOLM_PUSH(freezer->arena, &steps,
              add_restore(freezer, path, freezer->restored.data[i]));
    list_variable(freezer, freezer->restored.data[i], steps.data[i], &list);
  }
  HolmValue *done = add_no_op(freezer, "save/restore_all", steps);
  HOLM_PUSH(freezer->arena, &freezer->inputs, path);
  HOLM_PUSH(freezer->arena, &freezer->outputs, done);
  HolmWireWriter *writer = &freezer->saver;
  size_t start = holm_wire_open(writer, META_GRAPH_SAVER_DEF);
  holm_wire_put_bytes(writer, SAVER_FILENAME_TENSOR_NAME,
                      name_of(freezer, path));
  holm_wire_put_bytes(writer, SAVER_SAVE_TENSOR_NAME, name_of(freezer, path));
  holm_wire_put_bytes(writer, SAVER_RESTORE_OP_NAME, name_of(freezer, done));
  holm_wire_put_int(writer, SAVER_VERSION, SAVER_FORMAT_V2);
  holm_wire_close(writer, start);
  put_collection(writer, "variables", COLLECTION_BYTES_LIST,
                 holm_wire_written(&list));
}

// ## The meta graph

static void put_endpoints(HolmWireWriter *writer, uint32_t side,
                          Endpoints endpoints) {
  for (size_t i = 0; i < endpoints.size; i++) {
    HolmWireWriter endpoint = {.arena = writer->arena};
    holm_wire_put_nonempty(&endpoint, ENDPOINT_NAME, endpoints.data[i].name);
    WIRE_FOR_FIELDS (field, endpoints.data[i].message) {
      if (field.number != ENDPOINT_NAME)
        holm_wire_put_raw(&endpoint, field.whole);
    }
    holm_wire_put_entry(writer, side, endpoints.data[i].key,
                        holm_wire_written(&endpoint));
  }
}

static void put_signature(HolmWireWriter *writer, const Signature *signature) {
  HolmWireWriter message = {.arena = writer->arena};
  put_endpoints(&message, METHOD_INPUTS, signature->inputs);
  put_endpoints(&message, METHOD_OUTPUTS, signature->outputs);
  WIRE_FOR_FIELDS (field, signature->message) {
    if (field.number > METHOD_OUTPUTS) holm_wire_put_raw(&message, field.whole);
  }
  holm_wire_put_entry(writer, META_GRAPH_SIGNATURE_DEF, signature->key,
                      holm_wire_written(&message));
}

static void put_meta_info(HolmWireWriter *writer, HolmStr old) {
  size_t start = holm_wire_open(writer, META_GRAPH_META_INFO_DEF);
  if (!wire_count(old, META_INFO_TAGS))
    holm_wire_put_bytes(writer, META_INFO_TAGS, holm_str("serve"));
  WIRE_FOR_FIELDS (field, old) {
    if (field.number != META_INFO_STRIPPED_OP_LIST &&
        field.number != META_INFO_FUNCTION_ALIASES)
      holm_wire_put_raw(writer, field.whole);
  }
  holm_wire_close(writer, start);
}

static void put_asset(HolmWireWriter *writer, Asset asset) {
  size_t start = holm_wire_open(writer, META_GRAPH_ASSET_FILE_DEF);
  size_t tensor = holm_wire_open(writer, ASSET_TENSOR);
  holm_wire_put_bytes(writer, ENDPOINT_NAME, asset.tensor);
  holm_wire_close(writer, tensor);
  holm_wire_put_bytes(writer, ASSET_FILENAME, asset.filename);
  holm_wire_close(writer, start);
}

// The object graph and the old collections describe what is gone.
void loading_describe(Freezer *freezer) {
  HolmOp *module = freezer->module;
  if (!holm_op_attr(module, META_GRAPH_ATTR)) return;
  HolmWireWriter writer = {.arena = freezer->arena};
  put_meta_info(&writer,
                wire_bytes(freezer->model.message, META_GRAPH_META_INFO_DEF));
  holm_wire_put_raw(&writer, holm_wire_written(&freezer->saver));
  if (freezer->initializer) {
    HolmWireWriter list = {.arena = freezer->arena};
    holm_wire_put_bytes(&list, STRINGS_VALUE,
                        name_of(freezer, freezer->initializer));
    put_collection(&writer, MAIN_OP_COLLECTION, COLLECTION_NODE_LIST,
                   holm_wire_written(&list));
  }
  for (size_t i = 0; i < freezer->signatures.size; i++)
    put_signature(&writer, &freezer->signatures.data[i]);
  for (size_t i = 0; i < freezer->model.assets.size; i++)
    put_asset(&writer, freezer->model.assets.data[i]);
  holm_op_set_attr(
      module, META_GRAPH_ATTR,
      holm_attr_string(freezer->context, holm_wire_written(&writer)));
  holm_op_set_attr(module, FROZEN_ATTR, holm_attr_unit(freezer->context));
  holm_op_set_attr(module, BARE_META_GRAPH_ATTR, NULL);
  holm_op_set_attr(module, OUTLINE_ATTR, NULL);
  holm_op_set_attr(module, CAPTURES_ATTR, NULL);
}
