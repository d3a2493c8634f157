// Fuzzes the readers and the writers of GraphDefs. A reader tells wire format
// from text format by the content.

#include "tools/fuzz/model.h"

void Check(std::string_view input) {
  CheckModel(input, {input.size() % 2 ? "graphdef" : "graphdef-text",
                     "graphdef-to-mlir", "mlir-to-graphdef", false});
}
