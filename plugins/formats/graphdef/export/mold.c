#include "plugins/formats/graphdef/export/mold.h"

#include "holm/dialects/tf.h"
#include "plugins/formats/graphdef/export/draft.h"
#include "plugins/formats/graphdef/export/full_type.h"

// Longer fields, such as weights, are seldom repeated.
enum { MAX_SHARED_SIZE = 1024 };

// ## The names of outputs

static HolmStr suffix_of(HolmArena *arena, HolmStr port, size_t index) {
  if (!port.size && !index) return holm_str("");
  return text_join(
      arena, port.size ? text_join(arena, holm_str(""), ":", port) : port, ":",
      holm_str(index ? holm_arena_format(arena, "%zu", index) : "0"));
}

static uint64_t size_of_port(const Draft *draft, const Port *port) {
  if (port->number_attr)
    return (uint64_t)wire_int(entries_get(draft->attrs, port->number_attr),
                              VALUE_I);
  if (!port->type_list_attr) return 1;
  HolmStr list =
      wire_bytes(entries_get(draft->attrs, port->type_list_attr), VALUE_LIST);
  HolmStr dtypes = wire_bytes(list, LIST_TYPE);
  uint64_t count = 0;
  for (uint64_t dtype = 0; wire_take_varint(&dtypes, &dtype);) count++;
  return count;
}

// In a function, an output goes by the name of its port.
static void name_by_ports(HolmArena *arena, const Step *step,
                          const Draft *draft, HolmStr *suffixes) {
  size_t count = draft->outputs.size;
  HolmAttrList kept =
      holm_attr_items(step->op ? holm_op_attr(step->op, KEPT_OUTPUTS) : NULL);
  for (size_t i = 0; i < count && i < kept.size; i++)
    suffixes[i] =
        text_join(arena, holm_str(""), ":", holm_attr_as_str(kept.data[i]));
  for (size_t i = 0;
       draft->callee && i < count && i < draft->callee->results.size; i++)
    suffixes[i] = suffix_of(arena, draft->callee->result_names[i], 0);
  size_t next = 0;
  for (size_t i = 0; draft->type && i < draft->type->outputs.size; i++) {
    const Port *port = &draft->type->outputs.data[i];
    uint64_t size = size_of_port(draft, port);
    for (size_t j = 0; j < size && next < count; j++)
      suffixes[next++] = suffix_of(arena, holm_str(port->name), j);
  }
}

static HolmStr *name_outputs(const Function *function, const Step *step,
                             const Draft *draft) {
  HolmArena *arena = function->exporter->arena;
  HolmStr *suffixes = HOLM_NEW(arena, HolmStr, draft->outputs.size);
  if (function->is_in_library) {
    name_by_ports(arena, step, draft, suffixes);
    return suffixes;
  }
  for (size_t i = 0; i < draft->outputs.size; i++)
    suffixes[i] = suffix_of(arena, holm_str(""), i);
  return suffixes;
}

// ## Fields

// A full type has a part for each output, of which a pass may have removed
// some.
static bool is_stale(WireField field, const Draft *draft) {
  return field.number == NODE_EXPERIMENTAL_TYPE && draft->type &&
         wire_int(field.bytes, FULL_TYPE_TYPE_ID) == TFT_PRODUCT &&
         wire_count(field.bytes, FULL_TYPE_ARGS) != draft->outputs.size;
}

static void write_label(HolmWireWriter *writer, const HolmAttr *label) {
  if (holm_attr_kind(label) == HOLM_ATTR_STRING) {
    holm_wire_put_bytes(writer, VALUE_S, holm_attr_as_str(label));
    return;
  }
  HolmAttrList items = holm_attr_items(label);
  size_t start = holm_wire_open(writer, VALUE_LIST);
  for (size_t i = 0; i < items.size; i++)
    holm_wire_put_bytes(writer, LIST_S, holm_attr_as_str(items.data[i]));
  holm_wire_close(writer, start);
}

// Whether a draft has the labels as they are, and none left out or replaced.
static bool has_labels(Exporter *exporter, const Draft *draft, Labels labels) {
  for (size_t i = 0; i < NUM_LABELS; i++) {
    if (!labels.of[i]) continue;
    exporter->fields.size = 0;
    write_label(&exporter->fields, labels.of[i]);
    HolmStr name = holm_attr_as_str(exporter->label_names[i]);
    if (!holm_str_equal(entries_get(draft->attrs, name.data),
                        holm_wire_written(&exporter->fields)))
      return false;
  }
  return true;
}

// Leaves out the labels, and notes where each would be and where all ends.
static void write_attrs(Exporter *exporter, Entries attrs, Labels labels,
                        size_t *cuts) {
  HolmWireWriter *writer = &exporter->fields;
  for (size_t i = 0; i < NUM_LABELS; i++) {
    if (labels.of[i]) {
      const Entry *label =
          entries_find(attrs, holm_attr_as_str(exporter->label_names[i]));
      size_t count = (size_t)(label - attrs.data);
      entries_write(writer, NODE_ATTR, (Entries){attrs.data, count, 0});
      attrs = (Entries){attrs.data + count + 1, attrs.size - count - 1, 0};
    }
    cuts[i] = writer->size;
  }
  entries_write(writer, NODE_ATTR, attrs);
  cuts[NUM_LABELS] = writer->size;
}

