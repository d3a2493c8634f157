// Running an op that has no body: by a rule for handles and lists, by its
// kernel, or as a guess.

#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "holm/interfaces/fold.h"
#include "holm/sdk/declared_effects.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"
#include "plugins/sdk/interpreter/machine.h"

static bool give_all(Step *step, Datum datum) {
  for (size_t i = 0; i < step->num_results; i++) step->results[i] = datum;
  return true;
}

static Datum unknown(const Step *step, const char *reason) {
  return holm_datum_of_trouble(step->machine, HOLM_DATUM_UNKNOWN, step->op,
                               reason);
}

bool holm_step_fail(Step *step, const char *reason) {
  return give_all(step, holm_datum_of_trouble(step->machine, HOLM_DATUM_FAILED,
                                              step->op, reason));
}

Datum holm_machine_deref(HolmMachine *machine, const HolmValue *value) {
  Datum datum = holm_machine_get(machine, value);
  return cell_of(datum) && !holm_tf_is_handle(value)
             ? holm_cell_read(machine, cell_of(datum), holm_value_op(value))
             : datum;
}

// ## Ops that pass values on

static bool forward(Step *step) {
  if (step->num_results > step->num_operands) return false;
  for (size_t i = 0; i < step->num_results; i++)
    step->results[i] = step->operands[i];
  return true;
}

static bool cast(Step *step) {
  return step->operands[0]->kind != HOLM_DATUM_TENSOR && forward(step);
}

static bool assertion(Step *step) {
  int64_t holds = 1;
  holm_machine_select(step->machine, step->op, step->operands[0], false,
                      &holds);
  return holds || holm_step_fail(step, "does not hold");
}

static bool check_numerics(Step *step) {
  const HolmTensor *x = &step->operands[0]->tensor;
  forward(step);
  for (size_t i = 0; x->count && i < holm_tensor_num_stored(x); i++) {
    if (!__builtin_isfinite(holm_tensor_real(x, i)))
      return holm_step_fail(step, "is given NaN or an infinity");
  }
  return true;
}

static const StepRule RULES[] = {
    {"DeepCopy DisableCopyOnRead GuaranteeConst Identity IdentityN NoOp "
     "PlaceholderWithDefault PreventGradient RefIdentity Snapshot StopGradient "
     "XlaSharding",
     forward, 0, 0},
    {"Cast", cast, 1, 1},
    {"Assert", assertion, 1, 0},
    {"CheckNumerics CheckNumericsV2", check_numerics, 1, 1},
};

static const void *rule_named(HolmContext *context, HolmArena *arena,
                              HolmStr name) {
  (void)context;
  (void)arena;
  const HolmRows tables[] = {HOLM_ROWS(RULES), HOLM_VARIABLE_RULES,
                             HOLM_LIST_RULES};
  if (!holm_str_starts_with(name, "tf.")) return NULL;
  for (size_t i = 0; i < HOLM_COUNT(tables); i++) {
    const StepRule *rules = tables[i].rows;
    for (size_t j = 0; j < tables[i].count; j++) {
      if (holm_words_contain(holm_str(rules[j].ops), holm_str_skip(name, 3)))
        return &rules[j];
    }
  }
  return NULL;
}

static bool apply_rule(Step *step) {
  if (holm_flow_kind(step->op) == HOLM_FLOW_IDENTITY) return forward(step);
  const StepRule *rule = holm_op_memoized(step->op, rule_named);
  return rule && step->num_operands >= rule->num_operands &&
         step->num_results >= rule->num_results && rule->run(step);
}

// ## Kernels

// It is a view of its attribute, which outlives the machine.
static bool give_constant(Step *step) {
  HolmMachine *machine = step->machine;
  const HolmAttr *value = holm_op_attr(step->op, "value");
  if (!value || step->num_results != 1) return false;
  step->results[0] = holm_map_get(machine->constants, value);
  HolmTensor tensor;
  if (step->results[0] || !holm_tensor_of_attr(machine->arena, value, &tensor))
    return step->results[0] != NULL;
  HolmDatum *datum = holm_datum_of_zeros(machine, tensor.element, HOLM_SCALAR);
  if (!datum) return false;
  datum->tensor = tensor;
  holm_map_set(machine->constants, value, datum);
  return give_all(step, holm_datum_pin(datum));
}

