// Lists of tensors, which are values, and arrays and stacks, which are cells
// that hold such a list.

#include "holm/dialects/tf.h"
#include "plugins/sdk/interpreter/machine.h"

enum { MAX_ITEMS = 1 << 24 };

// ## Operands

static bool holds_ints(Datum datum) {
  return datum->kind == HOLM_DATUM_TENSOR &&
         holm_tensor_is_integer(&datum->tensor) &&
         datum->tensor.count <= MAX_ITEMS;
}

// SIZE_MAX unless it is one number from 0 to MAX_ITEMS.
static size_t index_in(Datum datum, size_t position) {
  if (!holds_ints(datum) || position >= datum->tensor.count) return SIZE_MAX;
  size_t index = (size_t)holm_tensor_int(&datum->tensor, position);
  return index <= MAX_ITEMS ? index : SIZE_MAX;
}

// A scalar stands for any shape, and -1 for any size.
static HolmShape shape_in(const Step *step, Datum datum) {
  if (!holds_ints(datum) || datum->tensor.shape.rank != 1) return HOLM_UNRANKED;
  int64_t *dims;
  HolmShape shape = holm_shape_create(step->arena, datum->tensor.count, &dims);
  for (size_t i = 0; i < shape.rank; i++) {
    int64_t size = holm_tensor_int(&datum->tensor, i);
    if (size >= 0) dims[i] = size;
  }
  return shape;
}

// The list in the first operand, or in the cell that that names. Or NULL.
static Datum list_in(const Step *step) {
  Datum list = step->operands[0];
  if (cell_of(list))
    list = holm_cell_read(step->machine, cell_of(list), step->op);
  return list->kind == HOLM_DATUM_LIST ? list : NULL;
}

// ## Lists

static HolmDatum *resized(const Step *step, Datum list, size_t count) {
  HolmDatum *copy = holm_datum_of_list(step->machine, list->tensor.element,
                                       list->tensor.shape, count);
  copy->guesses = list->guesses;
  for (size_t i = 0; i < count && i < list->num_items; i++)
    copy->items[i] = list->items[i];
  return copy;
}

static Datum row_of(const Step *step, Datum tensor, size_t row) {
  HolmTensor view = tensor->tensor;
  view.count /= (size_t)view.shape.dims[0];
  view.shape = holm_shape_from(view.shape, 1);
  view.data = holm_tensor_at(&tensor->tensor, row * view.count);
  return holm_datum_of_tensor(step->machine, &view, tensor->guesses);
}

static bool has_rows(Datum datum) {
  return datum->kind == HOLM_DATUM_TENSOR && datum->tensor.shape.rank &&
         datum->tensor.shape.dims[0] <= MAX_ITEMS;
}

// All that the list, its first item and `given` say of the shape of an item.
static HolmShape item_shape(const Step *step, Datum list, HolmShape given) {
  for (size_t i = 0; i < list->num_items; i++) {
    if (list->items[i] && list->items[i]->kind == HOLM_DATUM_TENSOR)
      return list->items[i]->tensor.shape;
  }
  return holm_shape_is_compatible(list->tensor.shape, given)
             ? holm_shape_meet(step->arena, list->tensor.shape, given)
             : HOLM_UNRANKED;
}

// An item, which is zeros if it was never set. NULL if their shape is unknown.
static Datum item_of(const Step *step, Datum list, size_t index,
                     const HolmValue *result, HolmShape given) {
  if (index >= list->num_items) return NULL;
  return list->items[index]
             ? list->items[index]
             : holm_datum_of_zeros(step->machine, holm_value_element(result),
                                   item_shape(step, list, given));
}

