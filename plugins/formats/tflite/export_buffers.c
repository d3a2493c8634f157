// The list of buffers. The first stands for no data.

#include "plugins/formats/tflite/exporter.h"

void export_start_buffers(Exporter *exporter) {
  HolmArena *arena = exporter->scope.arena;
  Buffers *buffers = &exporter->buffers;
  *buffers = (Buffers){.first = record_of(arena, TABLE_BUFFER),
                       .empty = record_of(arena, TABLE_BUFFER),
                       .by_constant = holm_map_create(arena),
                       .metadata = holm_map_create(arena)};
  ranking_add(arena, &buffers->ranking, 0, buffers->empty);
  export_plan(exporter, buffers->empty, WHOLE_RECORD);
}

uint32_t export_buffer(Exporter *exporter, Cell bytes, int64_t rank,
                       bool is_metadata) {
  HolmArena *arena = exporter->scope.arena;
  Buffers *buffers = &exporter->buffers;
  if (rank <= 0 && !bytes.number) return 0;
  Record *buffer = buffers->empty;
  if (bytes.data) {
    buffer = record_of(arena, TABLE_BUFFER);
    buffer->cells[BUFFER_DATA] = bytes;
    if (bytes.period) buffers->repeated_size += (uint64_t)bytes.number;
    if (is_metadata) holm_map_set(buffers->metadata, buffer, buffer);
    if (rank == UNRANKED) export_plan(exporter, buffer, WHOLE_RECORD);
  }
  return ranking_add(arena, &buffers->ranking, rank > 0 ? rank : UNRANKED,
                     buffer);
}

void export_refer_to_buffer(Exporter *exporter, Record *record, int slot,
                            uint32_t arrival) {
  record_set_int(record, slot, arrival);
  HOLM_PUSH(exporter->scope.arena, &exporter->buffers.references,
            &record->cells[slot]);
}

static bool have_same_bytes(const Record *a, const Record *b) {
  return cells_have_same_bytes(a->cells[BUFFER_DATA], b->cells[BUFFER_DATA]);
}

static bool is_same_buffer(const Ranked *a, const Ranked *b) {
  return a->rank == b->rank && a->rank != UNRANKED &&
         have_same_bytes(a->item, b->item);
}

// Sizes are capped, so that no number of them can overflow the sum.
static uint64_t size_of(const Record *record, int slot) {
  size_t size = record_count(record, slot);
  return size < UINT32_MAX ? size : UINT32_MAX;
}

uint64_t export_size_of_weights(const Exporter *exporter) {
  Ranking ranking = exporter->buffers.ranking;
  Parts options = exporter->encoding.weights;
  ranking_sort(ranking);
  uint64_t size = 0;
  for (size_t i = 1; i < ranking.size; i++) {
    if (!is_same_buffer(&ranking.data[i - 1], &ranking.data[i]))
      size += size_of(ranking.data[i].item, BUFFER_DATA);
  }
  for (size_t i = 0; i < options.size; i++)
    size += size_of(options.data[i].record, options.data[i].slot);
  return size;
}

const int32_t *export_finish_buffers(Exporter *exporter) {
  HolmArena *arena = exporter->scope.arena;
  Buffers *buffers = &exporter->buffers;
  Ranking ranking = buffers->ranking;
  Numbering numbering;
  if (!ranking_number(arena, exporter->module, ranking, buffers->empty,
                      have_same_bytes, &numbering))
    return NULL;
  const int32_t *indices = numbering.indices;
  Records records = numbering.items;
  if (record_count(buffers->first, BUFFER_DATA))
    records.data[0] = buffers->first;
  for (size_t i = 0; i < ranking.size; i++) {
    Record *buffer = ranking.data[i].item;
    if (holm_map_get(buffers->metadata, buffer))
      holm_map_set(buffers->metadata,
                   records.data[indices[ranking.data[i].arrival]], buffer);
  }
  for (size_t i = 0; i < records.size; i++) {
    if (record_count(records.data[i], BUFFER_DATA) &&
        !holm_map_get(buffers->metadata, records.data[i]))
      HOLM_PUSH(arena, &exporter->encoding.weights,
                (Part){records.data[i], BUFFER_DATA});
  }
  for (size_t i = 0; i < buffers->references.size; i++)
    buffers->references.data[i]->number =
        indices[buffers->references.data[i]->number];
  RECORD_SET_LIST(exporter->encoding.root, MODEL_BUFFERS, records);
  return indices;
}
