#include "plugins/formats/tflite/operators.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/tensors.h"

const Name OPERATOR_INTERMEDIATE_NAMES[NUM_INTERMEDIATES] = {
    "input_to_input_intermediate", "input_to_forget_intermediate",
    "input_to_cell_intermediate", "input_to_output_intermediate",
    "effective_hidden_scale_intermediate"};

// The dialect attribute for an enum that has one, or NULL.
static Name attr_name_of_enum(const EnumDef *choices) {
  if (strcmp(choices->name, "LSTMKernelType") == 0) return HOLM_TFL_KERNEL_TYPE;
  return strcmp(choices->name, "MirrorPadMode") == 0 ? HOLM_TFL_MIRROR_PAD
                                                     : NULL;
}

// ## From options to attributes

static const HolmAttr *attr_of_choice(HolmContext *context,
                                      const EnumDef *choices, int64_t number) {
  if (choices == schema_tensor_types())
    return holm_attr_of_type(tensor_element_of_code(context, number));
  const HolmAttr *word =
      holm_attr_string(context, holm_str(choices->names[number]));
  Name name = attr_name_of_enum(choices);
  return name ? holm_attr_dialect(context, holm_str(name),
                                  (HolmAttrList){&word, 1, 0}, NULL)
              : word;
}

static const HolmAttr *attr_of_number(HolmContext *context,
                                      const FieldDef *field, int64_t number) {
  if (field->choices) return attr_of_choice(context, field->choices, number);
  if (field->kind == KIND_BOOL) return holm_attr_bool(context, number);
  if (field->kind == KIND_FLOAT)
    return holm_attr_float(tensor_element_of_code(context, TYPE_FLOAT32),
                           float_of_bits(number));
  uint32_t width = field->is_vector ? 64 : 8U * field->size;
  return holm_attr_integer(holm_type_integer(context, width, HOLM_SIGNLESS),
                           number);
}

static const HolmAttr *attr_of_option(const Scope *scope, const Record *options,
                                      int slot) {
  const FieldDef *field = &options->def->fields[slot];
  if (field->kind == KIND_STRING)
    return holm_attr_string(scope->context, record_bytes(options, slot));
  if (!field->is_vector)
    return attr_of_number(scope->context, field, record_int(options, slot));
  HolmAttrList items = {0};
  for (size_t i = 0; i < record_count(options, slot); i++) {
    HOLM_PUSH(
        scope->arena, &items,
        attr_of_number(scope->context, field, record_int_at(options, slot, i)));
  }
  return holm_attr_array(scope->context, items);
}

void operator_add_attrs(const Scope *scope, Entries *entries, const OpDef *def,
                        const Record *options) {
  for (size_t i = 0; !def->options_follow_type && i < def->attributes.size;
       i++) {
    int slot = def->attributes.data[i];
    const FieldDef *field = &def->options->fields[slot];
    if (!field->is_subgraph)
      entries_add(entries, field->name, attr_of_option(scope, options, slot));
  }
}

// ## From ops to operators

static bool read_number(const HolmOp *op, const FieldDef *field,
                        const HolmAttr *attr, int64_t *number) {
  HolmAttrList words = holm_attr_items(attr);
  if (field->choices == schema_tensor_types()) {
    *number = tensor_code_of_element(holm_attr_type(attr));
  } else if (field->choices) {
    *number = schema_value_named(
        field->choices, holm_attr_as_str(words.size ? words.data[0] : attr));
  } else if (field->kind == KIND_FLOAT) {
    *number = bits_of_float((float)holm_attr_as_double(attr));
  } else {
    *number = holm_attr_as_int(attr);
  }
  return field_accepts(field, *number) ||
         holm_op_error(op, "has %s in '%s', which a model cannot hold",
                       holm_attr_text(attr), field->name);
}

static bool set_option(const Scope *scope, const HolmOp *op, Record *options,
                       int slot) {
  const FieldDef *field = &options->def->fields[slot];
  const HolmAttr *attr = holm_op_attr(op, field->name);
  if (field->kind == KIND_STRING) {
    record_set_bytes(options, slot, holm_attr_as_str(attr));
    return true;
  }
  if (!field->is_vector)
    return !attr || read_number(op, field, attr, &options->cells[slot].number);
  HolmAttrList items = holm_attr_items(attr);
  char *elements = holm_arena_alloc(scope->arena, items.size, field->size);
  for (size_t i = 0; i < items.size; i++) {
    int64_t number = 0;
    if (!read_number(op, field, items.data[i], &number)) return false;
    memcpy(elements + i * field->size, &number, field->size);
  }
  options->cells[slot] = cell_of(elements, items.size);
  return true;
}