// Stacks the items that `indices` names, or without it all.
static bool give_stacked(Step *step, Datum list, Datum indices,
                         HolmShape given) {
  if (!list || (indices && !holds_ints(indices))) return false;
  const HolmValue *result = holm_op_result(step->op, 0);
  size_t count = indices ? indices->tensor.count : list->num_items;
  HolmShape shape = item_shape(step, list, given);
  HolmTensor whole;
  if (!holm_tensor_describe(
          holm_value_element(result),
          holm_shape_insert(step->arena, shape, 0, (int64_t)count), &whole))
    return false;
  HolmDatum *room =
      holm_datum_of_zeros(step->machine, whole.element, whole.shape);
  uint32_t guesses = list->guesses | (indices ? indices->guesses : 0);
  for (size_t i = 0; room && i < count; i++) {
    Datum item =
        item_of(step, list, indices ? index_in(indices, i) : i, result, shape);
    step->results[0] = item;
    if (item && is_trouble(item)) return true;
    if (!item || item->tensor.element != whole.element ||
        item->kind != HOLM_DATUM_TENSOR ||
        !holm_shape_equal(item->tensor.shape, shape))
      return false;
    holm_tensor_copy(&room->tensor, i * item->tensor.count, &item->tensor, 0,
                     item->tensor.count);
    guesses |= item->guesses;
  }
  if (room)
    step->results[0] =
        holm_datum_of_tensor(step->machine, &room->tensor, guesses);
  return room != NULL;
}

Datum holm_take_rows(HolmMachine *machine, HolmArena *arena, Datum tensor,
                     Datum indices) {
  if (tensor->kind != HOLM_DATUM_TENSOR || !tensor->tensor.shape.rank ||
      !holds_ints(indices))
    return NULL;
  HolmShape row = holm_shape_from(tensor->tensor.shape, 1);
  size_t size = (size_t)holm_shape_size(row);
  HolmDatum *room =
      holm_datum_of_zeros(machine, tensor->tensor.element,
                          holm_shape_concat(arena, indices->tensor.shape, row));
  for (size_t i = 0; room && i < indices->tensor.count; i++) {
    size_t index = (size_t)holm_tensor_int(&indices->tensor, i);
    if (index >= (size_t)tensor->tensor.shape.dims[0]) return NULL;
    holm_tensor_copy(&room->tensor, i * size, &tensor->tensor, index * size,
                     size);
  }
  return room ? holm_datum_of_tensor(machine, &room->tensor,
                                     tensor->guesses | indices->guesses)
              : NULL;
}

// Gives a new list as the result, or puts it in the cell of an array or a
// stack. Such an op gives its last operand, which only orders it.
static bool give_list(Step *step, Datum list) {
  Cell *cell = step->num_operands ? cell_of(step->operands[0]) : NULL;
  if (cell) holm_cell_write(step->machine, cell, list);
  step->results[0] = cell ? step->operands[step->num_operands - 1] : list;
  return true;
}

// ## Ops

static bool reserve(Step *step) {
  size_t count = holm_op_is(step->op, "tf.EmptyTensorList")
                     ? 0
                     : index_in(step->operands[1], 0);
  return count != SIZE_MAX &&
         give_list(step, holm_datum_of_list(step->machine, NULL,
                                            shape_in(step, step->operands[0]),
                                            count));
}

static bool open_cell(Step *step) {
  size_t count =
      holm_op_is(step->op, "tf.StackV2") ? 0 : index_in(step->operands[0], 0);
  if (count == SIZE_MAX) return false;
  HolmShape shape =
      holm_shape_of_attr(step->arena, holm_op_attr(step->op, "element_shape"));
  step->results[0] = holm_datum_of_cell(
      step->machine,
      holm_cell_create(step->machine,
                       holm_datum_of_list(step->machine, NULL, shape, count)));
  if (step->num_results > 1)
    step->results[1] = holm_datum_of_zeros(
        step->machine, holm_value_element(holm_op_result(step->op, 1)),
        HOLM_SCALAR);
  return true;
}

static bool from_tensor(Step *step) {
  Datum rows = step->operands[0];
  if (!has_rows(rows)) return false;
  HolmDatum *list = holm_datum_of_list(step->machine, NULL,
                                       holm_shape_from(rows->tensor.shape, 1),
                                       (size_t)rows->tensor.shape.dims[0]);
  for (size_t i = 0; i < list->num_items; i++)
    list->items[i] = row_of(step, rows, i);
  return give_list(step, list);
}

static bool may_grow(const Step *step) {
  return cell_of(step->operands[0]) ||
         holm_attr_is_true(
             holm_op_attr(step->op, "resize_if_index_out_of_bounds"));
}

static bool set_item(Step *step) {
  Datum old = list_in(step);
  size_t index = index_in(step->operands[1], 0);
  if (!old || index == SIZE_MAX || (index >= old->num_items && !may_grow(step)))
    return false;
  HolmDatum *list =
      resized(step, old, index < old->num_items ? old->num_items : index + 1);
  list->items[index] = step->operands[2];
  list->guesses |= step->operands[1]->guesses;
  return give_list(step, list);
}

