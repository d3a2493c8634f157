#include "plugins/formats/graphdef/import/function.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "plugins/formats/graphdef/import/boundary.h"
#include "plugins/formats/graphdef/import/ops.h"
#include "plugins/formats/graphdef/import/pins.h"
#include "plugins/formats/graphdef/import/values.h"

static const HolmAttr *dict_of(const Importer *importer, Attrs attrs) {
  return holm_attr_dict(importer->context, attrs.data, attrs.size);
}

// Adds an attribute under its name with "tf." in front. A lossless import
// writes it to `rest`, as field `number`, if that does not keep it all.
static bool add_prefixed(const Graph *graph, Attrs *attrs, Entry entry,
                         HolmWireWriter *rest, uint32_t number) {
  Importer *importer = graph->importer;
  HolmStr name = text_join(graph->arena, holm_str(TF_PREFIX), "", entry.key);
  bool is_reserved =
      text_is_among(name, TF_GRADIENT " " TF_IS_STATEFUL " " TF_ENTRY_FUNCTION
                                      " " HOLM_TF_VALUE_DEVICE_ATTR " ") ||
      (importer->options->notes_original_names &&
       holm_str_is(name, TF_ORIGINAL_NAME));
  Fault fault = {0};
  const HolmAttr *value =
      is_reserved ? NULL : import_value(importer, entry.value, &fault);
  if (value) attrs_add(importer, attrs, name, value);
  if (!value || fault.is_inexact)
    holm_wire_put_entry(rest, number, entry.key, entry.value);
  return !fault.message || importer->is_lossless ||
         graph_error(graph, "has an attribute '%.*s' that %s",
                     NAME_ARG(entry.key), fault.message);
}

// TensorFlow keeps only the private attributes that the type does not tell.
static bool is_carried(const Graph *graph, const Node *node, Entry entry) {
  if (graph->importer->is_lossless) {
    return graph->function ||
           !text_is_among(entry.key, node->kind->role == ROLE_PLAIN
                                         ? "dtype shape " OUTPUT_SHAPES " "
                                         : "T index ");
  }
  return (node->kind->role == ROLE_ARG || node->kind->role == ROLE_RETVAL) &&
         holm_str_starts_with(entry.key, "_") &&
         !(text_is_among(entry.key, OUTPUT_SHAPES " " HANDLE_DTYPES
                                                  " " HANDLE_SHAPES " ") &&
           wire_find(entry.value, VALUE_LIST).number);
}

static void keep_arg(const Importer *importer, const Node *node, HolmStr arg,
                     Attrs *attrs) {
  HolmWireWriter rest = {.arena = importer->graph_arena};
  WIRE_FOR_FIELDS (field, arg) {
    if (field.number != ARG_NAME && field.number != ARG_TYPE)
      holm_wire_put_raw(&rest, field.whole);
  }
  attrs_keep(importer, attrs, KEPT_NAME, wire_bytes(arg, ARG_NAME));
  attrs_keep(importer, attrs, KEPT_REST, holm_wire_written(&rest));
  if (node->mold->absent.size)
    attrs_set(importer, attrs, KEPT_ABSENT,
              holm_attr_array(importer->context, node->mold->absent));
}

// Sets the attribute `name` to a dictionary for each of the nodes, whose Arg
// messages are field `number` of the signature.
static bool add_value_attrs(const Graph *graph, Nodes nodes, uint32_t number,
                            const char *name, Attrs *function_attrs) {
  const Importer *importer = graph->importer;
  WireField args = {0};
  if (graph->function && importer->is_lossless)
    args.rest = wire_bytes(graph->function->message, FUNCTION_SIGNATURE);
  HolmAttrList dicts = {0};
  Attrs attrs = {0};
  bool has_any = false;
  for (size_t i = 0; i < nodes.size; i++) {
    const Node *node = nodes.data[i];
    attrs.size = 0;
    HolmWireWriter rest = {.arena = graph->arena};
    for (size_t j = 0; j < node->mold->attrs.size; j++) {
      Entry entry = node->mold->attrs.data[j];
      if (is_carried(graph, node, entry) &&
          !add_prefixed(graph, &attrs, entry, &rest, ARG_ATTRS_ATTR))
        return false;
    }
    attrs_keep(importer, &attrs, HOLM_TF_VALUE_DEVICE_ATTR, node->mold->device);
    if (!graph->function && importer->is_lossless)
      attrs_keep(importer, &attrs, KEPT_NAME, node->name);
    if (wire_advance(&args, number)) {
      keep_arg(importer, node, args.bytes, &attrs);
      if (rest.size || (node->has_attr_entry &&
                        node->mold->attrs.size == node->mold->absent.size))
        attrs_set(importer, &attrs, KEPT_ATTRS,
                  importer_string(importer, holm_wire_written(&rest)));
    }
    has_any = has_any || attrs.size;
    HOLM_PUSH(graph->arena, &dicts, dict_of(importer, attrs));
  }
  if (has_any)
    attrs_set(importer, function_attrs, name,
              holm_attr_array(importer->context, dicts));
  return true;
}

