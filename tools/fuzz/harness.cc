#include "tools/fuzz/harness.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

namespace {

// A short module may rightly stand for a model of gigabytes.
constexpr size_t kMaxOutput = 1 << 20;

std::string_view current_input;

void WriteFile(const std::string &path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

void Collect(void *errors, const HolmDiagnostic *diagnostic) {
  if (diagnostic->severity == HOLM_SEVERITY_ERROR)
    static_cast<std::string *>(errors)->append(diagnostic->message) += '\n';
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  current_input = {data, size};
  Check(current_input);
  return 0;
}

void SetSubject(std::string text) {
  static std::string subject;
  subject = std::move(text);
  current_input = subject;
}

void Fail(const std::string &kind, const std::string &details) {
  const char *findings = std::getenv("HOLM_FUZZ_FINDINGS");
  if (!findings) {
    std::cerr << current_input << "\nFAILED on that input: " << kind << '\n'
              << details << '\n';
    std::abort();
  }
  std::string name = kind.substr(0, 120);
  std::replace_if(
      name.begin(), name.end(), [](uint8_t c) { return !std::isalpha(c); },
      '_');
  std::string path = findings + ("/" + name);
  std::error_code absent;
  if (std::filesystem::file_size(path, absent) <= current_input.size()) return;
  WriteFile(path, current_input);
  WriteFile(path + ".txt", kind + "\n" + details);
}

Session::Session() {
  holm_context_on_diagnostic(context_, Collect, &errors_);
  holm_context_allow_unknown_dialects(context_, true);
  if (!holm_context_add_default_plugins(context_))
    Fail("the plugins are damaged", TakeErrors());
}

Session::~Session() {
  holm_arena_destroy(arena_);
  holm_context_destroy(context_);
}

HolmSource *Session::Source(const std::string &name,
                            std::string_view bytes) const {
  return holm_source_from_memory(context_, name.c_str(), Str(bytes), 1);
}

std::string Session::TakeErrors() { return std::exchange(errors_, ""); }

bool Session::Accepted(bool ok, const std::string &what) {
  if (!ok && errors_.empty()) Fail(what + " fails without an error", "");
  return ok;
}

HolmOp *Session::Read(std::string_view bytes, const char *format) {
  errors_.clear();
  HolmOp *module = holm_read(Source("input", bytes), format);
  Accepted(module, std::string("reading ") + format);
  return module;
}

std::optional<std::string> Session::Write(
    const std::function<bool(HolmSink)> &write, const std::string &what) {
  errors_.clear();
  std::string bytes;
  auto append = [](void *user, HolmStr more) {
    auto *all = static_cast<std::string *>(user);
    all->append(more.data, std::min(more.size, kMaxOutput));
    return all->size() < kMaxOutput;
  };
  bool ok = write({append, &bytes});
  if (bytes.size() >= kMaxOutput || !Accepted(ok, what)) return {};
  return bytes;
}

std::optional<std::string> Session::Write(const HolmOp *module,
                                          const char *format) {
  auto write = [&](HolmSink sink) {
    return holm_write(module, format, {HOLM_PRINT_VERIFIED, 0}, sink);
  };
  return Write(write, std::string("writing ") + format);
}

std::vector<std::string> PassNames(const Session &session) {
  std::vector<std::string> names;
  for (size_t i = 0; i < holm_context_num_plugins(session.context()); i++) {
    HolmNameList provides = holm_context_plugin(session.context(), i)->provides;
    for (size_t j = 0; j < provides.size; j++) {
      std::string_view capability = provides.data[j];
      size_t colon = capability.find(':');
      std::string_view kind = capability.substr(0, colon);
      if (kind == "pass" || kind == "pipeline")
        names.emplace_back(capability.substr(colon + 1));
    }
  }
  if (names.empty()) Fail("no pass was found", "Run this through Bazel.");
  return names;
}

std::string Print(const HolmOp *module, uint32_t flags) {
  std::string text;
  auto append = [](void *user, HolmStr bytes) {
    static_cast<std::string *>(user)->append(bytes.data, bytes.size);
    return true;
  };
  holm_write_text(module, {flags | HOLM_PRINT_VERIFIED, 0}, {append, &text});
  return text;
}

void CheckPrinting(Session &session, const HolmOp *module, uint32_t flags,
                   const std::string &origin) {
  std::string text = Print(module, flags);
  HolmOp *again = session.Read(text);
  if (!again) {
    std::string errors = session.TakeErrors();
    return Fail(origin + " prints what does not parse: " + errors.substr(0, 40),
                errors + text);
  }
  std::string second = Print(again, flags);
  if (second != text)
    Fail(origin + " prints what parses otherwise",
         text + "// -----\n" + second);
  holm_op_erase(again);
}

Scratch::Scratch() {
  const char *root = std::getenv("TEST_TMPDIR");
  path_ = (root ? root : std::filesystem::temp_directory_path()) /
          "holm-fuzz.XXXXXX";
  if (!mkdtemp(path_.data())) {
    std::perror(path_.c_str());
    std::abort();
  }
}

Scratch::~Scratch() { std::filesystem::remove_all(path_); }

std::string Scratch::Write(const std::string &name,
                           std::string_view bytes) const {
  std::string path = path_ + "/" + name;
  WriteFile(path, bytes);
  return path;
}
