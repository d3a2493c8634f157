// The op for an operator. One that no op of the dialect fits is a tfl.builtin.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/type_compat.h"
#include "plugins/formats/tflite/importer.h"
#include "plugins/formats/tflite/operators.h"
#include "plugins/formats/tflite/references.h"
#include "plugins/formats/tflite/tensors.h"

// An op in the making.
typedef struct Draft {
  Importer *importer;
  ImportedGraph *graph;
  size_t index;
  const Record *record;
  const Record *options;  // NULL if it has none.
  int code;
  HolmOpSpec spec;
  Entries attrs;
  const ImportedGraph *callees[2];  // Those of a loop.
} Draft;

HolmValue *import_add_leaf(const ImportedGraph *graph, Name name, HolmLoc loc,
                           const HolmType *type, Entries *attrs) {
  HolmOpSpec spec = {.name = name,
                     .loc = loc,
                     .result_types = {&type, 1, 0},
                     .attrs = entries_finish(attrs)};
  const HolmOp *op = holm_block_add_op(graph->body, &spec);
  return op ? holm_op_result(op, 0) : NULL;
}

HolmValue *import_add_no_value(const ImportedGraph *graph, HolmLoc loc) {
  Entries attrs = {.context = holm_type_context(graph->type)};
  entries_add(&attrs, "value", holm_attr_unit(attrs.context));
  return import_add_leaf(graph, HOLM_TFL_NO_VALUE, loc,
                         holm_type_none(attrs.context), &attrs);
}

static const HolmAttr *name_of_subgraph(const Draft *draft, int slot) {
  return draft->importer->scope.names.data[record_int(draft->options, slot)];
}

// ## Control flow

static const ImportedGraph *callee(const Draft *draft, int slot) {
  return &draft->importer->graphs[record_int(draft->options, slot)];
}

static bool check_callee(const Draft *draft, const ImportedGraph *graph,
                         size_t num_inputs, size_t num_outputs) {
  return (graph->inputs.size == num_inputs &&
          graph->outputs.size == num_outputs) ||
         INPUT_ERROR(&draft->importer->input,
                     "operator %zu (%s) of subgraph %zu needs subgraph %zu to "
                     "have %zu inputs and %zu outputs, but it has %zu and %zu",
                     draft->index, schema_builtins()->names[draft->code],
                     draft->graph->index, graph->index, num_inputs, num_outputs,
                     graph->inputs.size, graph->outputs.size);
}

static bool all_agree(HolmTypeList a, HolmTypeList b) {
  bool agree = a.size == b.size;
  for (size_t i = 0; agree && i < a.size; i++)
    agree = holm_types_cast_compatible(a.data[i], b.data[i]);
  return agree;
}

// The interpreter resizes the inputs of a subgraph, so a sound model may have
// types that an op would not accept. These leave such a draft without a name.

static bool draft_if(Draft *draft, HolmTypeList operands) {
  const ImportedGraph *then_graph =
      callee(draft, IF_OPTIONS_THEN_SUBGRAPH_INDEX);
  const ImportedGraph *else_graph =
      callee(draft, IF_OPTIONS_ELSE_SUBGRAPH_INDEX);
  HolmTypeList inputs = {operands.data + 1, operands.size - 1, 0};
  HolmTypeList results = draft->spec.result_types;
  if (!check_callee(draft, then_graph, inputs.size, results.size) ||
      !check_callee(draft, else_graph, inputs.size, results.size))
    return false;
  HolmTypeList then_inputs = holm_type_inputs(then_graph->type);
  HolmTypeList else_inputs = holm_type_inputs(else_graph->type);
  if (!all_agree(then_inputs, inputs) || !all_agree(else_inputs, inputs) ||
      !all_agree(then_inputs, else_inputs) ||
      !all_agree(holm_type_results(then_graph->type), results) ||
      !all_agree(holm_type_results(else_graph->type), results))
    return true;
  draft->spec.name = HOLM_TF_IF;
  entries_add(&draft->attrs, "then_branch",
              holm_attr_symbol(
                  name_of_subgraph(draft, IF_OPTIONS_THEN_SUBGRAPH_INDEX)));
  entries_add(&draft->attrs, "else_branch",
              holm_attr_symbol(
                  name_of_subgraph(draft, IF_OPTIONS_ELSE_SUBGRAPH_INDEX)));
  entries_add(&draft->attrs, "is_stateless",
              holm_attr_bool(draft->attrs.context, false));
  return true;
}

