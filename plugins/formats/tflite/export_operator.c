// The operator for an op, and the operator code that it uses.

#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/custom_ops.h"
#include "plugins/formats/tflite/exporter.h"
#include "plugins/formats/tflite/versions.h"

// Stands for the highest version that any such op of the module needs.
static const int64_t AS_NEEDED = INT64_MIN;

static Record *create_opcode(Exporter *exporter, const Operator *made) {
  const int overflow = BUILTIN_PLACEHOLDER_FOR_GREATER_OP_CODES;
  static const uint8_t SLOTS[] = {OPERATOR_CODE_VERSION,
                                  OPERATOR_CODE_DEPRECATED_BUILTIN_CODE,
                                  OPERATOR_CODE_CUSTOM_CODE};
  static const Slots ORDER = {SLOTS, HOLM_COUNT(SLOTS)};
  Record *opcode = record_of(exporter->scope.arena, TABLE_OPERATOR_CODE);
  opcode->order = &ORDER;
  record_set_int(opcode, OPERATOR_CODE_BUILTIN_CODE, made->code);
  record_set_int(opcode, OPERATOR_CODE_DEPRECATED_BUILTIN_CODE,
                 made->code < overflow ? made->code : overflow);
  if (made->custom_code)
    record_set_bytes(opcode, OPERATOR_CODE_CUSTOM_CODE,
                     holm_attr_as_str(made->custom_code));
  if (made->code != BUILTIN_CUSTOM)
    opcode->forced = 1U << OPERATOR_CODE_VERSION;
  export_plan(exporter, opcode, WHOLE_RECORD);
  return opcode;
}

static void set_opcode(ExportedGraph *graph, const Operator *made,
                       int64_t version) {
  Exporter *exporter = graph->exporter;
  int64_t parts[] = {made->code, (intptr_t)made->custom_code, version};
  const HolmAttr *key =
      holm_attr_i64_array(exporter->scope.context, parts, HOLM_COUNT(parts));
  size_t number = (uintptr_t)holm_map_get(exporter->opcode_indices, key);
  if (!number) {
    HOLM_PUSH(exporter->scope.arena, &exporter->opcodes,
              create_opcode(exporter, made));
    number = exporter->opcodes.size;
    holm_map_set(exporter->opcode_indices, key, (void *)number);
  }
  record_set_int(made->record, OPERATOR_OPCODE_INDEX, (int64_t)number - 1);
  int64_t *stated =
      &exporter->opcodes.data[number - 1]->cells[OPERATOR_CODE_VERSION].number;
  if (version != AS_NEEDED) {
    *stated = (int32_t)version;
    return;
  }
  int needed = versions_needed(made->code, made->record, graph->tensors);
  if (needed > *stated) *stated = needed;
}

static bool describe(const Exporter *exporter, const HolmOp *op,
                     Operator *made) {
  const ExportOptions *options = exporter->options;
  if (!operator_is_known(op)) {
    CustomOpRules rules = {options->allows_flex_ops, options->allows_custom_ops,
                           options->has_flags};
    return custom_op_describe(&exporter->scope, op, rules, made);
  }
  if (options->refuses_builtins && holm_str_is(holm_op_dialect(op), "tfl"))
    return holm_op_error(
        op, "is a TFLite op, but --emit-builtin-tflite-ops is off");
  return operator_of_op(&exporter->scope, op, made);
}

static void set_tensors(const Exporter *exporter, Record *record, int slot,
                        HolmValueList values) {
  int32_t *arrivals = HOLM_NEW(exporter->scope.arena, int32_t, values.size);
  for (size_t i = 0; i < values.size; i++)
    arrivals[i] = export_value(exporter, values.data[i])->tensor;
  record->cells[slot] = cell_of(arrivals, values.size);
}

// Optional inputs that the file left off the end stay off.
static bool restore(const Exporter *exporter, const HolmOp *op, Operator *made,
                    int64_t *version) {
  const HolmAttr *kept = holm_op_attr(op, KEPT_OPERATOR);
  int64_t num_inputs = (int64_t)made->inputs.size;
  if (!kept_get_int(op, kept, KEY_VERSION, version) ||
      !kept_get_int(op, kept, KEY_NUM_INPUTS, &num_inputs) ||
      !kept_apply(&exporter->scope, op, kept,
                  KEY_VERSION
                  " " KEY_NUM_INPUTS " " KEY_CALLEES
                  " large_custom_options_offset large_custom_options_size",
                  made->record))
    return false;
  HolmValueList *inputs = &made->inputs;
  if (dict_get(kept, KEY_NUM_INPUTS))
    *inputs = holm_op_operands(exporter->scope.arena, op);
  while (inputs->size && (int64_t)inputs->size > num_inputs &&
         holm_type_kind(holm_value_type(inputs->data[inputs->size - 1])) ==
             HOLM_TYPE_NONE)
    inputs->size--;
  return true;
}

