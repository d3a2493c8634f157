#include "plugins/formats/views/labels.h"

#include "holm/computed.h"
#include "holm/dialects/tf.h"
#include "plugins/formats/views/roles.h"
#include "plugins/lib/ir/op_census.h"

enum {
  // In characters. Beyond these, text ends in an ellipsis.
  LONGEST_NAME = 80,
  LONGEST_VALUE = 32,
  // In lines.
  MOST_ATTRS = 3,
  MOST_OP_COUNTS = 12,
  // Printing more than these would cost time, only to be cut off.
  MOST_ELEMENTS = 8,
  DEEPEST_VALUE = 3,
  LONGEST_CHARACTER = 4,
};

// A line of small print. Its break goes with the line before it.
#define NOTE_FONT "<FONT POINT-SIZE=\"9\" COLOR=\"#47505b\">"
#define CENTRED "<BR/>"
#define FLUSH_LEFT "<BR ALIGN=\"LEFT\"/>"
#define NOTE_START CENTRED NOTE_FONT
#define NOTE_END "</FONT>"

// Graphviz reads both entities and its own escapes, such as \N, in a label.
static const char *escape_of(char c) {
  switch (c) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    case '\\':
      return "\\\\";
    default:
      return NULL;
  }
}

static void add_clipped(HolmTextBuffer *dot, HolmStr name, size_t limit) {
  size_t most_bytes = (limit + 1) * LONGEST_CHARACTER;
  if (name.size > most_bytes) name.size = most_bytes;
  HolmTextBuffer legible = {.arena = dot->arena};
  holm_text_add_legibly(&legible, name);
  HolmStr text = holm_text_view(&legible);
  for (size_t i = 0, length = 0; i < text.size; i++) {
    bool starts_character = (text.data[i] & 0xC0) != 0x80;
    if (starts_character && length++ == limit) {
      holm_text_add(dot, "…");
      return;
    }
    const char *escape = escape_of(text.data[i]);
    holm_text_add_bytes(
        dot, escape ? holm_str(escape) : (HolmStr){text.data + i, 1});
  }
}

void label_add_name(HolmTextBuffer *dot, HolmStr name) {
  add_clipped(dot, name, LONGEST_NAME);
}

// ## Types and attributes

// Nearly all values are tensors, so tensor<2xf32> is only 2xf32.
static void add_type_note(HolmTextBuffer *dot, const HolmType *type) {
  const char *prefix = "tensor<";
  HolmStr text = holm_str(holm_type_text(type));
  if (holm_str_starts_with(text, prefix))
    text =
        (HolmStr){text.data + strlen(prefix), text.size - strlen(prefix) - 1};
  // What a resource holds is long, and shows on the ops that read it.
  const HolmType *element = holm_type_element(type);
  if (holm_type_is(element, HOLM_TF_TYPE_RESOURCE)) text = holm_str("resource");
  if (holm_type_is(element, HOLM_TF_TYPE_VARIANT)) text = holm_str("variant");
  holm_text_add(dot, NOTE_START);
  add_clipped(dot, text, LONGEST_VALUE);
  holm_text_add(dot, NOTE_END);
}

static void add_results_note(HolmTextBuffer *dot, const HolmOp *op) {
  size_t count = 0;
  while (count < holm_op_num_results(op) &&
         role_edge_kind(holm_op_result(op, count)) == EDGE_DATA)
    count++;
  if (count == 1) add_type_note(dot, holm_op_result_type(op, 0));
  if (count > 1)
    holm_text_add_format(dot, NOTE_START "%zu results" NOTE_END, count);
}

static void describe(HolmTextBuffer *text, const HolmAttr *attr, int depth);

static void describe_items(HolmTextBuffer *text, HolmAttrList items,
                           int depth) {
  holm_text_add(text, "[");
  for (size_t i = 0; i < items.size && i <= MOST_ELEMENTS; i++) {
    holm_text_add(text, i ? ", " : "");
    if (i < MOST_ELEMENTS) {
      describe(text, items.data[i], depth + 1);
    } else {
      holm_text_add(text, "…");
    }
  }
  holm_text_add(text, "]");
}

