// MLIR bytecode, which is read but not written.

#include "plugins/formats/bytecode/operations.h"

static bool recognizes(HolmStr bytes) {
  return holm_str_starts_with(bytes, BYTECODE_MAGIC);
}

static HolmOp *read_bytecode(HolmSource *source) {
  HolmArena *arena = holm_arena_create();
  File *file = file_open(arena, source);
  HolmOp *module = file ? operations_read(file) : NULL;
  holm_arena_destroy(arena);
  return module;
}

static const HolmFormatDef FORMATS[] = {
    {.name = "bytecode",
     .summary = "MLIR bytecode",
     .suffixes = ".mlirbc",
     .recognizes = recognizes,
     .read = read_bytecode},
};

HOLM_PLUGIN(.summary = "Reads MLIR bytecode", .formats = HOLM_ROWS(FORMATS));
