#include "plugins/fallbacks/file_kinds/kinds.h"

#include <ctype.h>
#include <strings.h>

#include "plugins/lib/base/byte_order_mark.h"

#define BYTES(literal) \
  { (literal), sizeof(literal) - 1 }
#define NAME_MODEL "name the directory of the SavedModel"
#define FOREIGN "convert it to a SavedModel or a .tflite file first"

enum { SNIFFED_SIZE = 512 };

// Bytes at a fixed place, which counts from the end if it is negative.
typedef struct Signature {
  ptrdiff_t offset;
  HolmStr magic;
  Kind kind;
} Signature;

#define OTHER(what, remedy) \
  { .noun = (what), .advice = (remedy) }
#define OWN(what, format, own_family) \
  { (what), "read it with `holm-opt --input-format=" format "`", own_family }
#define MLIR_TEXT OWN("MLIR text", "mlir", FAMILY_MLIR)
#define TEXT_GRAPH \
  OWN("a GraphDef in text format", "graphdef-text", FAMILY_GRAPHDEF)
#define SAVED_MODEL                                                        \
  {                                                                        \
    "the main file of a SavedModel",                                       \
        "keep its name saved_model.pb or saved_model.pbtxt, and give its " \
        "directory to holm-opt",                                           \
        FAMILY_SAVED_MODEL                                                 \
  }
#define WIDE_TEXT OTHER("text in UTF-16 or UTF-32", "convert it to UTF-8")

// Only what someone may well take for a model that Holm reads. The first that
// matches counts, as a model may have an archive after it.
static const Signature SIGNATURES[] = {
    {4, BYTES("TFL3"), OWN("a TFLite model", "tflite", FAMILY_TFLITE)},
    {0, BYTES("ML\xEFR"), OWN("MLIR bytecode", "bytecode", FAMILY_BYTECODE)},
    {0, BYTES("\xFF\xFE"), WIDE_TEXT},
    {0, BYTES("\xFE\xFF"), WIDE_TEXT},
    {0, BYTES("\x1F\x8B"),
     OTHER("compressed with gzip", "pipe it in through `gzip -dc`")},
    {0, BYTES("PK\3\4"),
     OTHER("a zip archive",
           "unpack it, or if it is a Keras or PyTorch model, " FOREIGN)},
    {0, BYTES("\x89HDF"),
     OTHER("an HDF5 file, such as a Keras model", FOREIGN)},
    {-8, BYTES("\x57\xFB\x80\x8B\x24\x75\x47\xDB"),
     OTHER("the index of a checkpoint, without a graph", NAME_MODEL)},
    {0, BYTES("\177ELF"),
     OTHER("a program or a library", "a plugin goes after --load-pass=")},
    {0, BYTES("\x08\x01\x12"), SAVED_MODEL},
};

// How a text starts, in either case, after white space and `# ` comments.
static const struct {
  const char *start;
  Kind kind;
} OPENINGS[] = {
    {"version https://git-lfs",
     OTHER("a Git LFS pointer", "fetch the real file with `git lfs pull`")},
    {"model_checkpoint_path:", OTHER("a list of checkpoints", NAME_MODEL)},
    {"saved_model_schema_version:", SAVED_MODEL},
    {"meta_graphs {", SAVED_MODEL},
    {"node {", TEXT_GRAPH},
    {"node{", TEXT_GRAPH},
    {"node:", TEXT_GRAPH},
    {"library {", TEXT_GRAPH},
    {"versions {", TEXT_GRAPH},
    {"//", MLIR_TEXT},
    {"module", MLIR_TEXT},
    {"func", MLIR_TEXT},
    {"#loc", MLIR_TEXT},
    {"\"builtin.module\"", MLIR_TEXT},
};

static bool has_signature(HolmStr bytes, const Signature *signature) {
  size_t at =
      (signature->offset < 0 ? bytes.size : 0) + (size_t)signature->offset;
  return at < bytes.size && signature->magic.size <= bytes.size - at &&
         memcmp(bytes.data + at, signature->magic.data,
                signature->magic.size) == 0;
}

// An ONNX model starts with its small version, and then a field up to the
// graph.
static bool is_onnx(HolmStr bytes) {
  return bytes.size > 2 && bytes.data[0] == '\x08' && bytes.data[1] > 1 &&
         bytes.data[1] < ' ' && bytes.data[2] &&
         strchr("\x12\x1A\x22\x28\x32\x3A", bytes.data[2]);
}

// A GraphDef starts with a node, which has a name and then an op.
static bool is_binary_graph(HolmStr bytes) {
  size_t size = bytes.size < SNIFFED_SIZE ? bytes.size : SNIFFED_SIZE;
  size_t at = 1;
  while (at < size && bytes.data[at] & 0x80) at++;
  if (at + 2 >= size || bytes.data[0] != '\n' || bytes.data[at + 1] != '\n')
    return false;
  size_t op_at = at + 3 + (uint8_t)bytes.data[at + 2];
  return op_at < size && bytes.data[op_at] == '\x12';
}

static const char *skip_space(const char *at) {
  return at + strspn(at, " \t\r\n");
}

static const char *first_word(HolmStr bytes) {
  const char *at = bytes.data;
  if (holm_str_starts_with(bytes, BYTE_ORDER_MARK))
    at += strlen(BYTE_ORDER_MARK);
  for (at = skip_space(at); at[0] == '#' && isspace((uint8_t)at[1]);)
    at = skip_space(at + strcspn(at, "\r\n"));
  return at;
}

static Kind kind_of_text(HolmStr bytes) {
  const char *at = first_word(bytes);
  for (size_t i = 0; i < HOLM_COUNT(OPENINGS); i++) {
    if (!strncasecmp(at, OPENINGS[i].start, strlen(OPENINGS[i].start)))
      return OPENINGS[i].kind;
  }
  return (Kind){0};
}

bool kind_is_binary(HolmStr bytes) {
  for (size_t i = 0; i < bytes.size && i < SNIFFED_SIZE; i++) {
    int c = (uint8_t)bytes.data[i];
    if (c == '"' || c == '/' || c == '#') break;
    if (c < ' ' && !isspace(c) && c != '\033') return true;
  }
  return false;
}

Kind kind_of(HolmStr bytes) {
  for (size_t i = 0; i < HOLM_COUNT(SIGNATURES); i++) {
    if (has_signature(bytes, &SIGNATURES[i])) return SIGNATURES[i].kind;
  }
  if (is_binary_graph(bytes))
    return (Kind)OWN("a GraphDef", "graphdef", FAMILY_GRAPHDEF);
  if (is_onnx(bytes)) return (Kind)OTHER("an ONNX model", FOREIGN);
  return kind_of_text(bytes);
}