static void describe_dict(HolmTextBuffer *text, const HolmAttr *dict,
                          int depth) {
  holm_text_add(text, "{");
  for (size_t i = 0; i < holm_dict_size(dict) && i < MOST_ELEMENTS; i++) {
    HolmNamedAttr entry = holm_dict_entry(dict, i);
    holm_text_add(text, i ? ", " : "");
    holm_text_add_bytes(text, holm_attr_as_str(entry.name));
    holm_text_add(text, " = ");
    describe(text, entry.value, depth + 1);
  }
  holm_text_add(text, "}");
}

// Adds a short form of a value: without its type, and with strings as they are.
static void describe(HolmTextBuffer *text, const HolmAttr *attr, int depth) {
  HolmAttrKind kind = holm_attr_kind(attr);
  HolmAttrList items = holm_attr_items(attr);
  bool is_large = holm_attr_num_bytes(attr) > MOST_ELEMENTS * sizeof(int64_t);
  if (depth > DEEPEST_VALUE || is_large || kind == HOLM_ATTR_SPARSE) {
    holm_text_add(text, "…");
  } else if (kind == HOLM_ATTR_STRING) {
    HolmStr string = holm_attr_as_str(attr);
    size_t most_bytes = (size_t)LONGEST_NAME * LONGEST_CHARACTER;
    if (string.size > most_bytes) string.size = most_bytes;
    holm_text_add_bytes(text, string);
  } else if (kind == HOLM_ATTR_SYMBOL) {
    for (size_t i = 0; i < items.size; i++) {
      holm_text_add(text, i ? "::@" : "@");
      describe(text, items.data[i], depth);
    }
  } else if (kind == HOLM_ATTR_ARRAY || kind == HOLM_ATTR_DENSE_STRINGS) {
    describe_items(text, items, depth);
  } else if (kind == HOLM_ATTR_DICT) {
    describe_dict(text, attr, depth);
  } else {
    const char *full = holm_attr_text(attr);
    const char *type = holm_attr_type(attr) ? strstr(full, " : ") : NULL;
    holm_text_add_bytes(
        text, type ? (HolmStr){full, (size_t)(type - full)} : holm_str(full));
  }
}

static bool is_internal(HolmNamedAttr entry) {
  return holm_str_starts_with(holm_attr_as_str(entry.name), "_");
}

// Whether an attribute says something that the picture does not.
static bool is_informative(HolmNamedAttr entry) {
  static const char *const SHOWN_OTHERWISE[] = {
      HOLM_SYMBOL_NAME,     HOLM_SYMBOL_VISIBILITY, HOLM_OPERAND_SEGMENTS,
      HOLM_RESULT_SEGMENTS, "function_type",        "arg_attrs",
      "res_attrs",
  };
  HolmStr name = holm_attr_as_str(entry.name);
  for (size_t i = 0; i < HOLM_COUNT(SHOWN_OTHERWISE); i++) {
    if (holm_str_is(name, SHOWN_OTHERWISE[i])) return false;
  }
  // Of TensorFlow's notes to itself, those that name something are of interest.
  HolmAttrKind kind = holm_attr_kind(entry.value);
  if (is_internal(entry) && kind != HOLM_ATTR_STRING) return false;
  switch (kind) {
    case HOLM_ATTR_STRING:
      return holm_attr_as_str(entry.value).size &&
             !holm_str_is(name, HOLM_TF_DEVICE_ATTR);
    case HOLM_ATTR_ARRAY:
      return holm_attr_items(entry.value).size;
    case HOLM_ATTR_INTEGER:
      return !holm_type_is_integer(holm_attr_type(entry.value), 1) ||
             holm_attr_is_true(entry.value);
    default:
      return true;
  }
}

