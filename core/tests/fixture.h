// A context with the bundled dialects, for tests of the core's API.

#ifndef HOLM_CORE_TESTS_FIXTURE_H_
#define HOLM_CORE_TESTS_FIXTURE_H_

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "holm/holm.h"

inline std::string ToString(HolmStr str) { return {str.data, str.size}; }

class ContextTest : public testing::Test {
 protected:
  void SetUp() override {
    holm_context_allow_unknown_dialects(context, true);
    holm_context_on_diagnostic(context, Record, this);
    ASSERT_TRUE(holm_context_add_default_plugins(context));
  }

  void TearDown() override {
    holm_arena_destroy(arena);
    holm_context_destroy(context);
  }

  HolmOp *Read(const std::string &text) {
    errors.clear();
    return holm_read_text(holm_source_from_memory(
        context, "input", {text.data(), text.size()}, 1));
  }

  static std::string Print(const HolmOp *op, uint32_t flags = 0) {
    std::string text;
    auto append = [](void *user, HolmStr bytes) {
      static_cast<std::string *>(user)->append(bytes.data, bytes.size);
      return true;
    };
    holm_write_text(op, {flags, 0}, {append, &text});
    return text;
  }

  struct Error {
    std::string message;
    std::string file;
  };

  HolmContext *context = holm_context_create();
  HolmArena *arena = holm_arena_create();
  std::vector<Error> errors;  // Since the last Read.

 private:
  static void Record(void *user, const HolmDiagnostic *diagnostic) {
    if (diagnostic->severity != HOLM_SEVERITY_ERROR) return;
    static_cast<ContextTest *>(user)->errors.push_back(
        {diagnostic->message, ToString(diagnostic->file)});
  }
};

#endif  // HOLM_CORE_TESTS_FIXTURE_H_
