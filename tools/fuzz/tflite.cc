// Fuzzes the reader and the writer of .tflite files.

#include "tools/fuzz/model.h"

void Check(std::string_view input) {
  CheckModel(input, {"tflite", "tflite-flatbuffer-to-mlir",
                     "mlir-to-tflite-flatbuffer", true});
}
