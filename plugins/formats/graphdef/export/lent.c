#include "plugins/formats/graphdef/export/lent.h"

#include "holm/computed.h"
#include "plugins/lib/proto/fields.h"

// The field is the last that protobuf allows.
enum { MOST_BYTES_TO_COPY = 4096, TENSOR_LENT = (1 << 29) - 1 };

// The messages on the way to a tensor.
typedef enum Kind {
  MODEL = LENT_MODEL,
  META_GRAPH = LENT_META_GRAPH,
  GRAPH = LENT_GRAPH,
  LIBRARY,
  FUNCTION,
  ARGUMENT,
  ARGUMENT_ATTRS,
  NODE,
  ATTR,
  VALUE,
  LIST,
  CALLEE,
  TENSOR,
  OTHER,
} Kind;

static const struct {
  Kind outer;
  uint32_t field;
  Kind inner;
} NESTING[] = {
    {MODEL, 2, META_GRAPH},
    {META_GRAPH, 2, GRAPH},
    {GRAPH, GRAPH_NODE, NODE},
    {GRAPH, GRAPH_LIBRARY, LIBRARY},
    {LIBRARY, LIBRARY_FUNCTION, FUNCTION},
    {FUNCTION, FUNCTION_NODE_DEF, NODE},
    {FUNCTION, FUNCTION_ATTR, ATTR},
    {FUNCTION, FUNCTION_ARG_ATTR, ARGUMENT},
    {ARGUMENT, HOLM_WIRE_ENTRY_VALUE, ARGUMENT_ATTRS},
    {ARGUMENT_ATTRS, ARG_ATTRS_ATTR, ATTR},
    {NODE, NODE_ATTR, ATTR},
    {ATTR, HOLM_WIRE_ENTRY_VALUE, VALUE},
    {VALUE, VALUE_LIST, LIST},
    {VALUE, VALUE_TENSOR, TENSOR},
    {VALUE, VALUE_FUNC, CALLEE},
    {LIST, LIST_TENSOR, TENSOR},
    {LIST, LIST_FUNC, CALLEE},
    {CALLEE, CALLEE_ATTR, ATTR},
};

void lent_put_content(Lent *lent, HolmWireWriter *writer,
                      const HolmAttr *content) {
  if (!lent || holm_attr_num_bytes(content) <= MOST_BYTES_TO_COPY) {
    holm_wire_put_bytes(writer, TENSOR_TENSOR_CONTENT,
                        holm_attr_bytes(content));
    return;
  }
  holm_wire_put_int(writer, TENSOR_LENT, (int64_t)lent->contents.size);
  HOLM_PUSH(lent->arena, &lent->contents, content);
}

static Kind kind_of(Kind outer, WireField field) {
  for (size_t i = 0; i < HOLM_COUNT(NESTING); i++) {
    if (NESTING[i].outer == outer && NESTING[i].field == field.number)
      return NESTING[i].inner;
  }
  return OTHER;
}

static const HolmAttr *content_for(const Lent *lent, Kind outer,
                                   WireField field) {
  return outer == TENSOR && field.number == TENSOR_LENT &&
                 field.value < lent->contents.size
             ? lent->contents.data[field.value]
             : NULL;
}

// Of a field with `size` bytes, whose tag takes one.
static uint64_t field_size(uint64_t size) {
  uint64_t total = size + 2;
  for (; size >= HOLM_WIRE_VARINT_MORE; size >>= 7) total++;
  return total;
}

static uint64_t size_of(const Lent *lent, Kind kind, HolmStr message) {
  if (kind == OTHER || !lent->contents.size) return message.size;
  uint64_t size = message.size;
  WIRE_FOR_FIELDS (field, message) {
    const HolmAttr *content = content_for(lent, kind, field);
    uint64_t inner = content ? holm_attr_num_bytes(content)
                             : size_of(lent, kind_of(kind, field), field.bytes);
    if (inner != field.bytes.size) size += field_size(inner) - field.whole.size;
  }
  return size;
}

uint64_t lent_size(const Lent *lent, LentRoot root, HolmStr message) {
  return size_of(lent, (Kind)root, message);
}

typedef struct Filler {
  const Lent *lent;
  HolmSink sink;
  HolmWireWriter pending;
} Filler;

static bool flush(Filler *filler) {
  HolmStr pending = holm_wire_written(&filler->pending);
  filler->pending.size = 0;
  return filler->sink.write(filler->sink.user, pending);
}

static void put_head(Filler *filler, uint32_t number, uint64_t size) {
  holm_wire_put_varint(&filler->pending,
                       number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_BYTES);
  holm_wire_put_varint(&filler->pending, size);
}

static bool fill(Filler *filler, Kind kind, HolmStr message) {
  WIRE_FOR_FIELDS (field, message) {
    const HolmAttr *content = content_for(filler->lent, kind, field);
    Kind inner = kind_of(kind, field);
    uint64_t size = size_of(filler->lent, inner, field.bytes);
    if (content) {
      put_head(filler, TENSOR_TENSOR_CONTENT, holm_attr_num_bytes(content));
      if (!flush(filler) || !holm_attr_write_bytes(content, filler->sink))
        return false;
    } else if (size != field.bytes.size) {
      put_head(filler, field.number, size);
      if (!fill(filler, inner, field.bytes)) return false;
    } else {
      holm_wire_put_raw(&filler->pending, field.whole);
    }
  }
  return true;
}

bool lent_write(const Lent *lent, LentRoot root, HolmStr message,
                HolmSink sink) {
  if (!lent->contents.size) return sink.write(sink.user, message);
  Filler filler = {lent, sink, {.arena = lent->arena}};
  return fill(&filler, (Kind)root, message) && flush(&filler);
}