static bool draft_while(Draft *draft, HolmTypeList operands) {
  const ImportedGraph *condition =
      callee(draft, WHILE_OPTIONS_COND_SUBGRAPH_INDEX);
  const ImportedGraph *body = callee(draft, WHILE_OPTIONS_BODY_SUBGRAPH_INDEX);
  if (!check_callee(draft, condition, operands.size, 1) ||
      !check_callee(draft, body, operands.size, operands.size) ||
      !check_callee(draft, body, operands.size, draft->spec.result_types.size))
    return false;
  for (size_t i = 0; i < operands.size; i++) {
    if (!holm_type_is_tensor(operands.data[i]) ||
        !holm_type_is_tensor(draft->spec.result_types.data[i]) ||
        !holm_shape_is_compatible(
            holm_type_shape(holm_type_inputs(condition->type).data[i]),
            holm_type_shape(holm_type_inputs(body->type).data[i])))
      return true;
  }
  draft->spec.name = HOLM_TFL_WHILE;
  draft->spec.num_regions = HOLM_COUNT(draft->callees);
  draft->callees[0] = condition;
  draft->callees[1] = body;
  return true;
}

static bool fill_with_call(const Draft *draft, HolmRegion *region,
                           const ImportedGraph *graph) {
  const Scope *scope = &draft->importer->scope;
  HolmBlock *block = holm_region_add_block(region);
  Entries attrs = {.context = scope->context};
  entries_add(&attrs, "callee",
              holm_attr_symbol(scope->names.data[graph->index]));
  HolmOpSpec spec = {.name = HOLM_FUNC_CALL,
                     .loc = draft->spec.loc,
                     .result_types = holm_type_results(graph->type),
                     .attrs = entries_finish(&attrs)};
  HolmTypeList inputs = holm_type_inputs(graph->type);
  for (size_t i = 0; i < inputs.size; i++)
    HOLM_PUSH(scope->arena, &spec.operands,
              holm_block_add_arg(block, inputs.data[i], spec.loc));
  const HolmOp *call = holm_block_add_op(block, &spec);
  return call &&
         holm_block_add_op(block, &(HolmOpSpec){.name = HOLM_TFL_YIELD,
                                                .loc = spec.loc,
                                                .operands = holm_op_results(
                                                    scope->arena, call)});
}

static bool draft_control_flow(Draft *draft) {
  HolmTypeList operands =
      holm_value_types(draft->importer->scope.arena, draft->spec.operands);
  if (draft->code == BUILTIN_IF)
    return !record_is(draft->options, TABLE_IF_OPTIONS) || !operands.size ||
           draft_if(draft, operands);
  if (draft->code == BUILTIN_WHILE)
    return !record_is(draft->options, TABLE_WHILE_OPTIONS) ||
           draft_while(draft, operands);
  if (record_is(draft->options, TABLE_CALL_ONCE_OPTIONS) && !operands.size &&
      !draft->spec.result_types.size) {
    draft->spec.name = HOLM_TFL_CALL_ONCE;
    entries_add(&draft->attrs, "session_init_function",
                name_of_subgraph(draft, CALL_ONCE_OPTIONS_INIT_SUBGRAPH_INDEX));
  }
  return true;
}

// ## Other operators

static void draft_custom(Draft *draft) {
  HolmContext *context = draft->attrs.context;
  HolmStr bytes = record_bytes(draft->record, OPERATOR_CUSTOM_OPTIONS);
  if (draft->importer->options->is_lossless &&
      bytes.size > MOST_BYTES_IN_CUSTOM_OPTION)
    bytes.size = 0;
  const HolmAttr *string = holm_attr_string(context, bytes);
  draft->spec.name = HOLM_TFL_CUSTOM;
  entries_add(&draft->attrs, "custom_option",
              holm_attr_dialect(context, holm_str(HOLM_TFL_CONST_BYTES),
                                (HolmAttrList){&string, 1, 0}, NULL));
}

static bool set_shape_operand(Draft *draft, Ints sizes) {
  int64_t rank = (int64_t)sizes.size;
  const HolmType *type =
      holm_type_tensor(tensor_element_of_code(draft->attrs.context, TYPE_INT32),
                       (HolmShape){&rank, 1, false});
  Entries attrs = {.context = draft->attrs.context};
  entries_add(&attrs, "value",
              holm_attr_dense(type, (HolmStr){(char *)sizes.data,
                                              sizes.size * sizeof(int32_t)}));
  HolmValue *shape = import_add_leaf(draft->graph, HOLM_TFL_CONST,
                                     draft->spec.loc, type, &attrs);
  draft->spec.operands.size = 1;
  HOLM_PUSH(draft->importer->scope.arena, &draft->spec.operands, shape);
  return shape != NULL;
}

