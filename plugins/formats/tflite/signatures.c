#include "plugins/formats/tflite/signatures.h"

#include <stdlib.h>

static const void *key_of(int64_t tensor) {
  return (void *)(intptr_t)(tensor + 1);
}

HolmAttrList signature_paths(const Scope *scope, Records entries, Ints tensors,
                             bool *has_rest) {
  HolmAttrList paths = {HOLM_NEW(scope->arena, const HolmAttr *, tensors.size),
                        tensors.size, 0};
  if (!entries.size) return paths;
  // The free places of each tensor are a chain.
  HolmMap *first_free = holm_map_create(scope->arena);
  const HolmAttr ***next_free =
      HOLM_NEW(scope->arena, const HolmAttr **, tensors.size);
  for (size_t i = tensors.size; i--;) {
    next_free[i] = holm_map_get(first_free, key_of(tensors.data[i]));
    holm_map_set(first_free, key_of(tensors.data[i]), &paths.data[i]);
  }
  for (size_t i = 0; i < entries.size; i++) {
    const void *key =
        key_of(record_int(entries.data[i], TENSOR_MAP_TENSOR_INDEX));
    const HolmAttr **place = holm_map_get(first_free, key);
    *has_rest |= !place;
    if (!place) continue;
    const HolmAttr *name = holm_attr_string(
        scope->context, record_bytes(entries.data[i], TENSOR_MAP_NAME));
    *place = holm_attr_array(scope->context, (HolmAttrList){&name, 1, 0});
    holm_map_set(first_free, key, next_free[place - paths.data]);
  }
  return paths;
}

// The first element of an array if that is a string, or else NULL.
static const HolmAttr *first_string(const HolmAttr *array) {
  HolmAttrList items = holm_attr_items(array);
  return items.size && holm_attr_kind(items.data[0]) == HOLM_ATTR_STRING
             ? items.data[0]
             : NULL;
}

static int compare_entries(const void *a, const void *b) {
  const Record *left = *(Record *const *)a;
  const Record *right = *(Record *const *)b;
  HolmStr x = record_bytes(left, TENSOR_MAP_NAME);
  HolmStr y = record_bytes(right, TENSOR_MAP_NAME);
  int64_t order = memcmp(x.data, y.data, x.size < y.size ? x.size : y.size);
  if (!order) order = (int64_t)x.size - (int64_t)y.size;
  if (!order) {
    order = record_int(left, TENSOR_MAP_TENSOR_INDEX) -
            record_int(right, TENSOR_MAP_TENSOR_INDEX);
  }
  return (order > 0) - (order < 0);
}

// Sets the inputs or the outputs, if each has a path.
static bool set_entries(const Scope *scope, Record *signature, int slot,
                        const HolmAttr *attrs, Ints tensors) {
  HolmAttrList dicts = holm_attr_items(attrs);
  if (dicts.size != tensors.size) return false;
  Record **entries = HOLM_NEW(scope->arena, Record *, dicts.size);
  for (size_t i = 0; i < dicts.size; i++) {
    const HolmAttr *name = first_string(dict_get(dicts.data[i], INDEX_PATH));
    if (!name) return false;
    entries[i] = record_of(scope->arena, TABLE_TENSOR_MAP);
    record_set_bytes(entries[i], TENSOR_MAP_NAME, holm_attr_as_str(name));
    record_set_int(entries[i], TENSOR_MAP_TENSOR_INDEX, tensors.data[i]);
  }
  qsort(entries, dicts.size, sizeof *entries, compare_entries);
  signature->cells[slot] = cell_of(entries, dicts.size);
  return true;
}

static Record *signature_of(const Scope *scope, const HolmOp *function,
                            const Record *subgraph) {
  const HolmAttr *key = first_string(holm_op_attr(function, EXPORTED_NAMES));
  Ints inputs = record_ints(subgraph, SUB_GRAPH_INPUTS);
  Ints outputs = record_ints(subgraph, SUB_GRAPH_OUTPUTS);
  bool is_entry = holm_dict_size(holm_op_attr(function, ENTRY_FUNCTION));
  if (!key || !is_entry || !(inputs.size + outputs.size)) return NULL;
  Record *signature = record_of(scope->arena, TABLE_SIGNATURE_DEF);
  record_set_bytes(signature, SIGNATURE_DEF_SIGNATURE_KEY,
                   holm_attr_as_str(key));
  return set_entries(scope, signature, SIGNATURE_DEF_INPUTS,
                     holm_op_attr(function, "arg_attrs"), inputs) &&
                 set_entries(scope, signature, SIGNATURE_DEF_OUTPUTS,
                             holm_op_attr(function, "res_attrs"), outputs)
             ? signature
             : NULL;
}

Records signatures_of_functions(const Scope *scope, HolmOpList functions,
                                Records subgraphs) {
  Records signatures = {0};
  for (size_t i = 0; i < functions.size; i++) {
    Record *signature =
        signature_of(scope, functions.data[i], subgraphs.data[i]);
    if (!signature) continue;
    record_set_int(signature, SIGNATURE_DEF_SUBGRAPH_INDEX, (int64_t)i);
    HOLM_PUSH(scope->arena, &signatures, signature);
  }
  return signatures;
}