static void write_fields(Exporter *exporter, const Step *step,
                         const Draft *draft, Labels labels, Mold *mold) {
  HolmWireWriter *writer = &exporter->fields;
  writer->size = 0;
  if (step->op)
    holm_wire_put_nonempty(
        writer, NODE_DEVICE,
        string_in(holm_op_attrs(step->op), HOLM_TF_DEVICE_ATTR));
  size_t cuts[NUM_LABELS + 1];
  write_attrs(exporter, draft->attrs, labels, cuts);
  if (!step->is_kept && exporter->options.is_as_tensorflow)
    full_type_write(writer, draft);
  WIRE_FOR_FIELDS (field, draft->rest) {
    if (field.number > NODE_ATTR && !is_stale(field, draft))
      holm_wire_put_raw(writer, field.whole);
  }
  HolmStr all = holm_wire_written(writer);
  if (all.size <= MAX_SHARED_SIZE)
    all.data = holm_arena_copy(exporter->arena, all);
  for (size_t i = 0, at = 0; i < HOLM_COUNT(cuts); at = cuts[i++])
    mold->fields[i] = (HolmStr){all.data + at, cuts[i] - at};
  mold->last_fields = text_after(all, cuts[NUM_LABELS]);
}

void mold_write(const Exporter *exporter, const Mold *mold, Labels labels,
                HolmWireWriter *writer) {
  for (size_t i = 0; i < NUM_LABELS; i++) {
    holm_wire_put_raw(writer, mold->fields[i]);
    if (!labels.of[i]) continue;
    size_t entry = holm_wire_open(writer, NODE_ATTR);
    holm_wire_put_bytes(writer, HOLM_WIRE_ENTRY_KEY,
                        holm_attr_as_str(exporter->label_names[i]));
    size_t value = holm_wire_open(writer, HOLM_WIRE_ENTRY_VALUE);
    write_label(writer, labels.of[i]);
    holm_wire_close(writer, value);
    holm_wire_close(writer, entry);
  }
  holm_wire_put_raw(writer, mold->fields[NUM_LABELS]);
}

// ## Sharing

static void add(Exporter *exporter, const void *part) {
  HOLM_PUSH(exporter->arena, &exporter->key, part);
}

static void add_result_types(Exporter *exporter, const HolmOp *op) {
  for (size_t i = 0, count = holm_op_num_results(op); i < count; i++)
    add(exporter, holm_op_result_type(op, i));
  add(exporter, NULL);
}

// An empty string is the default, which may have to be left out.
static bool is_label(const HolmAttr *attr) {
  if (holm_attr_kind(attr) != HOLM_ATTR_ARRAY)
    return holm_attr_kind(attr) == HOLM_ATTR_STRING &&
           holm_attr_as_str(attr).size;
  HolmAttrList items = holm_attr_items(attr);
  for (size_t i = 0; i < items.size; i++) {
    if (holm_attr_kind(items.data[i]) != HOLM_ATTR_STRING) return false;
  }
  return true;
}

static void add_attrs(Exporter *exporter, const Step *step, Labels *labels) {
  const HolmAttr *attrs = holm_op_attrs(step->op);
  for (size_t i = 0, count = holm_dict_size(attrs); i < count; i++) {
    HolmNamedAttr attr = holm_dict_entry(attrs, i);
    if (attr.name == exporter->kept_name) continue;
    for (size_t j = 0; j < NUM_LABELS; j++) {
      if (attr.name != exporter->label_names[j] || !step->is_kept ||
          !is_label(attr.value))
        continue;
      labels->of[j] = attr.value;
      attr.value = NULL;
    }
    add(exporter, attr.name);
    add(exporter, attr.value);
  }
}

// The addresses of all that a mold depends on. They last until the next key.
static HolmStr key_of(const Function *function, const Step *step,
                      Labels *labels) {
  Exporter *exporter = function->exporter;
  const HolmOp *op = step->op;
  exporter->key.size = 0;
  add(exporter, function->is_in_library ? exporter : NULL);
  add_result_types(exporter, step->holder);
  if (op) {
    add(exporter, holm_op_name(op).data);
    add_result_types(exporter, op);
    for (size_t i = 0, count = holm_op_num_operands(op); i < count; i++)
      add(exporter, holm_op_operand_type(op, i));
    add(exporter, step->is_kept ? exporter : NULL);
    add_attrs(exporter, step, labels);
  }
  return (HolmStr){(const char *)exporter->key.data,
                   exporter->key.size * sizeof *exporter->key.data};
}

const Mold *mold_for(const Function *function, const Step *step,
                     Labels *labels) {
  Exporter *exporter = function->exporter;
  *labels = (Labels){0};
  HolmStr key = key_of(function, step, labels);
  Mold *mold = index_find(&exporter->molds, key);
  if (mold) return mold;

  Draft draft;
  if (!draft_node(exporter, step, &draft)) return NULL;
  mold = HOLM_NEW(exporter->arena, Mold, 1);
  mold->type_name = draft.type_name;
  mold->suffixes = name_outputs(function, step, &draft);
  mold->num_outputs = draft.outputs.size;
  if (step->is_kept)
    mold->after = holm_attr_items(holm_op_attr(step->op, KEPT_AFTER));
  if (step->op) draft_remove_absent(step, &draft);
  bool is_shared = has_labels(exporter, &draft, *labels);
  if (!is_shared) *labels = (Labels){0};
  write_fields(exporter, step, &draft, *labels, mold);
  if (is_shared && exporter->fields.size <= MAX_SHARED_SIZE) {
    mold->key = (HolmStr){holm_arena_copy(exporter->arena, key), key.size};
    index_add(&exporter->molds, &mold->key);
  }
  return mold;
}
