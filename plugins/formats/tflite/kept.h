// What a file holds beyond what its ops and types say, kept in attributes.
//
// Writing derives a record from the IR. Reading derives the same one, and keeps
// each field in which the file's record differs, under the field's name:
//
//   absent                 unit
//   number, bool, string   the same; an enum by name, a subgraph as a symbol
//   vector of numbers      array<i32: ...>; bytes as a string or a constant
//   table                  a dictionary of the differences in it
//
// So nothing can be lost, whichever fields the IR happens to express.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_KEPT_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_KEPT_H_

#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/record.h"

// The attributes of the module, a function, an argument, an operator, and an op
// with results. The last is an array.
#define KEPT_MODEL HOLM_TFL_MODEL_ATTR
#define KEPT_SUBGRAPH HOLM_TFL_SUBGRAPH_ATTR
#define KEPT_TENSOR "tfl.tensor"
#define KEPT_OPERATOR "tfl.operator"
#define KEPT_TENSORS HOLM_TFL_TENSORS_ATTR

// Keys in those that are no fields of the schema.
#define KEY_APPENDED "appended"
#define KEY_ATTACHMENT "attachment"
#define KEY_ATTACHMENT_OFFSET "attachment_offset"
#define KEY_CALLEES "callees"
#define KEY_DATA "data"
#define KEY_FIRST_BUFFER "first_buffer"
#define KEY_INDEX "index"
#define KEY_IS_FIXED "is_fixed"
#define KEY_IS_SHARED "is_shared"
#define KEY_NUM_INPUTS "num_inputs"
#define KEY_OFFSET "offset"
#define KEY_SCHEDULE "schedule"
#define KEY_USES_OFFSETS "uses_offsets"
#define KEY_VERSION "version"

// A dictionary in the making.
typedef struct Entries {
  HolmContext *context;
  size_t size;
  HolmNamedAttr data[SCHEMA_MOST_FIELDS + 8];
} Entries;

// Adds an entry, unless `value` is NULL.
static inline void entries_add(Entries *entries, Name name,
                               const HolmAttr *value) {
  if (value)
    entries->data[entries->size++] =
        holm_named_attr(entries->context, name, value);
}

static inline void entries_add_int(Entries *entries, Name name, int64_t value) {
  entries_add(entries, name, holm_attr_i64(entries->context, value));
}

static inline const HolmAttr *entries_finish(Entries *entries) {
  return holm_attr_dict(entries->context, entries->data, entries->size);
}

static inline const HolmAttr *dict_get(const HolmAttr *dict, Name name) {
  return holm_dict_get(dict, holm_str(name));
}

// Whether `word` is one of `words`, which are separated by spaces.
bool word_is_among(HolmStr word, Name words);

// What reading and writing both go by: the function of each subgraph.
typedef struct Scope {
  HolmContext *context;
  HolmArena *arena;
  HolmAttrList names;  // String attributes, by subgraph.
  HolmMap *indices;
} Scope;

Scope scope_create(HolmContext *context, HolmArena *arena);
void scope_add_subgraph(Scope *scope, const HolmAttr *name);

// Finds the subgraph that a symbol or a string names. Returns false after an
// error at `user`.
bool scope_find_subgraph(const Scope *scope, const HolmOp *user,
                         const HolmAttr *ref, int64_t *index);

// Whether two records, which may be NULL, mean the same.
bool records_equal(const Record *a, const Record *b);

// Adds the fields in which `actual` differs from `derived`, or from the
// defaults if that is NULL. `skipped` has a bit for each slot to leave out.
void kept_add_differences(const Scope *scope, Entries *entries,
                          const Record *actual, const Record *derived,
                          uint32_t skipped);

// All of each record, as an array of dictionaries.
const HolmAttr *kept_of_records(const Scope *scope, Records records);

// `bytes` must last as long as the context.
const HolmAttr *kept_of_bytes(HolmContext *context, HolmStr bytes);

// The rest return false after an error at `op`.

// Sets the fields that `dict`, which may be NULL, names. It may also hold the
// keys in `others`, which are separated by spaces.
bool kept_apply(const Scope *scope, const HolmOp *op, const HolmAttr *dict,
                Name others, Record *record);

// These leave their result alone if `dict` lacks the key.
bool kept_get_int(const HolmOp *op, const HolmAttr *dict, Name key,
                  int64_t *number);
bool kept_get_bytes(const HolmOp *op, const HolmAttr *dict, Name key,
                    Cell *bytes);
bool kept_get_dicts(const HolmOp *op, const HolmAttr *dict, Name key,
                    HolmAttrList *dicts);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_KEPT_H_
