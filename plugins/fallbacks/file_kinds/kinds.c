#include "plugins/fallbacks/file_kinds/kinds.h"

#include <ctype.h>
#include <strings.h>

#include "plugins/lib/base/byte_order_mark.h"

#define BYTES(literal) \
  { (literal), sizeof(literal) - 1 }
#define MODELS "MLIR text, a GraphDef, a SavedModel or a .tflite file"
#define NO_MODEL "name " MODELS
#define FOREIGN "convert it to a SavedModel or a .tflite file first"
#define RECODE(encoding) "convert it with `iconv -f " encoding " -t UTF-8`"
#define EXPAND(command) "pipe it in through `" command "`"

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
#define WEB_PAGE \
  OTHER("a web page or XML", "if it was downloaded, fetch the raw file")

// The first that matches counts. A model may have an archive after it, and the
// mark of UTF-32 starts with that of UTF-16.
static const Signature SIGNATURES[] = {
    {4, BYTES("TFL3"), OWN("a TFLite model", "tflite", FAMILY_TFLITE)},
    {0, BYTES("ML\xEFR"),
     OTHER("MLIR bytecode",
           "Holm reads text, which `tf-opt FILE -o FILE.mlir` makes of it")},
    {0, BYTES("\xFF\xFE\0\0"), OTHER("text in UTF-32", RECODE("UTF-32"))},
    {0, BYTES("\0\0\xFE\xFF"), OTHER("text in UTF-32", RECODE("UTF-32"))},
    {0, BYTES("\xFF\xFE"), OTHER("text in UTF-16", RECODE("UTF-16"))},
    {0, BYTES("\xFE\xFF"), OTHER("text in UTF-16", RECODE("UTF-16"))},
    {0, BYTES("\x1F\x8B"), OTHER("compressed with gzip", EXPAND("gzip -dc"))},
    {0, BYTES("\x28\xB5\x2F\xFD"),
     OTHER("compressed with zstd", EXPAND("zstd -dc"))},
    {0, BYTES("\xFD\x37zXZ\0"), OTHER("compressed with xz", EXPAND("xz -dc"))},
    {0, BYTES("\x04\x22\x4D\x18"),
     OTHER("compressed with lz4", EXPAND("lz4 -dc"))},
    {0, BYTES("BZh"), OTHER("compressed with bzip2", EXPAND("bzip2 -dc"))},
    {0, BYTES("PK\3\4"),
     OTHER("a zip archive",
           "unpack it, or if it is a Keras or PyTorch model, " FOREIGN)},
    {0, BYTES("7z\xBC\xAF"), OTHER("a 7z archive", "unpack it first")},
    {257, BYTES("ustar"), OTHER("a tar archive", "unpack it first")},
    {0, BYTES("\x89HDF"),
     OTHER("an HDF5 file, such as a Keras model", FOREIGN)},
    {0, BYTES("GGUF"), OTHER("a GGUF model", FOREIGN)},
    {0, BYTES("\x93NUMPY"), OTHER("a NumPy array", NO_MODEL)},
    {4, BYTES("\0\0\0\0{\""),
     OTHER("a file of safetensors, without a graph", NO_MODEL)},
    {-8, BYTES("\x57\xFB\x80\x8B\x24\x75\x47\xDB"),
     OTHER("the index of a checkpoint, without a graph",
           "name the directory of the SavedModel")},
    {0, BYTES("\177ELF"),
     OTHER("a program or a library", "a plugin goes after --load-pass=")},
    {0, BYTES("\x89PNG"), OTHER("a PNG image", NO_MODEL)},
    {0, BYTES("\xFF\xD8\xFF"), OTHER("a JPEG image", NO_MODEL)},
    {0, BYTES("GIF8"), OTHER("a GIF image", NO_MODEL)},
    {0, BYTES("%PDF-"), OTHER("a PDF document", NO_MODEL)},
    {0, BYTES("\x08\x01\x12"), SAVED_MODEL},
};

// How a text starts, in either case, after white space and `# ` comments.
static const struct {
  const char *start;
  Kind kind;
} OPENINGS[] = {
    {"version https://git-lfs",
     OTHER("a Git LFS pointer", "fetch the real file with `git lfs pull`")},
    {"<!doctype", WEB_PAGE},
    {"<html", WEB_PAGE},
    {"<?xml", WEB_PAGE},
    {"model_checkpoint_path:", OTHER("a list of checkpoints", NO_MODEL)},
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

// Whether the file starts with ASCII in units of `width` bytes, of which the
// one at `place` holds it.
static bool is_wide_text(HolmStr bytes, size_t width, size_t place) {
  size_t size = 4 * width;
  if (bytes.size < size) return false;
  for (size_t i = 0; i < size; i++) {
    int c = (uint8_t)bytes.data[i];
    if (i % width == place ? !isprint(c) && !isspace(c) : c != 0) return false;
  }
  return true;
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

// A pickle of protocol 2 to 5 says so first, and ends in a full stop.
static bool is_pickle(HolmStr bytes) {
  return bytes.size > 2 && bytes.data[0] == '\x80' && bytes.data[1] >= 2 &&
         bytes.data[1] <= 5 && bytes.data[bytes.size - 1] == '.';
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
  if (*at == '{' && *skip_space(at + 1) == '"')
    return (Kind)OTHER("JSON", "if it describes a model, " FOREIGN);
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
  if (is_wide_text(bytes, 2, 0))
    return (Kind)OTHER("text in UTF-16", RECODE("UTF-16LE"));
  if (is_wide_text(bytes, 2, 1))
    return (Kind)OTHER("text in UTF-16", RECODE("UTF-16BE"));
  if (is_wide_text(bytes, 4, 0))
    return (Kind)OTHER("text in UTF-32", RECODE("UTF-32LE"));
  if (is_wide_text(bytes, 4, 3))
    return (Kind)OTHER("text in UTF-32", RECODE("UTF-32BE"));
  if (is_binary_graph(bytes))
    return (Kind)OWN("a GraphDef", "graphdef", FAMILY_GRAPHDEF);
  if (is_onnx(bytes)) return (Kind)OTHER("an ONNX model", FOREIGN);
  if (is_pickle(bytes)) return (Kind)OTHER("a Python pickle", NO_MODEL);
  return kind_of_text(bytes);
}