static HolmOp *add_func(const Importer *importer, HolmBlock *module,
                        Attrs attrs) {
  return holm_block_add_op(module,
                           &(HolmOpSpec){.name = HOLM_FUNC,
                                         .attrs = dict_of(importer, attrs),
                                         .num_regions = 1});
}

static void set_type(HolmOp *func, HolmTypeList inputs, HolmTypeList results) {
  const HolmType *type =
      holm_type_function(holm_op_context(func), inputs, results);
  holm_op_set_attr(func, "function_type", holm_attr_of_type(type));
}

static bool add_definition(const Graph *graph, HolmBlock *module, Attrs attrs) {
  HolmArena *arena = graph->arena;
  if (!add_value_attrs(graph, graph->arguments, SIGNATURE_INPUT_ARG,
                       "arg_attrs", &attrs) ||
      !add_value_attrs(graph, graph->retvals, SIGNATURE_OUTPUT_ARG, "res_attrs",
                       &attrs))
    return false;
  HolmOp *func = add_func(graph->importer, module, attrs);
  if (!func) return false;
  HolmBlock *body = holm_region_add_block(holm_op_region(func, 0));
  for (size_t i = 0; i < graph->arguments.size; i++) {
    graph->arguments.data[i]->argument = holm_block_add_arg(
        body, graph->argument_types.data[i], holm_loc_unknown());
  }
  const HolmOp *op = ops_add_graph(graph, body);
  if (!op) return false;
  if (graph->importer->is_lossless) pins_mark(graph, func);
  HolmValueList results = holm_op_results(arena, op);
  holm_block_add_op(
      body, &(HolmOpSpec){.name = HOLM_FUNC_RETURN, .operands = results});
  set_type(func, graph->argument_types, holm_value_types(arena, results));
  return true;
}

static HolmTypeList port_types(const Importer *importer, Ports ports) {
  HolmTypeList types = {0};
  for (size_t i = 0; i < ports.size; i++) {
    const HolmType *element =
        element_type_of(&importer->elements, ports.data[i].dtype);
    HOLM_PUSH(
        importer->graph_arena, &types,
        holm_type_tensor(element ? element : importer->elements.of[DT_VARIANT],
                         (HolmShape){.is_unranked = true}));
  }
  return types;
}

// The IR has no generic functions, so one is declared, and kept as bytes.
static bool add_declaration(const Importer *importer, const Function *function,
                            HolmBlock *module, Attrs attrs) {
  attrs_keep(importer, &attrs, KEPT_DEFINITION, function->message);
  HolmOp *func = add_func(importer, module, attrs);
  if (func)
    set_type(func, port_types(importer, function->type.inputs),
             port_types(importer, function->type.outputs));
  return func != NULL;
}

static void keep_other_fields(HolmWireWriter *rest, HolmStr function) {
  size_t before = rest->size;
  size_t start = holm_wire_open(rest, FUNCTION_SIGNATURE);
  WIRE_FOR_FIELDS (field, wire_bytes(function, FUNCTION_SIGNATURE)) {
    if (field.number > SIGNATURE_OUTPUT_ARG &&
        field.number != SIGNATURE_IS_STATEFUL &&
        field.number != SIGNATURE_CONTROL_OUTPUT)
      holm_wire_put_raw(rest, field.whole);
  }
  if (rest->size == start) {
    rest->size = before;
  } else {
    holm_wire_close(rest, start);
  }
  WIRE_FOR_FIELDS (field, function) {
    if (field.number > FUNCTION_RESOURCE_ARG_UNIQUE_ID)
      holm_wire_put_raw(rest, field.whole);
  }
}

