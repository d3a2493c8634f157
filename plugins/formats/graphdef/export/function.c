#include "plugins/formats/graphdef/export/function.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/location_names.h"
#include "plugins/formats/graphdef/export/node.h"
#include "plugins/formats/graphdef/export/values.h"

// An argument or a result.
typedef struct End {
  size_t index;
  HolmStr name;
  const HolmType *type;
  const HolmAttr *attrs;
  bool is_argument;
  bool is_kept;
} End;

static HolmTypeList inputs_of(const Function *function) {
  return holm_type_inputs(holm_func_type(function->op));
}

static End end_at(const Function *function, bool is_argument, size_t index) {
  const HolmAttr *attrs =
      value_attrs(function->op, is_argument ? "arg_attrs" : "res_attrs", index);
  return (End){.index = index,
               .name = (is_argument ? function->argument_names
                                    : function->result_names)[index],
               .type = is_argument
                           ? inputs_of(function).data[index]
                           : holm_value_type(function->results.data[index]),
               .attrs = attrs,
               .is_argument = is_argument,
               .is_kept = string_in(attrs, KEPT_NAME).size > 0};
}

static bool describe_type(const Function *function, const HolmType *type,
                          Entries *entries) {
  HolmArena *arena = function->exporter->arena;
  entries_add(arena, entries, holm_str(OUTPUT_SHAPES),
              shapes_value(arena, (HolmTypeList){&type, 1, 0}));
  HolmAttrList params = holm_type_params(holm_type_element(type));
  if (!holm_tf_type_is_resource(type) || !params.size) return true;
  HolmTypeList subtypes = {0};
  for (size_t i = 0; i < params.size; i++)
    HOLM_PUSH(arena, &subtypes, holm_attr_type(params.data[i]));
  HolmStr dtypes;
  if (!dtypes_value(function->exporter, function->op, subtypes, &dtypes))
    return false;
  entries_add(arena, entries, holm_str(HANDLE_DTYPES), dtypes);
  entries_add(arena, entries, holm_str(HANDLE_SHAPES),
              shapes_value(arena, subtypes));
  return true;
}

// Adds the attributes of an end, and settles them.
static bool add_end_attrs(const Function *function, End end, Entries *entries) {
  Exporter *exporter = function->exporter;
  Selection selection = {
      function->op, end.is_kept ? OWNER_KEPT : OWNER_FUNCTION,
      end.is_argument ? "tf.device tf.aliasing_output " : "tf.device ",
      .only_prefixed = true};
  if (end.is_kept) selection.encoding = holm_str("");
  HolmStr rest;
  if ((end.is_argument && !end.is_kept &&
       !describe_type(function, end.type, entries)) ||
      !export_attrs(exporter, end.attrs, selection, entries) ||
      !kept_message(exporter, function->op, end.attrs, KEPT_ATTRS, "ArgAttrs",
                    &rest))
    return false;
  entries_read(exporter->arena, entries, rest, ARG_ATTRS_ATTR);
  entries_settle(entries);
  return true;
}

static bool write_end_node(const Function *function, End end,
                           HolmWireWriter *writer) {
  const Exporter *exporter = function->exporter;
  HolmArena *arena = exporter->arena;
  DataType dtype = DT_INVALID;
  HolmStr input = holm_str("");
  if (!export_dtype(exporter, function->op, end.type, &dtype) ||
      (!end.is_argument &&
       !nodes_name_input(function, function->op,
                         function->results.data[end.index], &input)))
    return false;
  Entries attrs = {0};
  // A session feeds placeholders, and cannot run an _Arg.
  bool is_fed = holm_op_attr(function->op, KEPT_GRAPH) != NULL;
  entries_add(arena, &attrs, holm_str(is_fed ? "dtype" : "T"),
              number_value(arena, VALUE_TYPE, dtype));
  entries_add(arena, &attrs, holm_str(is_fed ? "shape" : "index"),
              is_fed ? shape_value(arena, end.type)
                     : number_value(arena, VALUE_I, (int64_t)end.index));
  if (!add_end_attrs(function, end, &attrs)) return false;

  size_t start = holm_wire_open(writer, GRAPH_NODE);
  holm_wire_put_bytes(writer, NODE_NAME, end.name);
  const char *type = end.is_argument ? "_Arg" : "_Retval";
  holm_wire_put_bytes(writer, NODE_OP, holm_str(is_fed ? "Placeholder" : type));
  holm_wire_put_nonempty(writer, NODE_INPUT, input);
  holm_wire_put_nonempty(writer, NODE_DEVICE,
                         string_in(end.attrs, HOLM_TF_VALUE_DEVICE_ATTR));
  entries_write(writer, NODE_ATTR, attrs);
  holm_wire_close(writer, start);
  return true;
}