static void plan(Exporter *exporter, const HolmOp *op, const Operator *made) {
  Record *record = made->record;
  if (made->code == BUILTIN_IF || made->code == BUILTIN_WHILE ||
      made->code == BUILTIN_CALL_ONCE)
    export_plan(exporter, record, OPERATOR_BUILTIN_OPTIONS);
  if (holm_str_is(holm_op_dialect(op), "tf") || made->code != BUILTIN_CUSTOM) {
    export_plan(exporter, record, OPERATOR_INPUTS);
    export_plan(exporter, record, OPERATOR_OUTPUTS);
  }
  export_plan(exporter, record, OPERATOR_INTERMEDIATES);
  export_plan(exporter, record, WHOLE_RECORD);
}

// Not every runtime looks for options after the flatbuffer, so those of a model
// from a file go there only if they are weights.
static void place_options(Exporter *exporter, Record *op) {
  HolmArena *arena = exporter->scope.arena;
  size_t size = record_count(op, OPERATOR_CUSTOM_OPTIONS);
  if (!size) return;
  if (opcode_is_dispatch(
          exporter->opcodes.data[record_int(op, OPERATOR_OPCODE_INDEX)])) {
    HOLM_PUSH(arena, &exporter->encoding.dispatchers, op);
  } else if (!exporter->kept || size > MOST_BYTES_IN_CUSTOM_OPTION) {
    HOLM_PUSH(arena, &exporter->encoding.weights,
              (Part){op, OPERATOR_CUSTOM_OPTIONS});
  }
}

static bool takes_arguments(const HolmOp *op) {
  const HolmBlock *block = holm_op_block(op);
  bool is_same = holm_op_num_operands(op) == holm_block_num_args(block);
  for (size_t i = 0; is_same && i < holm_block_num_args(block); i++)
    is_same = holm_op_operand(op, i) == holm_block_arg(block, i);
  return is_same;
}

// The op that a tfl.custom_tf holds, or NULL after an error.
static const HolmOp *unwrap(const HolmOp *op) {
  if (!holm_op_is(op, HOLM_TFL_CUSTOM_TF)) return op;
  const HolmBlock *body = holm_op_body(op, 0);
  const HolmOp *inner = body ? holm_block_first(body) : NULL;
  if (inner && holm_str_is(holm_op_dialect(inner), "tf") &&
      !operator_is_known(inner) && takes_arguments(inner) &&
      operator_is_yielded(inner) &&
      holm_op_num_operands(inner) == holm_op_num_operands(op))
    return inner;
  holm_op_error(op,
                "needs to hold one tf op, which takes its arguments and gives "
                "what it yields");
  return NULL;
}

bool export_operator(ExportedGraph *graph, const HolmOp *op, int64_t location) {
  Exporter *exporter = graph->exporter;
  HolmArena *arena = exporter->scope.arena;
  const HolmOp *inner = unwrap(op);
  Operator made;
  if (!inner || !describe(exporter, inner, &made)) return false;
  if (inner != op) made.inputs = holm_op_operands(arena, op);

  ExportedOperator result = {.record = made.record};
  if (operator_has_intermediates(schema_op_named(holm_op_name(op).data))) {
    Ints intermediates = {0};
    if (!export_intermediates(graph, op, &intermediates)) return false;
    RECORD_SET_LIST(made.record, OPERATOR_INTERMEDIATES, intermediates);
  }
  int64_t version = AS_NEEDED;
  if (!export_results(graph, op) || !restore(exporter, op, &made, &version))
    return false;
  if (location >= 0)
    record_set_int(made.record, OPERATOR_DEBUG_METADATA_INDEX, location);
  result.has_kept_intermediates =
      dict_get(holm_op_attr(op, KEPT_OPERATOR), "intermediates");
  set_tensors(exporter, made.record, OPERATOR_INPUTS, made.inputs);
  set_tensors(exporter, made.record, OPERATOR_OUTPUTS,
              holm_op_results(arena, op));

  if (holm_str_is(holm_op_dialect(inner), "tf"))
    export_plan(exporter, made.record, OPERATOR_CUSTOM_OPTIONS);
  set_opcode(graph, &made, version);
  plan(exporter, inner, &made);
  place_options(exporter, made.record);
  HOLM_PUSH(arena, &graph->operators, result);
  return true;
}
