#include "plugins/formats/tflite/references.h"

#include "plugins/formats/tflite/kept.h"
#include "plugins/formats/tflite/varint.h"
#include "third_party/flatbuffers/shim.h"

// ## What Holm cannot read

// Each of these names nothing, or is kept true by the writer.
static const char KNOWN_METADATA[] = METADATA_BUFFER_LOCATION
    " " METADATA_CONTROL_EDGES " " METADATA_LOCATIONS " " METADATA_MEMORY_PLAN
    " " METADATA_RUNTIME
    " CONVERSION_METADATA LiteRtStamp TFLITE_METADATA "
    "keep_stablehlo_constant reduced_precision_support";
static const char KNOWN_CUSTOM_CODES[] = DISPATCH_CODE
    " "
    "NumericVerify TFLite_Detection_PostProcess";

bool opcode_is_flex(const Record *opcode) {
  return opcode_builtin(opcode) == BUILTIN_CUSTOM &&
         holm_str_starts_with(record_bytes(opcode, OPERATOR_CODE_CUSTOM_CODE),
                              "Flex");
}

bool opcode_is_opaque(const Record *opcode) {
  return opcode_builtin(opcode) == BUILTIN_CUSTOM && !opcode_is_flex(opcode) &&
         !word_is_among(record_bytes(opcode, OPERATOR_CODE_CUSTOM_CODE),
                        KNOWN_CUSTOM_CODES);
}

static bool has_opaque_operator(const Model *model, const Record *subgraph) {
  Records operators = record_children(subgraph, SUB_GRAPH_OPERATORS);
  for (size_t i = 0; i < operators.size; i++) {
    const Record *op = operators.data[i];
    if (record_count(op, OPERATOR_CUSTOM_OPTIONS) &&
        opcode_is_opaque(model_opcode(model, op)))
      return true;
  }
  return false;
}

bool model_is_opaque(const Model *model) {
  const Record *root = model->root;
  Records entries = record_children(root, MODEL_METADATA);
  for (size_t i = 0; i < entries.size; i++) {
    if (!word_is_among(record_bytes(entries.data[i], METADATA_NAME),
                       KNOWN_METADATA))
      return true;
  }
  Records subgraphs = record_children(root, MODEL_SUBGRAPHS);
  for (size_t i = 0; i < subgraphs.size; i++) {
    if (has_opaque_operator(model, subgraphs.data[i])) return true;
  }
  return record_count(root, MODEL_METADATA_BUFFER);
}

// ## The callees of a Flex operator

// The protocol buffer messages on the way from a node to a function's name.
typedef enum Message {
  ELSEWHERE,
  NODE,
  ATTR_ENTRY,
  ATTR_VALUE,
  LIST,
  FUNCTION,
  NAME
} Message;

enum { MOST_FIELDS = 11 };
enum {
  WIRE_VARINT,
  WIRE_64_BITS,
  WIRE_BYTES,
  WIRE_32_BITS = 5,
  NUM_WIRE_TYPES = 8
};

// What each of them holds, by field number.
static const uint8_t HELD[NAME][MOST_FIELDS] = {
    [NODE] = {[5] = ATTR_ENTRY},
    [ATTR_ENTRY] = {[2] = ATTR_VALUE},
    [ATTR_VALUE] = {[1] = LIST, [10] = FUNCTION},
    [LIST] = {[9] = FUNCTION},
    [FUNCTION] = {[1] = NAME, [2] = ATTR_ENTRY},
};

typedef struct Pending {
  Message message;
  HolmStr bytes;
} Pending;

// Takes a field off the front of `rest`. `bytes` is empty unless it has a
// length.
static bool take_field(HolmStr *rest, uint64_t *number, HolmStr *bytes) {
  uint64_t tag = 0;
  if (!varint_take(rest, &tag)) return false;
  uint64_t wire = tag % NUM_WIRE_TYPES;
  uint64_t size = wire == WIRE_64_BITS ? sizeof(uint64_t) : sizeof(uint32_t);
  if (wire == WIRE_BYTES && !varint_take(rest, &size)) return false;
  if (wire == WIRE_VARINT) {
    size = 1;
    while (size <= rest->size && rest->data[size - 1] & HOLM_WIRE_VARINT_MORE)
      size++;
  }
  if (size > rest->size) return false;
  *number = tag / NUM_WIRE_TYPES;
  *bytes = (HolmStr){rest->data, wire == WIRE_BYTES ? size : 0};
  *rest = (HolmStr){rest->data + size, rest->size - size};
  return true;
}

// The options are a vector of the op's name and its node.
FunctionNames flex_callees(HolmArena *arena, const Record *op) {
  HolmStr options = record_bytes(op, OPERATOR_CUSTOM_OPTIONS);
  HolmStr node = {0};
  node.data = flex_find_string(
      (FbBytes){(const uint8_t *)options.data, options.size}, 1, &node.size);
  FunctionNames names = {0};
  HOLM_LIST(Pending) pending = {0};
  HOLM_PUSH(arena, &pending, (Pending){NODE, node});
  for (size_t i = 0; i < pending.size; i++) {
    Pending outer = pending.data[i];
    uint64_t number = 0;
    HolmStr bytes;
    while (take_field(&outer.bytes, &number, &bytes)) {
      Message inner = bytes.size && number < MOST_FIELDS
                          ? HELD[outer.message][number]
                          : ELSEWHERE;
      if (inner == NAME) {
        HOLM_PUSH(arena, &names, bytes);
      } else if (inner != ELSEWHERE) {
        HOLM_PUSH(arena, &pending, (Pending){inner, bytes});
      }
    }
  }
  return names;
}