bool function_write_as_graph(const Function *function, HolmWireWriter *writer) {
  for (size_t i = 0; i < inputs_of(function).size; i++) {
    if (!write_end_node(function, end_at(function, true, i), writer))
      return false;
  }
  if (!nodes_write(function, writer, GRAPH_NODE)) return false;
  if (holm_op_attr(function->op, KEPT_GRAPH)) return true;
  for (size_t i = 0; i < function->results.size; i++) {
    if (!write_end_node(function, end_at(function, false, i), writer))
      return false;
  }
  return true;
}

// Writes those fields of `rest` whose numbers are from `first` to `last`.
static void write_range(HolmWireWriter *writer, HolmStr rest, uint32_t first,
                        uint32_t last) {
  WIRE_FOR_FIELDS (field, rest) {
    if (field.number >= first && field.number <= last)
      holm_wire_put_raw(writer, field.whole);
  }
}

static bool write_arg(const Function *function, End end,
                      HolmWireWriter *writer) {
  DataType dtype = DT_INVALID;
  HolmStr rest;
  if (!export_dtype(function->exporter, function->op, end.type, &dtype) ||
      !kept_message(function->exporter, function->op, end.attrs, KEPT_REST,
                    "Arg", &rest))
    return false;
  size_t start = holm_wire_open(
      writer, end.is_argument ? SIGNATURE_INPUT_ARG : SIGNATURE_OUTPUT_ARG);
  holm_wire_put_bytes(writer, ARG_NAME, end.name);
  write_range(writer, rest, ARG_DESCRIPTION, ARG_DESCRIPTION);
  // A plain result may be given a reference, which is read on the way.
  bool is_plain =
      wire_int(rest, ARG_IS_REF) || (end.is_kept && !end.is_argument);
  holm_wire_put_int(writer, ARG_TYPE,
                    is_plain ? dtype_without_ref(dtype) : dtype);
  write_range(writer, rest, ARG_HANDLE_DATA, UINT32_MAX);
  holm_wire_close(writer, start);
  return true;
}

static void add_control_output(const Function *function, const HolmOp *holder,
                               HolmUniquifier *keys, Entries *outputs) {
  const Exporter *exporter = function->exporter;
  const HolmOp *wrapped = holm_tf_executor_wrapped_op(holder);
  HolmStr name = step_of(exporter, holder)->name;
  HolmStr key =
      string_in(holm_op_attrs(wrapped ? wrapped : holder), KEPT_CONTROL_OUTPUT);
  key = holm_attr_as_str(holm_uniquifier_take(keys, key.size ? key : name));
  entries_add(exporter->arena, outputs, key, name);
}

// The name of each control output, with that of its node.
static Entries control_outputs_of(const Function *function) {
  const Exporter *exporter = function->exporter;
  Entries outputs = {0};
  if (!function->control_results.size) return outputs;
  HolmUniquifier *keys =
      holm_uniquifier_create(exporter->arena, exporter->context);
  HolmMap *seen = holm_map_create(exporter->arena);
  for (size_t i = 0; i < function->control_results.size; i++) {
    const HolmOp *holder = nodes_holder_of(function->control_results.data[i]);
    if (!holm_map_get(seen, holder))
      add_control_output(function, holder, keys, &outputs);
    holm_map_set(seen, holder, keys);
  }
  if (exporter->options.is_as_tensorflow) entries_settle(&outputs);
  return outputs;
}

static bool write_signature(const Function *function, Entries control_outputs,
                            HolmStr rest, HolmWireWriter *writer) {
  size_t start = holm_wire_open(writer, FUNCTION_SIGNATURE);
  holm_wire_put_bytes(writer, SIGNATURE_NAME, function->name);
  for (size_t i = 0; i < inputs_of(function).size; i++) {
    if (!write_arg(function, end_at(function, true, i), writer)) return false;
  }
  for (size_t i = 0; i < function->results.size; i++) {
    if (!write_arg(function, end_at(function, false, i), writer)) return false;
  }
  write_range(writer, rest, SIGNATURE_ATTR, SIGNATURE_IS_STATEFUL - 1);
  holm_wire_put_nonzero(writer, SIGNATURE_IS_STATEFUL,
                        holm_op_attr(function->op, TF_IS_STATEFUL) != NULL);
  write_range(writer, rest, SIGNATURE_IS_STATEFUL + 1,
              SIGNATURE_CONTROL_OUTPUT - 1);
  for (size_t i = 0; i < control_outputs.size; i++)
    holm_wire_put_bytes(writer, SIGNATURE_CONTROL_OUTPUT,
                        control_outputs.data[i].key);
  write_range(writer, rest, SIGNATURE_CONTROL_OUTPUT + 1, UINT32_MAX);
  holm_wire_close(writer, start);
  return true;
}

static bool write_rets(const Function *function, HolmWireWriter *writer) {
  Entries rets = {0};
  for (size_t i = 0; i < function->results.size; i++) {
    HolmStr input;
    if (!nodes_name_input(function, function->op, function->results.data[i],
                          &input))
      return false;
    entries_add(function->exporter->arena, &rets, function->result_names[i],
                input);
  }
  entries_settle(&rets);
  entries_write(writer, FUNCTION_RET, rets);
  return true;
}

