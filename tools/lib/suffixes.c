#include "tools/lib/suffixes.h"

#include <ctype.h>

#include "holm/strings.h"
#include "tools/lib/gzip.h"
#include "tools/lib/paths.h"

// A plugin that owns one of these suffixes goes first.
static const struct {
  const char *suffixes;
  const char *noun;
} FOREIGN[] = {
    {".onnx .ort", "an ONNX model"},
    {".h5 .hdf5 .keras", "a Keras model"},
    {".pt .pth .pt2 .pte .ptl .torchscript", "a PyTorch model"},
    {".ckpt .index", "a checkpoint"},
    {".cpb", "a SavedModel in chunks"},
    {".bc", "bytecode"},
    {".mlmodel .mlpackage .mlmodelc", "a Core ML model"},
    {".gguf .ggml", "a GGML model"},
    {".safetensors .npy .npz", "a file of arrays"},
    {".pkl .pickle .joblib", "a Python pickle"},
    {".caffemodel .prototxt", "a Caffe model"},
    {".engine .plan .trt .uff", "a TensorRT model"},
    {".task .litertlm", "a bundle of LiteRT models"},
    {".dlc .hef .mar .mnn .neff .pdmodel .rknn .vmfb",
     "another runtime's model"},
    {".json", "JSON"},
    {".png .jpg .jpeg .gif .pdf", "a picture other than SVG or DOT"},
    {".zip .tar .tgz .7z .zst .xz .bz2 .lz4", "an archive other than gzip"},
};

const char *suffix_of(HolmArena *arena, const char *path) {
  char *name = holm_arena_copy(arena, holm_str(holm_path_base(path)));
  for (char *c = name; *c; c++) *c = (char)tolower((uint8_t)*c);
  if (gzip_owns_path(name)) *strrchr(name, '.') = '\0';
  const char *dot = strrchr(name, '.');
  return dot ? dot : "";
}

static bool is_text(const char *format) {
  return format && strcmp(format, HOLM_FORMAT_TEXT) == 0;
}

static const char *format_of_name(HolmContext *context, HolmArena *arena,
                                  const char *path) {
  const char *format = holm_format_of_path(context, path);
  const char *suffix = suffix_of(arena, path);
  for (size_t i = 0; is_text(format) && i < HOLM_COUNT(FOREIGN); i++) {
    if (!holm_words_contain(holm_str(FOREIGN[i].suffixes), holm_str(suffix)))
      continue;
    holm_file_error(context, path,
                    "the suffix '%s' stands for %s, which Holm cannot write; "
                    "choose another, such as .mlir",
                    suffix, FOREIGN[i].noun);
    return NULL;
  }
  return format;
}

const char *suffix_format(HolmContext *context, HolmArena *arena,
                          const char *path) {
  const char *format = format_of_name(context, arena, path);
  if (!is_text(format) || path_is_stream(path) ||
      strcmp(suffix_of(arena, path), "." HOLM_FORMAT_TEXT) == 0)
    return format;
  const char *target = path_resolve(arena, path);
  return target ? format_of_name(context, arena, target) : format;
}

bool suffix_names_model(HolmContext *context, const char *path) {
  const char *format = holm_format_of_path(context, path);
  const HolmFormatDef *def =
      format && !is_text(format) ? holm_format_find(context, format) : NULL;
  return def && def->read;
}

bool suffix_check_text(HolmContext *context, HolmArena *arena,
                       const char *path) {
  const char *format = suffix_format(context, arena, path);
  return is_text(format) ||
         (format && holm_file_error(context, path,
                                    "this name stands for the format '%s', but "
                                    "the file would hold MLIR text; choose "
                                    "another suffix, such as .mlir",
                                    format));
}
