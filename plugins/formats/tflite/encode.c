// Weights are streamed by building the flatbuffer without them, and then
// pointing their fields at the places that they will have after it.

#include "plugins/formats/tflite/encode.h"

#include "plugins/formats/tflite/attachment.h"
#include "third_party/flatbuffers/shim.h"

enum {
  WEIGHT_ALIGNMENT = 16,
  // Vectorized kernels may read this far past the end of a tensor.
  FINAL_PADDING = 16,
  // What is left for the tables when weights go in the flatbuffer.
  ROOM_FOR_TABLES = 64 << 20,
  // Smaller pieces are gathered before they go to the sink. Every period of a
  // cell divides this.
  CHUNK_SIZE = 64 << 10,
};

typedef struct Encoder {
  HolmArena *arena;
  FbBuilder *builder;
  size_t byte_alignment;  // Of a vector of bytes.
} Encoder;

// Writes the first `size` bytes of a vector.
static void fill(char *to, Cell cell, size_t size) {
  size_t done = cell.period && cell.period < size ? cell.period : size;
  if (done) memcpy(to, cell.data, done);
  for (; done < size; done *= 2)
    memcpy(to + done, to, size - done < done ? size - done : done);
}

static uint32_t encode_record(Encoder *encoder, Record *record);

static uint32_t encode_numbers(Encoder *encoder, const FieldDef *field,
                               Cell cell) {
  size_t count = (size_t)cell.number;
  size_t alignment = field->size == 1 ? encoder->byte_alignment : field->size;
  void *room = NULL;
  uint32_t vector =
      fb_add_vector(encoder->builder, count, field->size, alignment, &room);
  if (vector) fill(room, cell, count * field->size);
  return vector;
}

static uint32_t encode_records(Encoder *encoder, Records records) {
  uint32_t *objects = HOLM_NEW(encoder->arena, uint32_t, records.size);
  for (size_t i = 0; i < records.size; i++)
    objects[i] = encode_record(encoder, records.data[i]);
  return fb_add_offsets(encoder->builder, objects, records.size);
}

// Encodes what a field points at, if it has anything and that is not done yet.
static void encode_object(Encoder *encoder, Record *record, int slot) {
  const FieldDef *field = &record->def->fields[slot];
  Cell *cell = &record->cells[slot];
  if (!cell->data || cell->encoded) return;
  if (field->kind == KIND_STRING) {
    cell->encoded =
        fb_add_string(encoder->builder, cell->data, (size_t)cell->number);
  } else if (field_is_number(field)) {
    cell->encoded = encode_numbers(encoder, field, *cell);
  } else if (field->is_vector) {
    cell->encoded = encode_records(encoder, record_children(record, slot));
  } else {
    cell->encoded = encode_record(encoder, record_child(record, slot));
  }
}

typedef struct Fields {
  FbField data[SCHEMA_MOST_FIELDS];
  size_t size;
  uint32_t seen;  // A bit for each slot.
} Fields;

static bool is_offset(const FieldDef *field) {
  return field->is_vector || !field_is_number(field);
}

static void add_field(Fields *fields, const Record *record, size_t slot) {
  const FieldDef *field = &record->def->fields[slot];
  const Cell *cell = &record->cells[slot];
  uint32_t bit = 1U << slot;
  if (fields->seen & bit) return;
  fields->seen |= bit;
  if (is_offset(field)) {
    if (cell->encoded)
      fields->data[fields->size++] =
          (FbField){(uint16_t)slot, sizeof(uint32_t), true, cell->encoded};
  } else if (cell->number != field->default_value || record->forced & bit) {
    fields->data[fields->size++] =
        (FbField){(uint16_t)slot, field->size, false, (uint64_t)cell->number};
  }
}

static uint32_t encode_record(Encoder *encoder, Record *record) {
  if (record->encoded) return record->encoded;
  const TableDef *def = record->def;
  Slots first = record->order ? *record->order : (Slots){0};
  for (size_t i = 0; i < first.size; i++)
    encode_object(encoder, record, first.data[i]);
  for (size_t slot = def->num_fields; slot--;)
    encode_object(encoder, record, (int)slot);

  Fields fields = {.size = 0};
  for (size_t i = 0; i < first.size; i++)
    add_field(&fields, record, first.data[i]);
  // The widest go first, which leaves no gaps.
  for (size_t size = sizeof(uint64_t); size; size /= 2) {
    for (size_t slot = def->num_fields; slot--;) {
      const FieldDef *field = &def->fields[slot];
      if ((is_offset(field) ? sizeof(uint32_t) : field->size) == size)
        add_field(&fields, record, slot);
    }
  }
  record->encoded = fb_add_table(encoder->builder, fields.data, fields.size);
  return record->encoded;
}

