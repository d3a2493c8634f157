// Values that are made up, and the same in each run: inputs, what variables
// start with, and the results of ops without a kernel.

#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "holm/interfaces/infer.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/match.h"
#include "holm/sdk/signature.h"
#include "plugins/sdk/interpreter/machine.h"

enum { OPEN_SIZE = 2 };

static uint64_t hash_text(uint64_t hash, const char *text) {
  return holm_hash_add_bytes(hash, text, strlen(text));
}

static uint64_t draw(uint64_t seed, size_t index) {
  return holm_hash_add(holm_hash_add(seed, index), 0) >> 11;
}

// From 0 to before 1.
static double fraction(uint64_t seed, size_t index) {
  return (double)draw(seed, index) * 0x1p-53;
}

// The ranges of the numbers in a tensor.
typedef struct Spread {
  double low;
  double width;
  int64_t first_integer;
  uint64_t num_integers;
} Spread;

static void fill(HolmTensor *tensor, uint64_t seed, Spread spread) {
  static const char *const TEXTS[] = {"", "a", "bc"};
  for (size_t i = 0; i < tensor->count; i++) {
    if (tensor->kind == HOLM_ELEMENT_STRING) {
      holm_tensor_set_string(
          tensor, i, holm_str(TEXTS[draw(seed, i) % HOLM_COUNT(TEXTS)]));
    } else if (tensor->kind == HOLM_ELEMENT_BOOL) {
      holm_tensor_set_int(tensor, i, (int64_t)(draw(seed, i) & 1));
    } else if (holm_tensor_is_integer(tensor)) {
      holm_tensor_set_int(tensor, i,
                          spread.first_integer +
                              (int64_t)(draw(seed, i) % spread.num_integers));
    } else {
      holm_tensor_set_real(tensor, i,
                           spread.low + spread.width * fraction(seed, i));
    }
    if (tensor->kind == HOLM_ELEMENT_COMPLEX)
      holm_tensor_set_imag(tensor, i, fraction(~seed, i));
  }
}

static void note_guess(HolmMachine *machine, HolmGuess kind, uint64_t seed) {
  if (holm_map_get(machine->guessed, holm_hash_key(seed | 1))) return;
  holm_map_set(machine->guessed, holm_hash_key(seed | 1), machine);
  machine->guesses[kind == HOLM_GUESS_VARIABLE] += seed;
}

// ## Variables and inputs

// A vector may be a variance. Weights are small enough for a deep network.
static Spread spread_of_weights(const HolmTensor *tensor) {
  if (tensor->shape.rank < 2 || !tensor->count) return (Spread){0.5, 1, 1, 2};
  double fan_in =
      (double)tensor->count / (double)holm_shape_dim(tensor->shape, -1);
  double limit = 2;
  while (limit * limit * fan_in > 4) limit /= 2;
  return (Spread){-limit, 2 * limit, 0, 2};
}

static HolmDatum *make_weights(HolmMachine *machine, uint64_t seed,
                               const HolmType *type) {
  HolmDatum *datum = holm_type_is_tensor(type)
                         ? holm_datum_of_zeros(machine, holm_type_element(type),
                                               holm_type_shape(type))
                         : NULL;
  if (datum) fill(&datum->tensor, seed, spread_of_weights(&datum->tensor));
  return datum;
}

Datum holm_guess_variable(HolmMachine *machine, const char *name,
                          const HolmType *type) {
  uint64_t seed = hash_text(1, name);
  HolmDatum *datum = make_weights(machine, seed, type);
  if (!datum) return NULL;
  datum->guesses = HOLM_GUESS_VARIABLE;
  note_guess(machine, HOLM_GUESS_VARIABLE, seed);
  return datum;
}

