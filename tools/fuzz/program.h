// Well-typed modules that can be run, made of any bytes.

#ifndef HOLM_TOOLS_FUZZ_PROGRAM_H_
#define HOLM_TOOLS_FUZZ_PROGRAM_H_

#include <cstdint>
#include <string>
#include <string_view>

// Spends a byte on each choice. With none left, each is the first.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  size_t Below(size_t limit) {
    if (bytes_.empty()) return 0;
    size_t byte = static_cast<uint8_t>(bytes_[0]);
    bytes_.remove_prefix(1);
    return byte % limit;
  }

  bool OneIn(size_t count) { return Below(count) == count - 1; }

  template <typename Items>
  auto Of(const Items &items) {
    return items[Below(std::size(items))];
  }

  const char *Of(std::initializer_list<const char *> items) {
    return items.begin()[Below(items.size())];
  }

 private:
  std::string_view bytes_;
};

// The text of a module whose @main has arithmetic, variables, calls, loops that
// end, and ops on devices.
std::string WriteProgram(Choices &choices);

#endif  // HOLM_TOOLS_FUZZ_PROGRAM_H_
