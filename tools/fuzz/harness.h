// What the fuzz targets share: a context, and a way to report a broken promise.

#ifndef HOLM_TOOLS_FUZZ_HARNESS_H_
#define HOLM_TOOLS_FUZZ_HARNESS_H_

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "holm/holm.h"

// Each target defines this. It calls Fail for what must not happen.
void Check(std::string_view input);

// Ends the program, with `details` in the report. If HOLM_FUZZ_FINDINGS names a
// directory, it keeps the smallest input of each `kind` there and returns.
void Fail(const std::string &kind, const std::string &details);

// From now on a failure is reported with `text`, which the target has made of
// its input.
void SetSubject(std::string text);

inline HolmStr Str(std::string_view text) { return {text.data(), text.size()}; }

// The descriptors that the loader hands out.
template <typename Row>
std::vector<Row> Rows(HolmRows rows) {
  std::vector<Row> all(rows.count);
  std::copy_n(static_cast<const Row *>(rows.rows), rows.count, all.begin());
  return all;
}

// Whether a switch is on unless told otherwise.
inline bool IsOn(const HolmOptionDef &option) {
  return option.default_value && holm_str_is(Str(option.default_value), "true");
}

// A context with the bundled plugins, which collects its errors.
class Session {
 public:
  Session();
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;
  ~Session();

  HolmContext *context() const { return context_; }
  HolmArena *arena() const { return arena_; }

  HolmSource *Source(const std::string &name, std::string_view bytes) const;

  // Returns the errors since the last call, one on each line.
  std::string TakeErrors();

  // Returns `ok`, and fails if Holm refused something without saying why.
  bool Accepted(bool ok, const std::string &what);

  // These return nothing if Holm refuses, or would write megabytes.
  HolmOp *Read(std::string_view bytes, const char *format = HOLM_FORMAT_TEXT);
  std::optional<std::string> Write(const HolmOp *module, const char *format);
  std::optional<std::string> Write(const std::function<bool(HolmSink)> &write,
                                   const std::string &what);

 private:
  HolmContext *context_ = holm_context_create();
  HolmArena *arena_ = holm_arena_create();
  std::string errors_;
};

// The names of all passes and pipelines.
std::vector<std::string> PassNames(const Session &session);

// The text of a module that verifies.
std::string Print(const HolmOp *module, uint32_t flags = 0);

// Fails unless parsing what is printed gives a module that prints the same.
void CheckPrinting(Session &session, const HolmOp *module, uint32_t flags,
                   const std::string &origin);

// A directory that is empty at first, and is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  const std::string &path() const { return path_; }

  // Writes a file there, and returns its path.
  std::string Write(const std::string &name, std::string_view bytes) const;

 private:
  std::string path_;
};

#endif  // HOLM_TOOLS_FUZZ_HARNESS_H_
