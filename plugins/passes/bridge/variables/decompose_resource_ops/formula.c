#include "plugins/passes/bridge/variables/decompose_resource_ops/formula.h"

#include <assert.h>

#include "holm/interfaces/infer.h"
#include "holm/sdk/match.h"
#include "plugins/passes/bridge/lib/ops.h"

enum { MAX_OP_NAME = 64 };

typedef struct Binding {
  HolmStr name;
  HolmValue *value;
} Binding;

typedef struct Reader {
  HolmBuilder *builder;
  const HolmType *element;
  const char *next;
  HOLM_LIST(Binding) bindings;
} Reader;

HolmValue *variable_read(HolmBuilder *builder, HolmValue *handle,
                         const HolmType *element) {
  const HolmType *type = variable_type(handle);
  if (!type) type = holm_type_tensor(element, HOLM_UNRANKED);
  return holm_op_result(
      holm_build_typed(builder, HOLM_TF_READ_VARIABLE, HOLM_VALUES(handle),
                       NULL, ONE_TYPE(type)),
      0);
}

void variable_assign(HolmBuilder *builder, HolmValue *handle,
                     HolmValue *value) {
  holm_build_typed(builder, HOLM_TF_ASSIGN_VARIABLE, HOLM_VALUES(handle, value),
                   ATTRS(builder->anchor,
                         {"validate_shape", bool_attr(builder->anchor, false)}),
                   NO_TYPES);
}

static bool take_token(Reader *self, const char *token) {
  self->next += strspn(self->next, " ");
  if (strncmp(self->next, token, strlen(token)) != 0) return false;
  self->next += strlen(token);
  return true;
}

static HolmStr take_word(Reader *self) {
  self->next += strspn(self->next, " ");
  HolmStr word = {self->next, strcspn(self->next, " (),;")};
  self->next += word.size;
  return word;
}

static HolmValue *name_value(Reader *self, HolmStr name, HolmValue *value) {
  HOLM_PUSH(self->builder->arena, &self->bindings, (Binding){name, value});
  return value;
}

// A number is made when it is first met, and goes before all other new ops.
static HolmValue *look_up(Reader *self, HolmStr name) {
  for (size_t i = self->bindings.size; i--;) {
    if (holm_str_equal(self->bindings.data[i].name, name))
      return self->bindings.data[i].value;
  }
  assert(name.size == 1);
  HolmBuilder *builder = self->builder;
  HolmValue *number =
      holm_build_splat(builder, self->element, HOLM_SCALAR, name.data[0] - '0');
  if (builder->first != builder->last)
    holm_op_move_before(builder->last, builder->first);
  builder->first = builder->last;
  return name_value(self, name, number);
}

// A constant may hold more elements than its type says.
static void infer_from_types(HolmArena *arena, const HolmOp *op) {
  HolmFact *facts = HOLM_NEW(arena, HolmFact, holm_op_num_operands(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    facts[i].type = holm_op_operand_type(op, i);
  HolmInference in = holm_infer(arena, op, facts);
  if (in.num_results && in.results[0].type)
    holm_value_set_type(holm_op_result(op, 0), in.results[0].type);
}

static bool hides_its_shape(const HolmValue *value) {
  const HolmAttr *constant = holm_value_constant(value);
  return constant && holm_attr_type(constant) != holm_value_type(value);
}

static HolmValue *apply(Reader *self, HolmStr name, HolmValueList operands) {
  char full_name[MAX_OP_NAME] = "tf.";
  assert(name.size < sizeof full_name - strlen(full_name));
  memcpy(full_name + strlen(full_name), name.data, name.size);
  HolmOp *op = holm_build(self->builder, full_name, operands, NULL);
  for (size_t i = 0; i < operands.size; i++) {
    if (hides_its_shape(operands.data[i]))
      infer_from_types(self->builder->arena, op);
  }
  return holm_op_result(op, 0);
}

static HolmValue *read_sum(Reader *self);

static HolmValue *read_factor(Reader *self) {
  HolmStr word = take_word(self);
  if (!take_token(self, "(")) {
    HolmValue *value = look_up(self, word);
    return holm_tf_is_handle(value)
               ? variable_read(self->builder, value, self->element)
               : value;
  }
  HolmValueList operands = {0};
  do HOLM_PUSH(self->builder->arena, &operands, read_sum(self));
  while (take_token(self, ","));
  take_token(self, ")");
  return word.size ? apply(self, word, operands) : operands.data[0];
}

static HolmValue *read_product(Reader *self) {
  HolmValue *value = read_factor(self);
  for (bool times; (times = take_token(self, "*")) || take_token(self, "/");)
    value = apply(self, holm_str(times ? "Mul" : "Div"),
                  HOLM_VALUES(value, read_factor(self)));
  return value;
}

static HolmValue *read_sum(Reader *self) {
  HolmValue *value = read_product(self);
  for (bool plus; (plus = take_token(self, "+")) || take_token(self, "-");)
    value = apply(self, holm_str(plus ? "AddV2" : "Sub"),
                  HOLM_VALUES(value, read_product(self)));
  return value;
}

void formula_build(HolmBuilder *builder, const char *operands,
                   const char *formula, const HolmType *element) {
  Reader self = {builder, element, operands, {0}};
  for (size_t i = 0; *self.next; i++)
    name_value(&self, take_word(&self), holm_op_operand(builder->anchor, i));
  self.next = formula;
  do {
    HolmStr name = take_word(&self);
    if (take_token(&self, "=")) {
      name_value(&self, name, read_sum(&self));
    } else if (take_token(&self, "<-")) {
      variable_assign(builder, look_up(&self, name), read_sum(&self));
    }
  } while (take_token(&self, ";"));
}
