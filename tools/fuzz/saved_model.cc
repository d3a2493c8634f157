// Fuzzes the main file of a SavedModel, in wire format or in text format. What
// is written from it must be read.

#include "tools/fuzz/harness.h"

namespace {

constexpr char kFormat[] = "saved_model";

HolmOp *ReadDirectory(Session &session, const Scratch &directory) {
  HolmContext *context = session.context();
  const char *file = holm_format_main_file(context, directory.path().c_str());
  HolmOp *module = holm_read(holm_source_from_file(context, file), kFormat);
  session.Accepted(module, "reading a SavedModel");
  return module;
}

}  // namespace

void Check(std::string_view input) {
  Session session;
  Scratch in;
  in.Write(input.size() % 2 ? "saved_model.pb" : "saved_model.pbtxt", input);
  const HolmOp *module = ReadDirectory(session, in);
  if (!module) return;
  CheckPrinting(session, module, HOLM_PRINT_LOCATIONS, kFormat);

  Scratch out;
  bool is_written = holm_write_directory(module, kFormat, out.path().c_str());
  if (session.Accepted(is_written, "writing a SavedModel") &&
      !ReadDirectory(session, out)) {
    std::string errors = session.TakeErrors();
    Fail("saved_model writes what it refuses: " + errors.substr(0, 40), errors);
  }
}