static void destroy_builder(void *builder) { fb_builder_destroy(builder); }

static bool start(Encoder *encoder, HolmArena *arena, size_t byte_alignment) {
  *encoder = (Encoder){arena, fb_builder_create(), byte_alignment};
  if (encoder->builder)
    holm_arena_defer(arena, destroy_builder, encoder->builder);
  return encoder->builder != NULL;
}

static uint32_t encode_tables(Encoder *encoder, Record *root, Parts plan) {
  for (size_t i = 0; i < plan.size; i++) {
    Part part = plan.data[i];
    if (part.slot == WHOLE_RECORD) {
      encode_record(encoder, part.record);
    } else {
      encode_object(encoder, part.record, part.slot);
    }
  }
  return encode_record(encoder, root);
}

HolmStr encode_to_memory(HolmArena *arena, Record *root, Parts plan) {
  Encoder encoder;
  HolmStr bytes = {0};
  if (start(&encoder, arena, 1)) {
    bytes.data = (const char *)fb_finish(encoder.builder,
                                         encode_tables(&encoder, root, plan),
                                         NULL, &bytes.size);
  }
  return bytes;
}

// Bytes that follow the tables.
typedef struct Weight {
  Part pointer;  // The field that says where they are.
  Cell bytes;
  uint64_t start;
} Weight;

typedef HOLM_LIST(Weight) Weights;

// Takes a vector out of its record, leaving a field to be pointed at it.
static Weight take_out(Part part, Layout layout, uint32_t stand_in) {
  Cell *cell = &part.record->cells[part.slot];
  Weight weight = {.pointer = part, .bytes = *cell};
  if (layout == LAYOUT_TRAILING) {
    cell->encoded = stand_in;
    return weight;
  }
  *cell = (Cell){0};
  int slot = record_is(part.record, TABLE_BUFFER)
                 ? BUFFER_OFFSET
                 : OPERATOR_LARGE_CUSTOM_OPTIONS_OFFSET;
  part.record->forced |= 1U << slot;
  record_set_int(part.record, slot + 1, weight.bytes.number);
  weight.pointer.slot = slot;
  return weight;
}

static Weights take_weights_out(Encoder *encoder, const Encoding *encoding) {
  Weights weights = {0};
  if (encoding->layout == LAYOUT_MIXED) return weights;
  void *room = NULL;
  uint32_t stand_in = fb_add_vector(encoder->builder, 0, 1, 1, &room);
  for (size_t i = 0; i < encoding->weights.size; i++) {
    Part part = encoding->weights.data[i];
    if (record_count(part.record, part.slot))
      HOLM_PUSH(encoder->arena, &weights,
                take_out(part, encoding->layout, stand_in));
  }
  return weights;
}

// A vector in the flatbuffer has its length before it.
static size_t header_size(Layout layout) {
  return layout == LAYOUT_TRAILING ? sizeof(uint32_t) : 0;
}

// Gives each weight its place after the tables, and returns where they end.
static uint64_t place_weights(Weights weights, Layout layout, uint8_t *tables,
                              size_t size) {
  FbBytes bytes = {tables, size};
  uint64_t end = size;
  for (size_t i = 0; i < weights.size; i++) {
    Weight *weight = &weights.data[i];
    end += header_size(layout);
    weight->start = end + -end % WEIGHT_ALIGNMENT;
    end = weight->start + (uint64_t)weight->bytes.number;

    FbTable table;
    fb_read_table(bytes, size - weight->pointer.record->encoded, &table);
    size_t field = fb_find_field(bytes, &table, (size_t)weight->pointer.slot);
    if (layout == LAYOUT_TRAILING) {
      uint32_t distance =
          (uint32_t)(weight->start - header_size(layout) - field);
      memcpy(tables + field, &distance, sizeof distance);
    } else {
      memcpy(tables + field, &weight->start, sizeof weight->start);
    }
  }
  return end;
}

typedef struct Stream {
  HolmSink sink;
  char *chunk;
  size_t used;
  uint64_t position;
  bool ok;
} Stream;

static void send_bytes(Stream *stream, const char *data, size_t size) {
  stream->ok =
      stream->ok &&
      (!size || stream->sink.write(stream->sink.user, (HolmStr){data, size}));
}

static void flush(Stream *stream) {
  send_bytes(stream, stream->chunk, stream->used);
  stream->used = 0;
}

