// Fuzzes the reader and the writer of .tflite files.

#include "tools/fuzz/model.h"

void Check(std::string_view input) {
  Session session;
  CheckModel(session, input, "tflite");
  CheckTranslations(session, input, "tflite-flatbuffer-to-mlir",
                    "mlir-to-tflite-flatbuffer");
}
