// Variables, of resources and of references.

#include "holm/dialects/tf.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/hash.h"
#include "plugins/sdk/interpreter/machine.h"

// ## Cells

Cell *holm_cell_create(HolmMachine *machine, Datum value) {
  Cell *cell = HOLM_NEW(machine->arena, Cell, 1);
  cell->value = value;
  HOLM_PUSH(machine->arena, &machine->cells, cell);
  return cell;
}

static const void *key_of(const char *name) {
  return holm_hash_key(holm_hash_add_bytes(0, name, strlen(name)) | 1);
}

Cell *holm_cell_named(HolmMachine *machine, const char *name,
                      const HolmType *type) {
  Cell *cell = holm_map_get(machine->variables, key_of(name));
  if (!cell) {
    cell = holm_cell_create(machine, NULL);
    cell->name = holm_arena_copy(machine->arena, holm_str(name));
    holm_map_set(machine->variables, key_of(name), cell);
  }
  if (!cell->value && type && machine->options.guesses)
    cell->value = holm_guess_variable(machine, name, type);
  return cell;
}

Datum holm_cell_read(HolmMachine *machine, const Cell *cell, const HolmOp *op) {
  if (machine->lost_state) return machine->lost_state;
  if (cell->value) return cell->value;
  return holm_datum_of_trouble(machine, HOLM_DATUM_UNKNOWN, op,
                               "reads a variable that has no value");
}

void holm_cell_write(HolmMachine *machine, Cell *cell, Datum value) {
  if (cell->name && !cell->is_written)
    HOLM_PUSH(machine->arena, &machine->written, cell->name);
  cell->is_written = true;
  cell->value = value;
}

const HolmDatum *holm_machine_variable(HolmMachine *machine, const char *name) {
  const Cell *cell = holm_map_get(machine->variables, key_of(name));
  return cell ? holm_datum_pin(holm_cell_read(machine, cell, NULL)) : NULL;
}

// ## Ops

// The type of the tensor that the op's variable holds, or NULL.
static const HolmType *held_type(const Step *step) {
  const HolmType *type = holm_op_result_type(step->op, 0);
  HolmAttrList subtypes = holm_type_params(holm_type_element(type));
  if (holm_tf_type_is_resource(type))
    return subtypes.size == 1 ? holm_attr_type(subtypes.data[0]) : NULL;
  const HolmDtypes *dtypes = holm_dtypes(holm_op_context(step->op));
  HolmDtype dtype = dtypes ? holm_dtype_of(dtypes, type) : HOLM_DT_INVALID;
  if (!dtype) return NULL;
  return holm_type_tensor(
      dtypes->plain[dtype],
      holm_shape_meet(
          step->arena, holm_type_shape(type),
          holm_shape_of_attr(step->arena, holm_op_attr(step->op, "shape"))));
}

static bool open_variable(Step *step) {
  const HolmOp *op = step->op;
  HolmStr container = holm_attr_as_str(holm_op_attr(op, "container"));
  HolmStr name = holm_attr_as_str(holm_op_attr(op, "shared_name"));
  if (!name.size)
    name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  bool is_fresh =
      holm_op_is(op, HOLM_TF_LOCAL_VARIABLE) || holm_tf_is_anonymous(op);
  if (!name.size && !is_fresh) return false;
  const char *full =
      holm_arena_format(step->arena, "%.*s%s%.*s", HOLM_STR_ARG(container),
                        container.size ? "/" : "", HOLM_STR_ARG(name));
  step->results[0] = holm_datum_of_cell(
      step->machine,
      is_fresh ? holm_cell_create(step->machine, NULL)
               : holm_cell_named(step->machine, full, held_type(step)));
  return true;
}

// What the variable in the first operand holds, or NULL if there is none.
static Datum contents(const Step *step) {
  const Cell *cell = cell_of(step->operands[0]);
  return cell ? holm_cell_read(step->machine, cell, step->op) : NULL;
}