static bool add_library_attrs(const Graph *graph, Attrs *attrs) {
  const Importer *importer = graph->importer;
  HolmStr message = graph->function->message;
  Entries entries = {0};
  entries_read(importer->graph_arena, &entries, message, FUNCTION_ATTR);
  entries_settle(&entries);
  HolmWireWriter rest = {.arena = importer->graph_arena};
  for (size_t i = 0; i < entries.size; i++) {
    if (!add_prefixed(graph, attrs, entries.data[i], &rest, FUNCTION_ATTR))
      return false;
  }
  if (wire_int(wire_bytes(message, FUNCTION_SIGNATURE), SIGNATURE_IS_STATEFUL))
    attrs_set(importer, attrs, TF_IS_STATEFUL,
              holm_attr_unit(importer->context));
  if (importer->options->notes_original_names)
    attrs_keep(importer, attrs, TF_ORIGINAL_NAME, graph->function->name);
  if (importer->is_lossless) {
    keep_other_fields(&rest, message);
    attrs_keep(importer, attrs, KEPT_REST, holm_wire_written(&rest));
  }
  return true;
}

static Graph start_graph(Importer *importer, const Function *function) {
  holm_arena_destroy(importer->graph_arena);
  importer->graph_arena = holm_arena_create();
  importer->scratch = (Attrs){0};
  return (Graph){.importer = importer,
                 .arena = importer->graph_arena,
                 .function = function,
                 .nodes_by_name = {.arena = importer->graph_arena}};
}

bool function_add(Importer *importer, const Function *function,
                  HolmBlock *module) {
  Graph graph = start_graph(importer, function);
  Attrs attrs = {0};
  attrs_set(importer, &attrs, HOLM_SYMBOL_NAME, function->symbol);
  if (!function->is_public)
    attrs_keep(importer, &attrs, HOLM_SYMBOL_VISIBILITY, holm_str("private"));
  if (function->gradient)
    attrs_set(importer, &attrs, TF_GRADIENT,
              holm_attr_symbol(function->gradient->symbol));
  if (importer->is_lossless && holm_str_is(function->name, MAIN))
    attrs_keep(importer, &attrs, KEPT_NAME, function->name);
  if ((function->is_generic || importer->options->declares_functions) &&
      importer->is_lossless)
    return add_declaration(importer, function, module, attrs);
  return add_library_attrs(&graph, &attrs) && boundary_read_function(&graph) &&
         add_definition(&graph, module, attrs);
}

static Words names_of(HolmArena *arena, Nodes nodes) {
  Words names = {0};
  for (size_t i = 0; i < nodes.size; i++)
    HOLM_PUSH(arena, &names, nodes.data[i]->name);
  return names;
}

static void set_joined(const Importer *importer, Attrs *attrs, const char *name,
                       Words words) {
  HolmWireWriter text = {.arena = importer->graph_arena};
  for (size_t i = 0; i < words.size; i++) {
    holm_wire_put_raw(&text, holm_str(i ? "," : ""));
    holm_wire_put_raw(&text, words.data[i]);
  }
  attrs_set(importer, attrs, name,
            importer_string(importer, holm_wire_written(&text)));
}

static void add_entry_attrs(const Graph *graph, Attrs *attrs) {
  const Importer *importer = graph->importer;
  const ImportOptions *options = importer->options;
  Words inputs = {0};
  Words outputs = options->outputs;
  for (size_t i = 0; i < options->feeds.size; i++)
    HOLM_PUSH(importer->graph_arena, &inputs, options->feeds.data[i].name);
  if (options->is_function) {
    inputs = names_of(importer->graph_arena, graph->arguments);
    outputs = names_of(importer->graph_arena, graph->retvals);
    attrs_keep(importer, attrs, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR,
               options->compile_device_type);
    attrs_set(
        importer, attrs, "allow_soft_placement",
        holm_attr_bool(importer->context, options->allows_soft_placement));
  } else if (!inputs.size && !outputs.size && !options->control_outputs.size) {
    return;
  }
  Attrs entry = {0};
  set_joined(importer, &entry, "inputs", inputs);
  set_joined(importer, &entry, "outputs", outputs);
  set_joined(importer, &entry, "control_outputs", options->control_outputs);
  attrs_set(importer, attrs, TF_ENTRY_FUNCTION, dict_of(importer, entry));
}

bool function_add_main(Importer *importer, HolmStr graph, HolmBlock *module) {
  Graph main = start_graph(importer, NULL);
  if (!boundary_read_main(&main, graph)) return false;
  Attrs attrs = {0};
  attrs_keep(importer, &attrs, HOLM_SYMBOL_NAME, holm_str(MAIN));
  add_entry_attrs(&main, &attrs);
  if (importer->is_lossless && !importer->options->is_function)
    attrs_set(importer, &attrs, KEPT_GRAPH, holm_attr_unit(importer->context));
  return add_definition(&main, module, attrs);
}