// Without a rank, floats are a matrix and all else a scalar.
static HolmShape settle(HolmArena *arena, const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  if (shape.is_unranked) {
    bool is_float = holm_type_kind(holm_type_element(type)) == HOLM_TYPE_FLOAT;
    shape = holm_shape_create(arena, is_float ? 2 : 0, NULL);
  }
  int64_t *dims;
  shape = holm_shape_copy(arena, shape, &dims);
  for (size_t i = 0; i < shape.rank; i++) {
    if (!holm_is_known(dims[i])) dims[i] = OPEN_SIZE;
  }
  return shape;
}

static Datum sample_handle(HolmMachine *machine, const char *name,
                           const HolmType *type) {
  HolmAttrList held = holm_type_params(holm_type_element(type));
  Cell *cell = holm_cell_named(machine, name, NULL);
  if (!cell->value && held.size == 1)
    cell->value =
        make_weights(machine, hash_text(0, name), holm_attr_type(held.data[0]));
  return holm_datum_of_cell(machine, cell);
}

const HolmDatum *holm_machine_sample(HolmMachine *machine, const char *name,
                                     const HolmType *type, unsigned round) {
  // An integer may be a divisor, an index or a count. A root needs a positive
  // float.
  static const Spread SPREADS[] = {
      {-2, 4, 1, 2}, {0.25, 2, 0, 2}, {-2, 4, 0, 8}};
  if (holm_tf_type_is_resource(type))
    return holm_datum_pin(sample_handle(machine, name, type));
  HolmDatum *datum = holm_type_is_tensor(type)
                         ? holm_datum_of_zeros(machine, holm_type_element(type),
                                               settle(machine->arena, type))
                         : NULL;
  if (!datum)
    return holm_datum_pin(holm_datum_of_trouble(
        machine, HOLM_DATUM_UNKNOWN, NULL,
        holm_arena_format(machine->arena, "no value of type %s can be made up",
                          holm_type_text(type))));
  fill(&datum->tensor, hash_text(round, name),
       SPREADS[round % HOLM_COUNT(SPREADS)]);
  // So both sides of a branch are taken.
  if (datum->tensor.kind == HOLM_ELEMENT_BOOL && datum->tensor.count == 1 &&
      round < 2)
    holm_tensor_set_int(&datum->tensor, 0,
                        (int64_t)((hash_text(0, name) >> 32 ^ round) & 1));
  return holm_datum_pin(datum);
}

// ## Ops

// The name of an op, and those of its attributes that say what it computes.
static uint64_t seed_of(const HolmOp *op) {
  uint64_t seed = hash_text(2, holm_op_name(op).data);
  const HolmAttr *attrs = holm_tf_with_defaults(
      holm_op_context(op), holm_op_name(op), holm_op_attrs(op));
  const HolmTfSignature *signature = holm_tf_signature(op);
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr entry = holm_dict_entry(attrs, i);
    HolmStr name = holm_attr_as_str(entry.name);
    const HolmTfAttrDef *def = holm_tf_attr_def(signature, name);
    if (signature ? def && !def->derivation
                  : name.data[0] != '_' && !strchr(name.data, '.') &&
                        !holm_str_is(name, HOLM_TF_DEVICE_ATTR))
      seed = hash_text(hash_text(seed, name.data), holm_attr_text(entry.value));
  }
  return seed;
}

// A wave from -1 to 1 whose period is 1.
static double wave(double x) {
  if (!(__builtin_fabs(x) < 0x1p52)) return 0;
  double phase = __builtin_fabs(x - (double)(int64_t)x);
  return 4 * __builtin_fabs(phase - 0.5) - 1;
}

// What the operands come to: a hash of all but the floats, and a number that is
// continuous in those.
typedef struct Digest {
  uint64_t hash;
  double number;
} Digest;

