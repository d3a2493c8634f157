// Says what a file is, and what to do, when a reader was given the wrong kind:
//
//   model.mlir:1:1: error: expected an op, but found the byte 0x89
//     =>   model.mlir: error: expected MLIR text, but this file is an HDF5 ...

#include "plugins/fallbacks/file_kinds/kinds.h"

// Any other reader may be one for the very files that are turned away here.
static const struct {
  const char *name;
  Family family;
} READERS[] = {
    {HOLM_FORMAT_TEXT, FAMILY_MLIR},
    {"bytecode", FAMILY_BYTECODE},
    {"graphdef", FAMILY_GRAPHDEF},
    {"graphdef-text", FAMILY_GRAPHDEF},
    {"graphdef-to-mlir", FAMILY_GRAPHDEF},
    {"saved_model", FAMILY_SAVED_MODEL},
    {"tflite", FAMILY_TFLITE},
    {"tflite-flatbuffer-to-mlir", FAMILY_TFLITE},
};

static const char *const NOUNS[] = {
    [FAMILY_MLIR] = "MLIR text",        [FAMILY_BYTECODE] = "MLIR bytecode",
    [FAMILY_GRAPHDEF] = "a GraphDef",   [FAMILY_SAVED_MODEL] = "a SavedModel",
    [FAMILY_TFLITE] = "a TFLite model",
};

static Family family_of(const char *reader) {
  for (size_t i = 0; i < HOLM_COUNT(READERS); i++) {
    if (strcmp(reader, READERS[i].name) == 0) return READERS[i].family;
  }
  return FAMILY_NONE;
}

static Kind kind_for(Family family, HolmStr bytes) {
  if (!bytes.size)
    return (Kind){.noun = "empty", .advice = "was it written to its end?"};
  Kind kind = kind_of(bytes);
  if (kind.noun || family != FAMILY_MLIR || !kind_is_binary(bytes)) return kind;
  return (Kind){.noun = "binary",
                .advice =
                    "if it is a model, name its format with `holm-opt "
                    "--input-format`"};
}

static bool examine(const HolmSource *source, const char *reader,
                    HolmArena *arena, HolmStr *respelled) {
  (void)arena;
  (void)respelled;
  Family family = family_of(reader);
  if (family == FAMILY_NONE) return true;
  Kind kind = kind_for(family, holm_source_bytes(source));
  return !kind.noun || kind.family == family ||
         holm_file_error(holm_source_context(source), holm_source_name(source),
                         "expected %s, but this file is %s; %s", NOUNS[family],
                         kind.noun, kind.advice);
}

static const HolmFallbackDef FALLBACKS[] = {
    {.name = "file-kinds",
     .summary = "Says what a file of the wrong kind is",
     .examine = examine}};

HOLM_PLUGIN(.fallbacks = HOLM_ROWS(FALLBACKS));