// The kernel declines alike where the op fails and where it cannot tell.
static bool explain_refusal(Step *step, const HolmTensor *operands) {
  HolmFact *facts = HOLM_NEW(step->arena, HolmFact, step->num_operands);
  for (size_t i = 0; i < step->num_operands; i++)
    facts[i] = holm_fact_of_tensor(step->arena, &operands[i]);
  const char *problem = holm_infer(step->arena, step->op, facts).problem;
  return problem ? holm_step_fail(step, problem)
                 : give_all(step, unknown(step,
                                          "fails on these operands, or "
                                          "has no kernel for them"));
}

static bool run_kernel(Step *step) {
  if (!holm_op_interface(step->op, HOLM_FOLD)) return false;
  HolmTensor *operands = HOLM_NEW(step->arena, HolmTensor, step->num_operands);
  uint32_t guesses = 0;
  for (size_t i = 0; i < step->num_operands; i++) {
    if (step->operands[i]->kind != HOLM_DATUM_TENSOR) return false;
    operands[i] = step->operands[i]->tensor;
    guesses |= step->operands[i]->guesses;
  }
  size_t limit = step->machine->options.budget->max_tensor_bytes;
  const HolmTensor *results =
      holm_fold(step->arena, step->op, operands, limit ? limit : SIZE_MAX / 2);
  if (!results) return explain_refusal(step, operands);
  for (size_t i = 0; i < step->num_results; i++)
    step->results[i] =
        holm_datum_of_tensor(step->machine, &results[i], guesses);
  return true;
}

// ## Any op

static Datum find_trouble(const Step *step) {
  for (size_t i = 0; i < step->num_operands; i++) {
    if (is_trouble(step->operands[i])) return step->operands[i];
  }
  return NULL;
}

// An op that did not run may have written any variable that it can reach.
static void spoil_variables(const Step *step, Datum trouble) {
  HolmMachine *machine = step->machine;
  const HolmOp *op = step->op;
  bool has_code = holm_op_num_regions(op) || holm_op_has_symbol_refs(op);
  if (holm_op_declares_only_reads(op) && !has_code) return;
  for (size_t i = 0; i < step->num_operands; i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    Datum datum = holm_machine_get(machine, operand);
    if (cell_of(datum)) holm_cell_write(machine, cell_of(datum), trouble);
    has_code |= is_trouble(datum) && holm_tf_is_handle(operand);
  }
  if (has_code && !machine->lost_state)
    machine->lost_state = holm_datum_pin(trouble);
}

static void compute(Step *step) {
  const HolmOp *op = step->op;
  Datum fed = step->num_results == 1
                  ? holm_map_get(step->machine->feeds, holm_op_result(op, 0))
                  : NULL;
  if (fed ? give_all(step, fed) : apply_rule(step)) return;
  if (holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) && give_constant(step)) return;
  Datum trouble = find_trouble(step);
  if (!trouble && run_kernel(step)) return;
  bool is_guessed =
      !trouble && step->machine->options.guesses && holm_step_guess(step);
  if (!trouble) trouble = unknown(step, "has no kernel");
  if (!is_guessed) give_all(step, trouble);
  spoil_variables(step, trouble);
}

// An op takes a reference as such only where its signature says so.
static bool takes_reference(const HolmOp *op, size_t index) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  return signature && index < signature->inputs.size &&
         signature->inputs.data[index].is_ref;
}

void holm_machine_run_leaf(HolmMachine *machine, const HolmOp *op) {
  holm_heap_collect(machine);
  Step step = {machine, holm_arena_create(), op, holm_op_num_operands(op),
               .num_results = holm_op_num_results(op)};
  step.operands = HOLM_NEW(step.arena, Datum, step.num_operands);
  step.results = HOLM_NEW(step.arena, Datum, step.num_results);
  for (size_t i = 0; i < step.num_operands; i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    step.operands[i] =
        holm_tf_type_is_ref(holm_value_type(operand)) && takes_reference(op, i)
            ? holm_machine_get(machine, operand)
            : holm_machine_deref(machine, operand);
  }
  if (machine->options.guesses) holm_step_note_replication(&step);
  compute(&step);
  for (size_t i = 0; i < step.num_results; i++) {
    if (!step.results[i])
      step.results[i] = unknown(&step, "has a result that is not computed");
    holm_machine_set(machine, holm_op_result(op, i), step.results[i]);
  }
  if (machine->options.observe)
    machine->options.observe(machine->options.user, op, step.results);
  holm_arena_destroy(step.arena);
}