static bool scatter(Step *step) {
  Datum old = list_in(step);
  Datum indices = step->operands[1];
  Datum rows = step->operands[2];
  if (!old || !has_rows(rows)) return false;
  size_t count = (size_t)rows->tensor.shape.dims[0];
  size_t size = old->num_items;
  for (size_t i = 0; i < count; i++) {
    if (index_in(indices, i) == SIZE_MAX) return false;
    if (index_in(indices, i) >= size) size = index_in(indices, i) + 1;
  }
  HolmDatum *list = resized(step, old, size);
  for (size_t i = 0; i < count; i++)
    list->items[index_in(indices, i)] = row_of(step, rows, i);
  return give_list(step, list);
}

static bool get_item(Step *step) {
  Datum list = list_in(step);
  if (!list) return false;
  step->results[0] =
      item_of(step, list, index_in(step->operands[1], 0),
              holm_op_result(step->op, 0), shape_in(step, step->operands[2]));
  return step->results[0] != NULL;
}

static bool push(Step *step) {
  Datum old = list_in(step);
  if (!old) return false;
  HolmDatum *list = resized(step, old, old->num_items + 1);
  list->items[old->num_items] = step->operands[1];
  return give_list(step, list);
}

// The item is the last result.
static bool pop(Step *step) {
  Datum old = list_in(step);
  size_t last = step->num_results - 1;
  Datum item = old ? item_of(step, old, old->num_items - 1,
                             holm_op_result(step->op, last), HOLM_UNRANKED)
                   : NULL;
  if (!item) return false;
  give_list(step, resized(step, old, old->num_items - 1));
  step->results[last] = item;
  return true;
}

static bool stack(Step *step) {
  return give_stacked(step, list_in(step), NULL,
                      shape_in(step, step->operands[1]));
}

static bool gather(Step *step) {
  return give_stacked(step, list_in(step), step->operands[1],
                      shape_in(step, step->operands[2]));
}

static bool length(Step *step) {
  Datum list = list_in(step);
  HolmDatum *count = holm_datum_of_zeros(
      step->machine, holm_value_element(holm_op_result(step->op, 0)),
      HOLM_SCALAR);
  if (!list || !count) return false;
  holm_tensor_set_int(&count->tensor, 0, (int64_t)list->num_items);
  count->guesses = list->guesses;
  step->results[0] = count;
  return true;
}

static bool resize(Step *step) {
  Datum list = list_in(step);
  size_t count = index_in(step->operands[1], 0);
  return list && count != SIZE_MAX &&
         give_list(step, resized(step, list, count));
}

// An optional is a list of its parts, which is empty if it has no value.
static bool make_optional(Step *step) {
  HolmDatum *list = holm_datum_of_list(step->machine, NULL, HOLM_UNRANKED,
                                       step->num_operands);
  for (size_t i = 0; i < list->num_items; i++)
    list->items[i] = step->operands[i];
  step->results[0] = list;
  return true;
}

static bool open_optional(Step *step) {
  Datum list = list_in(step);
  if (!list || list->num_items != step->num_results) return false;
  for (size_t i = 0; i < list->num_items; i++)
    step->results[i] = list->items[i];
  return true;
}

static const StepRule RULES[] = {
    {"EmptyTensorList TensorListReserve", reserve, 2, 1},
    {"StackV2 TensorArrayV3", open_cell, 1, 1},
    {"TensorListFromTensor", from_tensor, 2, 1},
    {"TensorArrayWriteV3 TensorListSetItem", set_item, 3, 1},
    {"TensorArrayScatterV3", scatter, 3, 1},
    {"TensorArrayReadV3 TensorListGetItem", get_item, 3, 1},
    {"StackPushV2 TensorListPushBack", push, 2, 1},
    {"StackPopV2 TensorListPopBack", pop, 1, 1},
    {"TensorListStack", stack, 2, 1},
    {"TensorArrayGatherV3 TensorListGather", gather, 3, 1},
    {"TensorArraySizeV3 TensorListLength", length, 1, 1},
    {"TensorListResize", resize, 2, 1},
    {"OptionalFromValue OptionalNone", make_optional, 0, 1},
    {"OptionalGetValue", open_optional, 1, 0},
};

const HolmRows HOLM_LIST_RULES = HOLM_ROWS(RULES);