// Old models have the new shape in the options, or in a tensor of a higher
// rank. TensorFlow's form has it in a vector.
static bool modernize_reshape(Draft *draft) {
  HolmValueList operands = draft->spec.operands;
  if (operands.size == 1 && record_is(draft->options, TABLE_RESHAPE_OPTIONS))
    return set_shape_operand(
        draft, record_ints(draft->options, RESHAPE_OPTIONS_NEW_SHAPE));
  const HolmOp *shape =
      operands.size == 2 ? holm_value_op(operands.data[1]) : NULL;
  if (!holm_op_is(shape, HOLM_TFL_CONST) ||
      holm_op_attr(shape, HOLM_TFL_IS_VARIABLE_ATTR))
    return true;
  const HolmAttr *value = holm_op_attr(shape, "value");
  const HolmType *type = holm_attr_type(value);
  if (holm_type_shape(type).rank < 2 ||
      holm_type_kind(holm_type_element(type)) != HOLM_TYPE_INTEGER)
    return true;
  Ints sizes = {0};
  for (size_t i = 0; i < holm_attr_num_elements(value); i++)
    HOLM_PUSH(draft->importer->scope.arena, &sizes,
              (int32_t)holm_attr_int_at(value, i));
  return set_shape_operand(draft, sizes);
}

static bool add_omitted_operands(Draft *draft, const OpDef *def) {
  HolmValueList *operands = &draft->spec.operands;
  if ((int64_t)operands->size >= def->num_operands) return true;
  HolmValue *none = import_add_no_value(draft->graph, draft->spec.loc);
  while ((int64_t)operands->size < def->num_operands)
    HOLM_PUSH(draft->importer->scope.arena, operands, none);
  return none != NULL;
}

static bool add_intermediate_types(Draft *draft) {
  Ints indices = record_ints(draft->record, OPERATOR_INTERMEDIATES);
  for (size_t i = 0; i < indices.size; i++) {
    if (indices.size != NUM_INTERMEDIATES || indices.data[i] == NO_TENSOR) {
      return INPUT_ERROR(
          &draft->importer->input,
          "operator %zu of subgraph %zu needs %d intermediate tensors or none",
          draft->index, draft->graph->index, NUM_INTERMEDIATES);
    }
    const HolmType *type = tensor_type(
        &draft->importer->scope, draft->graph->tensors[indices.data[i]].record,
        (Reading){.is_intermediate = true});
    entries_add(&draft->attrs, OPERATOR_INTERMEDIATE_NAMES[i],
                holm_attr_of_type(type));
  }
  return true;
}

static bool fits(const Draft *draft, const OpDef *def) {
  return (def->num_operands == ANY_NUMBER ||
          draft->spec.operands.size <= (size_t)def->num_operands) &&
         (def->num_results == ANY_NUMBER ||
          draft->spec.result_types.size == (size_t)def->num_results);
}

static bool draft_listed(Draft *draft, const OpDef *def) {
  const Scope *scope = &draft->importer->scope;
  draft->spec.name = def->name;
  draft->spec.num_regions = def == schema_op_of_builtin(BUILTIN_LSTM);
  if (draft->options && draft->options->def == def->options) {
    // The basic kernel has the attributes of the full one.
    operator_add_attrs(scope, &draft->attrs, schema_op_of_builtin(def->code),
                       draft->options);
  } else if (def->needs_options) {
    operator_add_attrs(scope, &draft->attrs, def,
                       record_create(scope->arena, def->options));
  }
  if (def->code == BUILTIN_QUANTIZE && draft->spec.result_types.size)
    entries_add(&draft->attrs, "qtype",
                holm_attr_of_type(draft->spec.result_types.data[0]));
  if (!draft->importer->options->is_lossless) {
    if (def->code == BUILTIN_RESHAPE && !modernize_reshape(draft)) return false;
    if (operator_has_intermediates(def) && !add_intermediate_types(draft))
      return false;
  }
  return add_omitted_operands(draft, def);
}

static bool touches_shared_tensor(const Draft *draft) {
  for (int slot = OPERATOR_INPUTS; slot <= OPERATOR_OUTPUTS; slot++) {
    Ints indices = record_ints(draft->record, slot);
    for (size_t i = 0; i < indices.size; i++) {
      if (indices.data[i] != NO_TENSOR &&
          draft->graph->tensors[indices.data[i]].is_shared)
        return true;
    }
  }
  return false;
}