static bool write_attrs(const Function *function, HolmStr rest,
                        HolmWireWriter *writer) {
  Exporter *exporter = function->exporter;
  Selection selection = {function->op, OWNER_FUNCTION,
                         TF_GRADIENT " " TF_IS_STATEFUL " " TF_ENTRY_FUNCTION
                                     " ",
                         .only_prefixed = true};
  Entries attrs = {0};
  if (!export_attrs(exporter, holm_op_attrs(function->op), selection, &attrs))
    return false;
  entries_read(exporter->arena, &attrs, rest, FUNCTION_ATTR);
  // A pass may have added or removed arguments.
  size_t count =
      holm_attr_items(holm_op_attr(function->op, TF_PREFIX INPUT_SHAPES)).size;
  if (count && count != inputs_of(function).size)
    entries_add(exporter->arena, &attrs, holm_str(INPUT_SHAPES),
                shapes_value(exporter->arena, inputs_of(function)));
  entries_settle(&attrs);
  entries_write(writer, FUNCTION_ATTR, attrs);
  return true;
}

// Writes the attributes of one argument, and to `ids` the id of its resource.
static bool write_argument_attrs(const Function *function, End end,
                                 HolmWireWriter *writer, HolmWireWriter *ids) {
  Entries attrs = {0};
  if (!add_end_attrs(function, end, &attrs)) return false;
  WireField id = wire_find(entries_get(attrs, RESOURCE_ID), VALUE_I);
  if (id.number) {
    size_t start = holm_wire_open(ids, FUNCTION_RESOURCE_ARG_UNIQUE_ID);
    holm_wire_put_int(ids, HOLM_WIRE_ENTRY_KEY, (int64_t)end.index);
    holm_wire_put_int(ids, HOLM_WIRE_ENTRY_VALUE, (uint32_t)id.value);
    holm_wire_close(ids, start);
  }
  bool has_only_id = holm_dict_get(end.attrs, holm_str(KEPT_ABSENT)) != NULL;
  size_t count = 0;
  for (size_t i = 0; i < attrs.size; i++) {
    HolmStr key = attrs.data[i].key;
    if ((end.is_kept || holm_str_starts_with(key, "_")) &&
        !(has_only_id && holm_str_is(key, RESOURCE_ID)))
      attrs.data[count++] = attrs.data[i];
  }
  attrs.size = count;
  if (!count && !holm_dict_get(end.attrs, holm_str(KEPT_ATTRS))) return true;
  size_t entry = holm_wire_open(writer, FUNCTION_ARG_ATTR);
  holm_wire_put_int(writer, HOLM_WIRE_ENTRY_KEY, (int64_t)end.index);
  size_t value = holm_wire_open(writer, HOLM_WIRE_ENTRY_VALUE);
  entries_write(writer, ARG_ATTRS_ATTR, attrs);
  holm_wire_close(writer, value);
  holm_wire_close(writer, entry);
  return true;
}

static bool write_definition(const Function *function, HolmWireWriter *writer) {
  const Exporter *exporter = function->exporter;
  Entries control_outputs = control_outputs_of(function);
  HolmStr rest;
  if (!kept_message(exporter, function->op, holm_op_attrs(function->op),
                    KEPT_REST, "Function", &rest) ||
      !write_signature(function, control_outputs,
                       wire_bytes(rest, FUNCTION_SIGNATURE), writer) ||
      !nodes_write(function, writer, FUNCTION_NODE_DEF) ||
      !write_rets(function, writer) || !write_attrs(function, rest, writer))
    return false;
  entries_settle(&control_outputs);
  entries_write(writer, FUNCTION_CONTROL_RET, control_outputs);
  HolmWireWriter ids = {.arena = exporter->arena};
  for (size_t i = 0; i < inputs_of(function).size; i++) {
    if (!write_argument_attrs(function, end_at(function, true, i), writer,
                              &ids))
      return false;
  }
  holm_wire_put_raw(writer, holm_wire_written(&ids));
  write_range(writer, rest, FUNCTION_RESOURCE_ARG_UNIQUE_ID + 1, UINT32_MAX);
  return true;
}

bool function_write(const Function *function, HolmWireWriter *writer) {
  size_t start = holm_wire_open(writer, LIBRARY_FUNCTION);
  if (holm_func_body(function->op)) {
    if (!write_definition(function, writer)) return false;
  } else {
    HolmStr definition;
    if (!kept_message(function->exporter, function->op,
                      holm_op_attrs(function->op), KEPT_DEFINITION, "Function",
                      &definition))
      return false;
    holm_wire_put_raw(writer, definition);
  }
  holm_wire_close(writer, start);
  return true;
}
