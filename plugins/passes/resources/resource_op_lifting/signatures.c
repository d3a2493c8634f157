#include "plugins/passes/resources/resource_op_lifting/signatures.h"

#include "holm/dialects/func.h"
#include "plugins/passes/resources/resource_op_lifting/accesses.h"
#include "plugins/passes/resources/resource_op_lifting/edits.h"
#include "plugins/passes/resources/resource_op_lifting/summaries.h"

Signature signature_create(Program *program, const HolmOp *op) {
  size_t count = holm_call_arguments(op).count;
  return (Signature){
      .parameters = HOLM_NEW(program->arena, ParameterChange, count),
      .num_parameters = count};
}

void signature_refresh(Program *program, const Function *function) {
  holm_func_set_type(
      function->op,
      holm_func_type_of_body(program->arena, holm_func_body(function->op)));
}

// Keeps the attributes of single arguments and results, of a function or of a
// call, with what they are about.
static void update_value_attrs(HolmArena *arena, HolmOp *op,
                               const Signature *signature) {
  HolmAttrList old = holm_attr_items(holm_op_attr(op, HOLM_FUNC_ARG_ATTRS));
  HolmAttrList kept = {0};
  for (size_t i = 0; i < old.size && i < signature->num_parameters; i++) {
    if (!signature->parameters[i].is_dropped)
      HOLM_PUSH(arena, &kept, old.data[i]);
  }
  if (old.size) holm_func_set_dicts(op, HOLM_FUNC_ARG_ATTRS, kept);

  old = holm_attr_items(holm_op_attr(op, HOLM_FUNC_RESULT_ATTRS));
  if (!old.size) return;
  kept.size = 0;
  for (size_t i = 0; i < signature->results.size; i++) {
    ResultSource source = signature->results.data[i];
    HOLM_PUSH(arena, &kept,
              source.is_variable || source.index >= old.size
                  ? holm_attr_dict(holm_op_context(op), NULL, 0)
                  : old.data[source.index]);
  }
  holm_func_set_dicts(op, HOLM_FUNC_RESULT_ATTRS, kept);
}

// Turns a handle into the value that its reads gave. Returns the assignment to
// it, or NULL.
static HolmOp *pass_by_value(Program *program, HolmValue *parameter,
                             const HolmType *type) {
  HolmOpList reads = {0};
  HolmOp *assignment = NULL;
  HOLM_FOR_USES (use, parameter) {
    HolmOp *user = holm_use_op(use);
    if (is_plain_read(user)) HOLM_PUSH(program->arena, &reads, user);
    if (is_plain_assignment(user)) assignment = user;
  }
  holm_value_set_type(parameter, type);
  while (reads.size) replace_read(program, HOLM_POP(&reads), parameter);
  return assignment;
}

static void change(Program *program, Function *function,
                   const Signature *signature) {
  HolmArena *arena = program->arena;
  HolmBlock *body = holm_func_body(function->op);
  size_t count = signature->num_parameters;
  HolmOp **assignments = HOLM_NEW(arena, HolmOp *, count);
  bool *dropped = HOLM_NEW(arena, bool, count);
  for (size_t i = 0; i < count; i++) {
    const HolmType *type = signature->parameters[i].value_type;
    if (type)
      assignments[i] = pass_by_value(program, holm_block_arg(body, i), type);
    dropped[i] = signature->parameters[i].is_dropped;
  }

  HolmOp *end = function_return(function);
  HolmValueList results = {0};
  for (size_t i = 0; i < signature->results.size; i++) {
    ResultSource source = signature->results.data[i];
    if (!source.is_variable) {
      HOLM_PUSH(arena, &results, holm_op_operand(end, source.index));
    } else if (assignments[source.index]) {
      HOLM_PUSH(arena, &results, holm_op_operand(assignments[source.index], 1));
    } else {
      HOLM_PUSH(arena, &results, holm_block_arg(body, source.index));
    }
  }
  holm_op_set_operands(end, results);
  for (size_t i = 0; i < count; i++) {
    if (assignments[i]) holm_op_erase(assignments[i]);
  }
  holm_block_erase_args(body, dropped);
  update_value_attrs(arena, function->op, signature);
  signature_refresh(program, function);
}

// Equal signatures give the same attribute.
static const HolmAttr *key_of(HolmArena *arena, HolmContext *context,
                              const Signature *signature) {
  HolmAttrList parts = {0};
  for (size_t i = 0; i < signature->num_parameters; i++) {
    ParameterChange parameter = signature->parameters[i];
    HOLM_PUSH(arena, &parts,
              parameter.value_type
                  ? holm_attr_of_type(parameter.value_type)
                  : holm_attr_bool(context, parameter.is_dropped));
  }
  for (size_t i = 0; i < signature->results.size; i++) {
    ResultSource source = signature->results.data[i];
    HOLM_PUSH(arena, &parts,
              holm_attr_i64(context,
                            (int64_t)(2 * source.index + source.is_variable)));
  }
  return holm_attr_array(context, parts);
}

// Returns `original`, or a copy of it, with the signature.
static Function *with_signature(Program *program, Function *original,
                                const Signature *signature, SiteKind kind) {
  const HolmAttr *key =
      key_of(program->arena, holm_op_context(original->op), signature);
  Function *function =
      original->variants ? holm_map_get(original->variants, key) : NULL;
  if (function) return function;

  if (kind != SITE_CALL && original->num_references == 1 &&
      !original->is_variant) {
    function = original;
    function->variants = NULL;
  } else {
    function = function_clone(
        program, original, kind == SITE_CALL ? "_resource_lifted" : "_lifted");
    function->is_variant = true;
    if (!original->variants)
      original->variants = holm_map_create(program->arena);
    holm_map_set(original->variants, key, function);
  }
  change(program, function, signature);
  if (original->parameters) summarize_function(program, function);
  return function;
}

void signature_apply(Program *program, HolmOp *op, const Signature *signature) {
  Site *site = site_of(program, op);
  ResultSource predicate = {.index = 0};
  Signature condition = {
      signature->parameters, signature->num_parameters, {&predicate, 1, 0}};
  for (size_t i = 0; i < site->callees.size; i++) {
    bool is_condition = site->kind == SITE_LOOP && i == LOOP_CONDITION;
    Function *original = site->callees.data[i];
    Function *function = with_signature(
        program, original, is_condition ? &condition : signature, site->kind);
    original->num_references--;
    function->num_references++;
    site->callees.data[i] = function;
  }
  site_write_callees(program, op);
  if (site->kind == SITE_CALL)
    update_value_attrs(program->arena, op, signature);
}