static void digest_tensor(Digest *digest, uint64_t seed, const HolmTensor *x) {
  double sum = 0;
  double size = 1;
  for (size_t i = 0; i < x->count; i++) {
    if (x->kind == HOLM_ELEMENT_STRING) {
      HolmStr text = holm_tensor_string(x, i);
      seed = holm_hash_add_bytes(seed, text.data, text.size);
    } else if (x->kind < HOLM_ELEMENT_FLOAT) {
      seed = holm_hash_add(seed, (uint64_t)holm_tensor_int(x, i));
    } else if (__builtin_isfinite(holm_tensor_real(x, i))) {
      sum += (fraction(seed, i) - 0.5) * holm_tensor_real(x, i);
      size += __builtin_fabs(holm_tensor_real(x, i));
    }
  }
  digest->hash += holm_hash_add(seed, x->count);
  digest->number += sum / size;
}

bool holm_step_guess(Step *step) {
  HolmMachine *machine = step->machine;
  const HolmOp *op = step->op;
  if (holm_op_num_regions(op) || holm_op_has_symbol_refs(op)) return false;
  size_t limit = machine->options.budget->max_tensor_bytes;
  uint64_t seed = seed_of(op);
  Digest digest = {seed, 0};
  uint32_t guesses = HOLM_GUESS_OP;
  HolmFact *facts = HOLM_NEW(step->arena, HolmFact, step->num_operands);
  for (size_t i = 0; i < step->num_operands; i++) {
    Datum operand = step->operands[i];
    if (operand->kind != HOLM_DATUM_TENSOR ||
        (limit && operand->tensor.count > limit))
      return false;
    digest_tensor(&digest,
                  holm_hash_add(seed, holm_op_is_commutative(op) ? 0 : i),
                  &operand->tensor);
    facts[i] = holm_fact_of_tensor(step->arena, &operand->tensor);
    guesses |= operand->guesses;
  }
  HolmInference in = holm_infer(step->arena, op, facts);
  if (in.problem) return holm_step_fail(step, in.problem);
  for (size_t i = 0; i < step->num_results; i++) {
    const HolmType *type = holm_op_result_type(op, i);
    if (!holm_type_is_tensor(type)) return false;
    HolmShape shape = holm_type_shape(type);
    if (!holm_shape_is_static(shape) && in.results[i].type)
      shape = holm_type_shape(in.results[i].type);
    HolmDatum *result =
        holm_datum_of_zeros(machine, holm_type_element(type), shape);
    if (!result) return false;
    uint64_t own = holm_hash_add(digest.hash, i);
    fill(&result->tensor, own, (Spread){0, 1, 0, 2});
    for (size_t j = 0;
         holm_tensor_is_float(&result->tensor) && j < result->tensor.count; j++)
      holm_tensor_set_real(&result->tensor, j,
                           wave(fraction(own, j) + digest.number / 4));
    result->guesses = guesses;
    step->results[i] = result;
  }
  if (step->num_results) note_guess(machine, HOLM_GUESS_OP, seed);
  return true;
}

// ## Replicas

// How an op comes to be replicated, or 0 if it is not.
static uint64_t replication_of(const HolmOp *op) {
  enum { BY_MARK = 3, BY_REGION };
  if (holm_op_attr(op, HOLM_TF_REPLICATION_INFO_ATTR) ||
      holm_op_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR))
    return BY_MARK;
  while (op && holm_flow_kind(op) != HOLM_FLOW_REPLICATE)
    op = holm_op_parent(op);
  return op ? BY_REGION : 0;
}

void holm_step_note_replication(const Step *step) {
  if (!step->num_operands) return;
  const HolmOp *op = step->op;
  const Cell *cell = cell_of(step->operands[0]);
  const char *detail = NULL;
  if (cell && cell->name && replication_of(op)) detail = cell->name;
  // Such ops only arrange values, so they may trade places.
  const HolmOp *source = holm_op_is(op, "tf.TPUReplicatedInput")
                             ? holm_value_producer(holm_op_operand(op, 0))
                             : NULL;
  if (source && holm_str_starts_with(holm_op_name(source), "tf.TPUPartitioned"))
    detail = "";
  if (!detail) return;
  note_guess(
      step->machine, HOLM_GUESS_OP,
      hash_text(hash_text(replication_of(op), holm_op_name(op).data), detail));
  step->machine->path_guesses |= HOLM_GUESS_OP;
}