static void put(Stream *stream, Cell bytes) {
  size_t size = (size_t)bytes.number;
  stream->position += size;
  if (size > CHUNK_SIZE - stream->used) flush(stream);
  if (size < CHUNK_SIZE) {
    fill(stream->chunk + stream->used, bytes, size);
    stream->used += size;
  } else if (!bytes.period) {
    send_bytes(stream, bytes.data, size);
  } else {
    fill(stream->chunk, bytes, CHUNK_SIZE);
    for (; stream->ok && size >= CHUNK_SIZE; size -= CHUNK_SIZE)
      send_bytes(stream, stream->chunk, CHUNK_SIZE);
    stream->used = size % CHUNK_SIZE;
  }
}

static void pad_to(Stream *stream, uint64_t position) {
  put(stream, (Cell){.data = "",
                     .number = (int64_t)(position - stream->position),
                     .period = 1});
}

static void put_weights(Stream *stream, Weights weights, Layout layout) {
  for (size_t i = 0; i < weights.size; i++) {
    const Weight *weight = &weights.data[i];
    pad_to(stream, weight->start - header_size(layout));
    put(stream, cell_of(&weight->bytes.number, header_size(layout)));
    put(stream, weight->bytes);
  }
}

bool encode_fits_in_flatbuffer(uint64_t size) {
  return size <= FB_MAX_SIZE - ROOM_FOR_TABLES;
}

static bool move_attachment(HolmArena *arena, const Encoding *encoding,
                            uint64_t offset, Cell cells[2]) {
  HolmStr bytes = {encoding->attachment.data,
                   (size_t)encoding->attachment.number};
  HolmStr parts[2];
  bool fits =
      attachment_move(arena, bytes, encoding->attachment_offset, offset, parts);
  for (size_t i = 0; i < HOLM_COUNT(parts); i++)
    cells[i] = cell_of(parts[i].data, parts[i].size);
  return fits;
}

static bool place_appended(const HolmOp *module, const Encoding *encoding,
                           uint8_t *tables_end, uint64_t *end) {
  const Piece *stuck = appended_place(encoding->appended, end);
  if (stuck) {
    return holm_op_error(
        module,
        "now takes %llu bytes, so what was appended to it at offset %llu would "
        "have to move; but it has metadata or custom options that Holm cannot "
        "read, which may hold that offset",
        (unsigned long long)*end, (unsigned long long)stuck->offset);
  }
  for (size_t i = 0; i < encoding->dispatchers.size; i++) {
    Cell options =
        encoding->dispatchers.data[i]->cells[OPERATOR_CUSTOM_OPTIONS];
    if (!dispatch_follow_code(tables_end - options.encoded + sizeof(uint32_t),
                              (size_t)options.number, encoding->appended))
      return holm_op_error(module,
                           "has grown, and the options of a " DISPATCH_CODE
                           " have no room for the new offset of its code");
  }
  return true;
}

static void put_appended(Stream *stream, Pieces pieces) {
  for (size_t i = 0; i < pieces.size; i++) {
    pad_to(stream, pieces.data[i].start);
    put(stream, pieces.data[i].bytes);
  }
}

bool encode_file(HolmArena *arena, const HolmOp *module,
                 const Encoding *encoding, HolmSink sink) {
  Layout layout = encoding->layout;
  Encoder encoder;
  if (!start(&encoder, arena, layout == LAYOUT_MIXED ? 1 : WEIGHT_ALIGNMENT))
    return holm_op_error(module, "cannot be written: out of memory");
  Weights weights = take_weights_out(&encoder, encoding);
  size_t size = 0;
  uint32_t root = encode_tables(&encoder, encoding->root, encoding->plan);
  uint8_t *tables = fb_finish(encoder.builder, root, SCHEMA_IDENTIFIER, &size);
  uint64_t end = tables ? place_weights(weights, layout, tables, size) : 0;
  if (!tables ||
      (layout == LAYOUT_TRAILING && end + FINAL_PADDING > FB_MAX_SIZE)) {
    return holm_op_error(
        module, "does not fit in memory, or in the 2 GB of a flatbuffer");
  }
  if (!place_appended(module, encoding, tables + size, &end)) return false;
  if (weights.size && !encoding->appended.size) end += FINAL_PADDING;
  Cell attachment[2] = {encoding->attachment};
  if (!attachment[0].period &&
      !move_attachment(arena, encoding, end, attachment)) {
    return holm_op_error(module,
                         "has grown past 4 GB, which the zip archive after it "
                         "cannot express; attach one in zip64 form");
  }

  Stream stream = {sink, HOLM_NEW(arena, char, CHUNK_SIZE), .ok = true};
  put(&stream, cell_of(tables, size));
  put_weights(&stream, weights, layout);
  put_appended(&stream, encoding->appended);
  pad_to(&stream, end);
  for (size_t i = 0; i < HOLM_COUNT(attachment); i++)
    put(&stream, attachment[i]);
  flush(&stream);
  return stream.ok;
}
