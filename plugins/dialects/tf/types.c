// An op is well-typed if it fits its signature, its shape rule has no
// complaint, and its results are as the rule says.
//
// What a constant operand gives away, such as an axis out of range, is only
// warned of in the input. The op may be in a branch that never runs, and a pass
// that brings the constant to it has done nothing wrong.

#include "plugins/dialects/tf/types.h"

#include "holm/dialects/tf.h"
#include "holm/interfaces/lint.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/match.h"
#include "holm/sdk/signature.h"
#include "holm/survey.h"
#include "plugins/dialects/tf/overlooked.h"

enum { MAX_REPORTS = 20, NUM_REMEMBERED = 2048, OPS_PER_ARENA = 256 };

// What all ops of one name share.
typedef struct Kind {
  const HolmTfSignature *signature;
  HolmNameList attrs;  // Those of the signature that an op may hold.
  bool binds_results;  // Whether the results must have the shapes of its rule.
  const HolmLint *lint;
} Kind;

typedef struct Checker {
  HolmTypeCheck purpose;
  HolmArena *scratch;
  size_t num_checked;
  bool is_well_typed;
  size_t num_reports;
  HolmSymbols *symbols;
  // Most ops are like an earlier one. These are hashes of well-typed ones.
  uint64_t remembered[NUM_REMEMBERED];
} Checker;

static const void *kind_named(HolmContext *context, HolmArena *arena,
                              HolmStr name) {
  // The verifier compares a constant with its value.
  if (!holm_str_starts_with(name, "tf.") || holm_str_is(name, HOLM_TF_CONST))
    return NULL;
  Kind *kind = HOLM_NEW(arena, Kind, 1);
  kind->signature = holm_tf_signature_named(context, name);
  kind->lint = holm_interface_find(context, name, HOLM_LINT);
  // An assignment may give a variable another shape than it starts with.
  kind->binds_results =
      !holm_str_is(name, "tf.Variable") && !holm_str_is(name, "tf.VariableV2");
  for (size_t i = 0; kind->signature && i < kind->signature->attrs.size; i++) {
    const HolmTfAttrDef *attr = &kind->signature->attrs.data[i];
    if (!attr->derivation) HOLM_PUSH(arena, &kind->attrs, attr->name);
  }
  return kind->signature || kind->lint ||
                 holm_interface_find(context, name, HOLM_INFER)
             ? kind
             : NULL;
}

// Only integers give sizes and axes.
static bool uses_value(const Checker *checker, const HolmType *type) {
  return checker->purpose == HOLM_CHECK_INPUT &&
         holm_type_kind(holm_type_element(type)) == HOLM_TYPE_INTEGER;
}

