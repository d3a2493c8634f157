#include "plugins/formats/tflite/versions.h"

// Up to this rank, every version can broadcast.
enum { MOST_BROADCAST_RANK = 4, MOST_TESTS = 5 };

typedef enum TestKind {
  TEST_NOTHING,
  // Of one tensor.
  TEST_PRESENT,
  TEST_TYPE,  // `number` has a bit for each type.
  TEST_RANK,
  TEST_RANK_ABOVE,

  TEST_PER_AXIS,  // It has several scales, one for each index of their axis.
  TEST_CHANNELS,  // It has a scale for each index of the axis `number`.
  TEST_SPARSE,
  // Of the operator.
  TEST_NUM_INPUTS,
  TEST_OPTION,          // The option is not at its default.
  TEST_GROUPED,         // The filter has fewer channels than the input.
  TEST_SCALES_UP,       // The inputs' scales multiply to the output's or more.
  TEST_WIDE_BROADCAST,  // The inputs' shapes differ, and a rank is high.
} TestKind;

typedef struct Test {
  TestKind kind;
  bool is_negated;
  bool is_output;
  uint8_t index;
  int number;
  Name option;
} Test;

// The first rule whose tests all hold gives the version. Without one it is 1.
typedef struct Rule {
  int version;
  Test tests[MOST_TESTS];
} Rule;

typedef struct History {
  const Rule *rules;
  size_t num_rules;
  const Name *runtimes;  // For the versions from 1 on.
  size_t num_runtimes;
} History;

static const History HISTORIES[NUM_BUILTINS] = {
#include "plugins/formats/tflite/version_rules.inc"
};

typedef struct Subject {
  const Record *op;
  Records tensors;
} Subject;

static const Record *tensor_at(Subject subject, int slot, size_t index) {
  Ints indices = record_ints(subject.op, slot);
  return index < indices.size && indices.data[index] != NO_TENSOR
             ? subject.tensors.data[indices.data[index]]
             : NULL;
}

static int64_t dimension(const Record *tensor, int64_t axis) {
  Ints shape = record_ints(tensor, TENSOR_SHAPE);
  return (uint64_t)axis < shape.size ? shape.data[axis] : -1;
}

static float first_scale(const Record *tensor) {
  const Record *quantization = record_child(tensor, TENSOR_QUANTIZATION);
  return record_count(quantization, QUANTIZATION_PARAMETERS_SCALE)
             ? record_float_at(quantization, QUANTIZATION_PARAMETERS_SCALE, 0)
             : 0;
}

static bool tensor_passes(const Test *test, const Record *tensor) {
  const Record *quantization = record_child(tensor, TENSOR_QUANTIZATION);
  int64_t num_scales = record_int(quantization, QUANTIZATION_PARAMETERS_SCALE);
  int64_t axis =
      record_int(quantization, QUANTIZATION_PARAMETERS_QUANTIZED_DIMENSION);
  switch (test->kind) {
    case TEST_TYPE:
      return test->number >> record_int(tensor, TENSOR_TYPE) & 1;
    case TEST_RANK:
      return record_int(tensor, TENSOR_SHAPE) == test->number;
    case TEST_RANK_ABOVE:
      return record_int(tensor, TENSOR_SHAPE) > test->number;

    case TEST_PER_AXIS:
      return num_scales > 1 && num_scales == dimension(tensor, axis);
    case TEST_CHANNELS:
      return num_scales > 0 && num_scales == dimension(tensor, test->number);
    case TEST_SPARSE:
      return record_has(tensor, TENSOR_SPARSITY);
    default:
      return true;
  }
}

static bool has_option(const Record *op, Name name) {
  const Record *options = record_child(op, OPERATOR_BUILTIN_OPTIONS);
  int slot = options ? schema_slot_named(options->def, holm_str(name)) : -1;
  return slot >= 0 &&
         record_int(options, slot) != options->def->fields[slot].default_value;
}

static bool is_wide_broadcast(Ints a, Ints b) {
  if (a.size <= MOST_BROADCAST_RANK && b.size <= MOST_BROADCAST_RANK)
    return false;
  return a.size != b.size ||
         memcmp(a.data, b.data, a.size * sizeof *a.data) != 0;
}

static bool passes(const Test *test, Subject subject) {
  const Record *first = tensor_at(subject, OPERATOR_INPUTS, 0);
  const Record *second = tensor_at(subject, OPERATOR_INPUTS, 1);
  switch (test->kind) {
    case TEST_NUM_INPUTS:
      return record_int(subject.op, OPERATOR_INPUTS) == test->number;
    case TEST_OPTION:
      return has_option(subject.op, test->option);
    case TEST_GROUPED:
      return dimension(first, 3) >= 0 &&
             dimension(first, 3) != dimension(second, 3);
    case TEST_SCALES_UP: {
      float output = first_scale(tensor_at(subject, OPERATOR_OUTPUTS, 0));
      return output != 0 &&
             first_scale(first) * first_scale(second) / output >= 1;
    }
    case TEST_WIDE_BROADCAST:
      return is_wide_broadcast(record_ints(first, TENSOR_SHAPE),
                               record_ints(second, TENSOR_SHAPE));
    default: {
      const Record *tensor = tensor_at(
          subject, test->is_output ? OPERATOR_OUTPUTS : OPERATOR_INPUTS,
          test->index);
      return tensor && tensor_passes(test, tensor);
    }
  }
}

static bool applies(const Rule *rule, Subject subject) {
  for (size_t i = 0; i < MOST_TESTS && rule->tests[i].kind != TEST_NOTHING;
       i++) {
    if (passes(&rule->tests[i], subject) == rule->tests[i].is_negated)
      return false;
  }
  return true;
}

int versions_needed(int code, const Record *op, Records tensors) {
  const History *history = &HISTORIES[code];
  for (size_t i = 0; i < history->num_rules; i++) {
    if (applies(&history->rules[i], (Subject){op, tensors}))
      return history->rules[i].version;
  }
  return 1;
}

const char *versions_later_release(const char *release, int code,
                                   int64_t version) {
  const History *history = &HISTORIES[code];
  if (version < 1 || (size_t)version > history->num_runtimes) return release;
  const char *first = history->runtimes[version - 1];
  return strverscmp(first, release) > 0 ? first : release;
}