static bool choose_op(Draft *draft) {
  const OpDef *def = import_op_def(draft->importer, draft->record);
  int code = draft->code;
  if (draft->importer->options->is_lossless && touches_shared_tensor(draft)) {
    // No pass moves, merges or erases a tfl.builtin, so the reads and writes of
    // the tensor keep their order.
  } else if (code == BUILTIN_CUSTOM) {
    draft_custom(draft);
  } else if (code == BUILTIN_IF || code == BUILTIN_WHILE ||
             code == BUILTIN_CALL_ONCE) {
    if (!draft_control_flow(draft)) return false;
  } else if (def && fits(draft, def)) {
    return draft_listed(draft, def);
  }
  if (draft->spec.name) return true;
  draft->spec.name = HOLM_TFL_BUILTIN;
  entries_add(&draft->attrs, "code",
              holm_attr_string(draft->attrs.context,
                               holm_str(schema_builtins()->names[code])));
  return true;
}

// The functions that a Flex operator calls by their subgraphs' names, or NULL.
static const HolmAttr *callees_by_name(const Draft *draft) {
  const Importer *importer = draft->importer;
  const Scope *scope = &importer->scope;
  if (!opcode_is_flex(model_opcode(&importer->model, draft->record)))
    return NULL;
  FunctionNames names = flex_callees(scope->arena, draft->record);
  HolmAttrList symbols = {0};
  for (size_t i = 0; i < names.size; i++) {
    const HolmAttr *function =
        holm_map_get(importer->functions_by_name,
                     holm_attr_string(scope->context, names.data[i]));
    if (function) HOLM_PUSH(scope->arena, &symbols, holm_attr_symbol(function));
  }
  return symbols.size ? holm_attr_array(scope->context, symbols) : NULL;
}

static bool keep_operator(const Draft *draft, HolmOp *op) {
  const Scope *scope = &draft->importer->scope;
  bool is_lossless = draft->importer->options->is_lossless;
  if (!is_lossless && !holm_op_is(op, HOLM_TFL_BUILTIN)) return true;
  Operator derived;
  if (!operator_of_op(scope, op, &derived)) return false;
  uint32_t skipped = 1U << OPERATOR_OPCODE_INDEX | 1U << OPERATOR_INPUTS |
                     1U << OPERATOR_OUTPUTS;
  if (!is_lossless)
    skipped |=
        1U << OPERATOR_INTERMEDIATES | 1U << OPERATOR_DEBUG_METADATA_INDEX;
  Entries entries = {.context = scope->context};
  kept_add_differences(scope, &entries, draft->record, derived.record, skipped);
  entries_add_int(
      &entries, KEY_VERSION,
      record_int(model_opcode(&draft->importer->model, draft->record),
                 OPERATOR_CODE_VERSION));
  if (derived.inputs.size != record_count(draft->record, OPERATOR_INPUTS))
    entries_add_int(&entries, KEY_NUM_INPUTS,
                    record_int(draft->record, OPERATOR_INPUTS));
  entries_add(&entries, KEY_CALLEES, callees_by_name(draft));
  holm_op_set_attr(op, KEPT_OPERATOR, entries_finish(&entries));
  return true;
}

HolmOp *import_operator(Importer *importer, ImportedGraph *graph, size_t index,
                        HolmValueList operands, HolmLoc loc) {
  HolmContext *context = importer->scope.context;
  const Record *record =
      record_child_at(graph->record, SUB_GRAPH_OPERATORS, (int64_t)index);
  const Record *opcode = model_opcode(&importer->model, record);
  Draft draft = {.importer = importer,
                 .graph = graph,
                 .index = index,
                 .record = record,
                 .options = record_child(record, OPERATOR_BUILTIN_OPTIONS),
                 .code = opcode_builtin(opcode),
                 .spec = {.loc = loc, .operands = operands},
                 .attrs.context = context};
  Ints outputs = record_ints(record, OPERATOR_OUTPUTS);
  for (size_t i = 0; i < outputs.size; i++) {
    HOLM_PUSH(
        importer->scope.arena, &draft.spec.result_types,
        outputs.data[i] == NO_TENSOR
            ? holm_type_none(context)
            : import_tensor_type(importer, &graph->tensors[outputs.data[i]]));
  }
  HolmStr custom_code = record_bytes(opcode, OPERATOR_CODE_CUSTOM_CODE);
  if (draft.code == BUILTIN_CUSTOM ||
      (custom_code.size && importer->options->is_lossless))
    entries_add(&draft.attrs, "custom_code",
                holm_attr_string(context, custom_code));
  if (!choose_op(&draft)) return NULL;

  draft.spec.attrs = entries_finish(&draft.attrs);
  HolmOp *op = holm_block_add_op(graph->body, &draft.spec);
  for (size_t i = 0; op && i < HOLM_COUNT(draft.callees) && draft.callees[i];
       i++) {
    if (!fill_with_call(&draft, holm_op_region(op, i), draft.callees[i]))
      return NULL;
  }
  if (!op || !keep_operator(&draft, op)) return NULL;
  import_keep_results(importer, graph, op, outputs);
  return op;
}