static bool read_variable(Step *step) {
  step->results[0] = contents(step);
  return step->results[0] != NULL;
}

static bool write_variable(Step *step, Datum value) {
  holm_cell_write(step->machine, cell_of(step->operands[0]), value);
  if (step->num_results) step->results[0] = step->operands[0];
  return true;
}

static bool assign(Step *step) {
  return cell_of(step->operands[0]) && write_variable(step, step->operands[1]);
}

static bool accumulate(Step *step) {
  Datum old = contents(step);
  Datum change = step->operands[1];
  if (!old || old->kind != HOLM_DATUM_TENSOR || change->kind != old->kind ||
      change->tensor.element != old->tensor.element ||
      old->tensor.kind >= HOLM_ELEMENT_COMPLEX ||
      !holm_shape_equal(change->tensor.shape, old->tensor.shape))
    return false;
  HolmDatum *sum = holm_datum_of_zeros(step->machine, old->tensor.element,
                                       old->tensor.shape);
  if (!sum) return false;
  sum->guesses = old->guesses | change->guesses;
  int sign = strstr(holm_op_name(step->op).data, "Sub") ? -1 : 1;
  for (size_t i = 0; i < sum->tensor.count; i++) {
    if (holm_tensor_is_float(&sum->tensor)) {
      holm_tensor_set_real(&sum->tensor, i,
                           holm_tensor_real(&old->tensor, i) +
                               sign * holm_tensor_real(&change->tensor, i));
    } else {
      holm_tensor_set_int(&sum->tensor, i,
                          (int64_t)((uint64_t)holm_tensor_int(&old->tensor, i) +
                                    (uint64_t)sign * (uint64_t)holm_tensor_int(
                                                         &change->tensor, i)));
    }
  }
  return write_variable(step, sum);
}

static bool gather(Step *step) {
  Datum rows = contents(step);
  if (!rows || holm_attr_as_int(holm_op_attr(step->op, "batch_dims")))
    return false;
  step->results[0] =
      is_trouble(rows)
          ? rows
          : holm_take_rows(step->machine, step->arena, rows, step->operands[1]);
  return step->results[0] != NULL;
}

static bool tell_shape(Step *step) {
  Datum value = contents(step);
  if (!value || value->kind != HOLM_DATUM_TENSOR) return false;
  HolmShape shape = value->tensor.shape;
  HolmDatum *sizes = holm_datum_of_zeros(
      step->machine, holm_value_element(holm_op_result(step->op, 0)),
      HOLM_SHAPE((int64_t)shape.rank));
  if (!sizes || !holm_tensor_is_integer(&sizes->tensor)) return false;
  for (size_t i = 0; i < shape.rank; i++)
    holm_tensor_set_int(&sizes->tensor, i, shape.dims[i]);
  step->results[0] = sizes;
  return true;
}

static bool is_initialized(Step *step) {
  const Cell *cell = cell_of(step->operands[0]);
  HolmDatum *answer = holm_datum_of_zeros(
      step->machine, holm_value_element(holm_op_result(step->op, 0)),
      HOLM_SCALAR);
  if (!cell || !answer || step->machine->lost_state ||
      (cell->value ? is_trouble(cell->value) : step->machine->options.guesses))
    return false;
  holm_tensor_set_int(&answer->tensor, 0, cell->value != NULL);
  step->results[0] = answer;
  return true;
}

static const StepRule RULES[] = {
    {"MlirLocalVarOp VarHandleOp Variable VariableV2", open_variable, 0, 1},
    {"ReadVariableOp", read_variable, 1, 1},
    {"Assign AssignVariableOp", assign, 2, 0},
    {"AssignAdd AssignAddVariableOp AssignSub AssignSubVariableOp", accumulate,
     2, 0},
    {"ResourceGather", gather, 2, 1},
    {"VariableShape", tell_shape, 1, 1},
    {"IsVariableInitialized VarIsInitializedOp", is_initialized, 1, 1},
};

const HolmRows HOLM_VARIABLE_RULES = HOLM_ROWS(RULES);
