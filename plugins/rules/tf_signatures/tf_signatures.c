// The signature of each op in TensorFlow's registry.
//
// The table holds no pointer, so opening it relocates nothing, and only the
// pages that are read are loaded.

#include <stdlib.h>

#include "holm/interfaces/tf_signature.h"

// A record is six strings. The last has a letter for each flag.
#define RECORD(op, inputs, outputs, attributes, derived, flags) \
#op "\0" inputs "\0" outputs "\0" attributes "\0" derived "\0" flags

static const struct Records {
#define SIGNATURE(op, ...) char of_##op[sizeof(RECORD(op, __VA_ARGS__))];
#include "plugins/rules/tf_signatures/signatures.inc"
#undef SIGNATURE
} RECORDS = {
#define SIGNATURE(op, ...) RECORD(op, __VA_ARGS__),
#include "plugins/rules/tf_signatures/signatures.inc"
#undef SIGNATURE
};

// Sorted by name.
static const uint32_t OFFSETS[] = {
#define SIGNATURE(op, ...) offsetof(struct Records, of_##op),
#include "plugins/rules/tf_signatures/signatures.inc"
#undef SIGNATURE
};

static const char *record_at(const uint32_t *offset) {
  return (const char *)&RECORDS + *offset;
}

static int compare_to_record(const void *key, const void *offset) {
  HolmStr op = *(const HolmStr *)key;
  HolmStr name = holm_str(record_at(offset));
  int order =
      memcmp(op.data, name.data, op.size < name.size ? op.size : name.size);
  return order ? order : (op.size > name.size) - (op.size < name.size);
}

static const char *after(const char *field) {
  return field + strlen(field) + 1;
}

static bool find_signature(HolmStr op, void *row) {
  const uint32_t *offset = bsearch(&op, OFFSETS, HOLM_COUNT(OFFSETS),
                                   sizeof *OFFSETS, compare_to_record);
  if (!offset) return false;
  HolmTfSignatureDef *def = row;
  def->ops = record_at(offset);
  def->inputs = after(def->ops);
  def->outputs = after(def->inputs);
  def->attributes = after(def->outputs);
  def->derived = after(def->attributes);
  const char *flags = after(def->derived);
  def->is_stateful = strchr(flags, 's') != NULL;
  def->is_pure = strchr(flags, 'p') != NULL;
  def->has_flex_kernel = strchr(flags, 'f') != NULL;
  return true;
}

static const HolmInterfaceDef INTERFACES[] = {
    {.name = HOLM_TF_SIGNATURE, .dialect = "tf", .fallback = find_signature},
};

HOLM_PLUGIN(.name = "tf-signatures",
            .summary = "The signatures of TensorFlow's ops",
            .interfaces = HOLM_ROWS(INTERFACES));