static uint64_t hash_of(const Checker *checker, const HolmOp *op,
                        const Kind *kind) {
  size_t num_operands = holm_op_num_operands(op);
  uint64_t hash = holm_hash_add_pointer(num_operands, kind);
  for (size_t i = 0; i < num_operands; i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    const HolmType *type = holm_value_type(operand);
    hash = holm_hash_add_pointer(hash, type);
    if (uses_value(checker, type))
      hash = holm_hash_add_pointer(hash, holm_value_constant(operand));
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    hash = holm_hash_add_pointer(hash, holm_op_result_type(op, i));
  for (size_t i = 0; i < kind->attrs.size; i++)
    hash = holm_hash_add_pointer(hash, holm_op_attr(op, kind->attrs.data[i]));
  return kind->signature ? hash
                         : holm_hash_add_pointer(hash, holm_op_attrs(op));
}

static HolmInference apply_rule(const Checker *checker, const HolmOp *op) {
  size_t count = holm_op_num_operands(op);
  HolmFact *facts = HOLM_NEW(checker->scratch, HolmFact, count);
  for (size_t i = 0; i < count; i++) {
    facts[i].type = holm_op_operand_type(op, i);
    if (uses_value(checker, facts[i].type))
      facts[i] = holm_fact_of(checker->scratch, holm_op_operand(op, i));
  }
  HolmInference in = holm_infer(checker->scratch, op, facts);
  in.operands = facts;
  return in;
}

// TensorFlow loads a model whatever the shapes that it records, and does not
// look into a function until that is called. So a node that came from a model
// may go back into one on the same terms.
typedef enum Origin { NO_NODE, NODE_OF_GRAPH, NODE_OF_FUNCTION } Origin;

static Origin origin_of(const Checker *checker, const HolmOp *op) {
  if (checker->purpose != HOLM_CHECK_FOR_MODEL) return NO_NODE;
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  if (!name.size) return NO_NODE;
  return memchr(name.data, '@', name.size) ? NODE_OF_FUNCTION : NODE_OF_GRAPH;
}

// Sets the problem of `in`, unless there is no fault.
static TfFault find_fault(const Checker *checker, const Kind *kind,
                          Origin origin, HolmInference *in) {
  in->problem = origin == NODE_OF_FUNCTION
                    ? holm_tf_check_agreement(in->arena, in->op)
                    : holm_tf_check_elements(in->arena, in->op);
  if (in->problem) return TF_FAULT_ELEMENTS;
  if (origin == NODE_OF_FUNCTION) return TF_FAULT_NONE;
  in->problem = holm_tf_check_attrs(in->arena, in->op);
  if (in->problem) return TF_FAULT_ATTRS;
  *in = apply_rule(checker, in->op);
  if (in->problem) return TF_FAULT_OPERAND_SHAPES;
  if (origin == NO_NODE && kind->binds_results) holm_infer_check_results(in);
  return in->problem ? TF_FAULT_RESULT_SHAPES : TF_FAULT_NONE;
}

static void apply_lint(const Checker *checker, const HolmLint *lint,
                       HolmInference *in) {
  if (lint->pattern) holm_infer_pattern(in, lint->pattern);
  if (lint->check && !in->problem) lint->check(in, checker->symbols);
}

static void report(Checker *checker, TfFault fault, const HolmInference *in) {
  if (checker->purpose == HOLM_CHECK_QUIETLY ||
      checker->num_reports++ >= MAX_REPORTS)
    return;
  HolmSeverity severity = HOLM_SEVERITY_ERROR;
  if (checker->purpose == HOLM_CHECK_INPUT)
    severity = tf_fault_is_overlooked(fault, in) ? HOLM_SEVERITY_NOTE
                                                 : HOLM_SEVERITY_WARNING;
  holm_infer_report(in, severity);
}

static void check_op(Checker *checker, const HolmOp *op) {
  const Kind *kind = holm_op_memoized(op, kind_named);
  if (!kind) return;
  Origin origin = origin_of(checker, op);
  uint64_t hash = holm_hash_add(hash_of(checker, op, kind), origin) | 1;
  uint64_t *slot = &checker->remembered[(hash >> 32) % NUM_REMEMBERED];
  if (*slot == hash) return;
  if (++checker->num_checked % OPS_PER_ARENA == 0) {
    holm_arena_destroy(checker->scratch);
    checker->scratch = holm_arena_create();
  }
  HolmInference in = {.arena = checker->scratch,
                      .op = op,
                      .culprits = {{0, SIZE_MAX}, {0, SIZE_MAX}}};
  TfFault fault = find_fault(checker, kind, origin, &in);
  if (fault) checker->is_well_typed = false;
  if (!fault && kind->lint && checker->purpose == HOLM_CHECK_INPUT)
    apply_lint(checker, kind->lint, &in);
  if (in.problem) {
    report(checker, fault, &in);
  } else {
    *slot = hash;
  }
}

static void free_scratch(void *checker) {
  holm_arena_destroy(((Checker *)checker)->scratch);
}

static void *create_checker(HolmArena *arena, const void *purpose) {
  Checker *checker = HOLM_NEW(arena, Checker, 1);
  checker->purpose = *(const HolmTypeCheck *)purpose;
  checker->scratch = holm_arena_create();
  checker->is_well_typed = true;
  checker->symbols = holm_symbols_create(arena);
  holm_arena_defer(arena, free_scratch, checker);
  return checker;
}

static bool is_well_typed(void *checker, const HolmOp *op) {
  check_op(checker, op);
  return ((const Checker *)checker)->is_well_typed;
}

bool tf_check_types(const HolmOp *module, HolmTypeCheck purpose) {
  if (holm_survey(module,
                  (HolmSurvey){create_checker, is_well_typed, &purpose}))
    return true;
  HolmArena *arena = holm_arena_create();
  Checker *checker = create_checker(arena, &purpose);
  HOLM_WALK_PRE (op, (HolmOp *)module) {
    if (!is_well_typed(checker, op) && purpose == HOLM_CHECK_QUIETLY) break;
  }
  if (checker->num_reports > MAX_REPORTS)
    holm_report(holm_op_context(module), HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                "%zu more ops have such problems",
                checker->num_reports - MAX_REPORTS);
  bool ok = checker->is_well_typed;
  holm_arena_destroy(arena);
  return ok;
}
