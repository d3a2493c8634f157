#include "tools/fuzz/model.h"

#include <random>

#include "tools/fuzz/mutate.h"

namespace {

// Returns the translation of this name.
const HolmTranslationDef &Translation(Session &session,
                                      const std::string &name) {
  HolmContext *context = session.context();
  const HolmManifest *manifest =
      holm_context_provider(context, ("translation:" + name).c_str());
  const auto *translation = static_cast<const HolmTranslationDef *>(
      holm_context_open_plugin(context, manifest)->translations.rows);
  while (translation->name != name) translation++;
  return *translation;
}

// The options of a translation, where `bits` says which switches to flip.
const HolmAttr *Switches(Session &session,
                         const HolmTranslationDef &translation, size_t bits) {
  HolmContext *context = session.context();
  const HolmAttr *dict = holm_attr_dict(context, nullptr, 0);
  for (const HolmOptionDef &option : Rows<HolmOptionDef>(translation.options)) {
    if (option.kind != HOLM_OPTION_BOOL) continue;
    dict = holm_dict_with(dict, holm_str(option.name),
                          holm_attr_bool(context, IsOn(option) != (bits & 1)));
    bits >>= 1;
  }
  return dict;
}

void CheckRoundTrip(Session &session, std::string_view input,
                    const std::string &format, bool checks_ir) {
  bool is_ir = LooksLikeIr(input);
  const HolmOp *module =
      session.Read(input, is_ir ? HOLM_FORMAT_TEXT : format.c_str());
  if (!module) return;
  if (!is_ir) CheckPrinting(session, module, HOLM_PRINT_LOCATIONS, format);
  std::optional<std::string> written = session.Write(module, format.c_str());
  if (!written) return;
  const HolmOp *again = session.Read(*written, format.c_str());
  if (!again && is_ir && !checks_ir) return;
  if (!again) {
    std::string errors = session.TakeErrors();
    return Fail(format + " writes what it refuses: " + errors.substr(0, 40),
                errors);
  }
  if (!is_ir && session.Write(again, format.c_str()) != written)
    Fail(format + " changes with each writing", session.TakeErrors());
}

void CheckTranslations(Session &session, std::string_view input,
                       Format format) {
  std::mt19937 random(input.size());
  auto few_bits = [&] {
    size_t bits = random();
    return bits & random();
  };
  const HolmTranslationDef &reader = Translation(session, format.reader);
  session.TakeErrors();
  const HolmOp *module =
      LooksLikeIr(input) ? session.Read(input)
                         : reader.read(session.Source("input", input),
                                       Switches(session, reader, few_bits()));
  if (!session.Accepted(module && holm_verify(module), format.reader)) return;
  const HolmTranslationDef &writer = Translation(session, format.writer);
  const HolmAttr *switches = Switches(session, writer, few_bits());
  session.Write(
      [&](HolmSink sink) { return writer.write(module, switches, sink); },
      format.writer);
}

}  // namespace

void CheckModel(std::string_view input, Format format) {
  Session session;
  CheckRoundTrip(session, input, format.name, format.checks_ir);
  CheckTranslations(session, input, format);
}