static Record *add_options(const Scope *scope, Operator *result,
                           const TableDef *def) {
  Record *options = record_create(scope->arena, def);
  record_set_child(result->record, OPERATOR_BUILTIN_OPTIONS, options);
  return options;
}

static bool set_callee(const Scope *scope, const HolmOp *op, Name attribute,
                       Record *options, int slot) {
  return scope_find_subgraph(scope, op, holm_op_attr(op, attribute),
                             &options->cells[slot].number);
}

bool operator_is_yielded(const HolmOp *op) {
  const HolmOp *yield = holm_block_last(holm_op_block(op));
  bool is_same = holm_op_next(op) == yield &&
                 holm_op_num_operands(yield) == holm_op_num_results(op);
  for (size_t i = 0; is_same && i < holm_op_num_results(op); i++)
    is_same = holm_op_operand(yield, i) == holm_op_result(op, i);
  return is_same;
}

static bool have_same_operands(const HolmOp *a, const HolmOp *b) {
  bool is_same = holm_op_num_operands(a) == holm_op_num_operands(b);
  for (size_t i = 0; is_same && i < holm_op_num_operands(a); i++)
    is_same = holm_op_operand(a, i) == holm_op_operand(b, i);
  return is_same;
}

// The call that is all of a region, or NULL.
static const HolmOp *sole_call(const HolmOp *op, size_t region) {
  const HolmBlock *block = holm_op_body(op, region);
  const HolmOp *call = block ? holm_block_first(block) : NULL;
  return holm_op_is(call, HOLM_FUNC_CALL) && operator_is_yielded(call) ? call
                                                                       : NULL;
}

// The converter leaves a value that the loop does not change outside its
// regions.
static bool takes_loop_values(const HolmOp *call, const HolmOp *loop) {
  const HolmBlock *block = holm_op_block(call);
  bool is_same = holm_op_num_operands(call) == holm_op_num_operands(loop);
  for (size_t i = 0; is_same && i < holm_op_num_operands(call); i++) {
    is_same = holm_op_operand(call, i) == (i < holm_block_num_args(block)
                                               ? holm_block_arg(block, i)
                                               : holm_op_operand(loop, i));
  }
  return is_same;
}

bool operator_regions_are_calls(const HolmOp *op) {
  const HolmOp *first = sole_call(op, 0);
  const HolmOp *second = sole_call(op, 1);
  if (!first || !second) return false;
  return holm_op_is(op, HOLM_TFL_IF)
             ? have_same_operands(first, second)
             : takes_loop_values(first, op) && takes_loop_values(second, op);
}

static bool check_regions(const HolmOp *op) {
  return operator_regions_are_calls(op) ||
         holm_op_error(op,
                       "needs each region to be one call, which takes the same "
                       "values as the other and gives what it yields");
}

static bool read_while(const Scope *scope, const HolmOp *op, Record *options) {
  if (!check_regions(op)) return false;
  const HolmOp *condition = sole_call(op, 0);
  const HolmOp *body = sole_call(op, 1);
  return set_callee(scope, condition, "callee", options,
                    WHILE_OPTIONS_COND_SUBGRAPH_INDEX) &&
         set_callee(scope, body, "callee", options,
                    WHILE_OPTIONS_BODY_SUBGRAPH_INDEX);
}