static void add_attr_note(HolmTextBuffer *dot, HolmNamedAttr entry) {
  holm_text_add(dot, NOTE_FONT);
  label_add_name(dot, holm_attr_as_str(entry.name));
  if (holm_attr_kind(entry.value) != HOLM_ATTR_UNIT) {
    HolmTextBuffer value = {.arena = dot->arena};
    describe(&value, entry.value, 0);
    holm_text_add(dot, " = ");
    bool is_name = holm_attr_kind(entry.value) == HOLM_ATTR_SYMBOL;
    add_clipped(dot, holm_text_view(&value),
                is_name ? LONGEST_NAME : LONGEST_VALUE);
  }
  holm_text_add(dot, NOTE_END);
}

// The order in which attributes get one of the few lines.
typedef enum Rank { RANK_CALLEE, RANK_PLAIN, RANK_INTERNAL, NUM_RANKS } Rank;

static Rank rank_of(HolmNamedAttr entry) {
  if (holm_attr_kind(entry.value) == HOLM_ATTR_SYMBOL) return RANK_CALLEE;
  return is_internal(entry) ? RANK_INTERNAL : RANK_PLAIN;
}

static void add_attr_notes(HolmTextBuffer *dot, const HolmAttr *attrs,
                           const char *line_break) {
  size_t count = 0;
  for (Rank rank = 0; rank < NUM_RANKS; rank++) {
    for (size_t i = 0; i < holm_dict_size(attrs); i++) {
      HolmNamedAttr entry = holm_dict_entry(attrs, i);
      if (rank_of(entry) != rank || !is_informative(entry)) continue;
      if (count++ >= MOST_ATTRS) continue;
      holm_text_add(dot, line_break);
      add_attr_note(dot, entry);
    }
  }
  if (count > MOST_ATTRS)
    holm_text_add_format(dot, "%s" NOTE_FONT "and %zu more" NOTE_END,
                         line_break, count - MOST_ATTRS);
}

// ## Summaries

static void add_op_counts(HolmTextBuffer *dot, HolmOp *root) {
  OpCensus census = op_census_take(dot->arena, root);
  holm_text_add_format(dot, "<BR/>%zu op%s, not drawn", census.num_ops,
                       census.num_ops == 1 ? "" : "s");
  for (size_t i = 0; i < census.kinds.size && i < MOST_OP_COUNTS; i++) {
    holm_text_add_format(dot, NOTE_START "%zu × ", census.kinds.data[i].count);
    label_add_name(dot, census.kinds.data[i].name);
    holm_text_add(dot, NOTE_END);
  }
  if (census.kinds.size > MOST_OP_COUNTS) {
    holm_text_add_format(dot, NOTE_START "and %zu more kinds" NOTE_END,
                         census.kinds.size - MOST_OP_COUNTS);
  }
}

// ## Shapes

static void add_op_title(HolmTextBuffer *dot, const HolmOp *op) {
  label_add_name(dot, holm_op_name(op));
  if (!holm_symbol_name(op)) return;
  holm_text_add(dot, " @");
  label_add_name(dot, holm_attr_as_str(holm_symbol_name(op)));
}

void label_add_shape(HolmTextBuffer *dot, const Shape *shape) {
  const HolmOp *op = shape->op;
  if (!op) {
    holm_text_add(dot, shape->title);
    if (shape->value) add_type_note(dot, holm_value_type(shape->value));
    return;
  }
  bool holds_ops = shape_is_box(shape) || shape->kind == SHAPE_SUMMARY;
  holm_text_add(dot, holds_ops ? "<B>" : "");
  add_op_title(dot, op);
  holm_text_add(dot, holds_ops ? "</B>" : "");
  if (!holds_ops) add_results_note(dot, op);
  add_attr_notes(dot, holm_op_attrs(op),
                 shape_is_box(shape) ? FLUSH_LEFT : CENTRED);
  if (shape_is_box(shape)) holm_text_add(dot, FLUSH_LEFT);
  if (shape->kind == SHAPE_SUMMARY) add_op_counts(dot, shape->op);
}