static bool read_if(const Scope *scope, const HolmOp *op, Operator *result) {
  result->code = BUILTIN_IF;
  Record *options =
      add_options(scope, result, &SCHEMA_TABLES[TABLE_IF_OPTIONS]);
  if (holm_op_is(op, HOLM_TF_IF)) {
    return set_callee(scope, op, "then_branch", options,
                      IF_OPTIONS_THEN_SUBGRAPH_INDEX) &&
           set_callee(scope, op, "else_branch", options,
                      IF_OPTIONS_ELSE_SUBGRAPH_INDEX);
  }
  const HolmOp *then_call = sole_call(op, 0);
  const HolmOp *else_call = sole_call(op, 1);
  if (!check_regions(op)) return false;
  for (size_t i = 0; i < holm_op_num_operands(then_call); i++)
    HOLM_PUSH(scope->arena, &result->inputs, holm_op_operand(then_call, i));
  return set_callee(scope, then_call, "callee", options,
                    IF_OPTIONS_THEN_SUBGRAPH_INDEX) &&
         set_callee(scope, else_call, "callee", options,
                    IF_OPTIONS_ELSE_SUBGRAPH_INDEX);
}

// The kernels that give indices have only two types for them.
static void set_result_type(const HolmOp *op, const OpDef *def,
                            Record *options) {
  const HolmType *element =
      holm_type_element(holm_op_result_type(op, def->typed_result));
  int code = holm_type_width(element) > 32 ? TYPE_INT64 : TYPE_INT32;
  record_set_int(options, def->attributes.data[0], code);
}

static bool read_options(const Scope *scope, const HolmOp *op, const OpDef *def,
                         Record *options) {
  if (def->code == BUILTIN_WHILE) return read_while(scope, op, options);
  if (def->code == BUILTIN_CALL_ONCE)
    return set_callee(scope, op, "session_init_function", options,
                      CALL_ONCE_OPTIONS_INIT_SUBGRAPH_INDEX);
  if (def->options_follow_type) {
    set_result_type(op, def, options);
    return true;
  }
  if (holm_op_is(op, HOLM_TFL_BASIC_LSTM))
    record_set_int(options, LSTM_OPTIONS_KERNEL_TYPE, KERNEL_BASIC);
  options->order = &def->attributes;
  for (size_t i = 0; i < def->attributes.size; i++) {
    if (!set_option(scope, op, options, def->attributes.data[i])) return false;
  }
  return true;
}

static bool read_listed(const Scope *scope, const HolmOp *op, const OpDef *def,
                        Operator *result) {
  result->code = def->code;
  // The first version of this operator has no bias at all.
  if (def->code == BUILTIN_TRANSPOSE_CONV &&
      holm_type_kind(holm_op_operand_type(op, result->inputs.size - 1)) ==
          HOLM_TYPE_NONE)
    result->inputs.size--;
  return !def->options ||
         read_options(scope, op, def, add_options(scope, result, def->options));
}

static bool read_code(const HolmOp *op, Operator *result) {
  const HolmAttr *name = holm_op_attr(op, "code");
  result->code = schema_value_named(schema_builtins(), holm_attr_as_str(name));
  return (result->code >= 0 &&
          (result->code != BUILTIN_CUSTOM || result->custom_code) &&
          result->code != BUILTIN_PLACEHOLDER_FOR_GREATER_OP_CODES) ||
         holm_op_error(op, "has the code %s, which is no builtin operator",
                       holm_attr_text(name));
}

static bool is_if(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_IF) || holm_op_is(op, HOLM_TFL_IF);
}

bool operator_is_known(const HolmOp *op) {
  return schema_op_named(holm_op_name(op).data) || is_if(op) ||
         holm_op_is(op, HOLM_TFL_CUSTOM) || holm_op_is(op, HOLM_TFL_BUILTIN);
}

bool operator_of_op(const Scope *scope, const HolmOp *op, Operator *result) {
  const HolmAttr *custom_code = holm_op_attr(op, "custom_code");
  *result = (Operator){
      .custom_code =
          holm_attr_kind(custom_code) == HOLM_ATTR_STRING ? custom_code : NULL,
      .record = record_of(scope->arena, TABLE_OPERATOR),
      .inputs = holm_op_operands(scope->arena, op)};
  const OpDef *def = schema_op_named(holm_op_name(op).data);
  if (def) return read_listed(scope, op, def, result);
  if (is_if(op)) return read_if(scope, op, result);
  if (holm_op_is(op, HOLM_TFL_BUILTIN)) return read_code(op, result);
  result->code = BUILTIN_CUSTOM;
  const HolmAttr *bytes =
      holm_attr_items(holm_op_attr(op, "custom_option")).data[0];
  record_set_bytes(result->record, OPERATOR_CUSTOM_OPTIONS,
                   holm_attr_as_str(bytes));
  return true;
}
