// Stands in for libFuzzer in an ordinary build: checks each file that is named.

#include <cstdio>
#include <fstream>
#include <sstream>

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size);

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    std::ifstream file(argv[i], std::ios::binary);
    if (!file) {
      std::perror(argv[i]);
      return 1;
    }
    std::fprintf(stderr, "%s\n", argv[i]);
    std::ostringstream content;
    content << file.rdbuf();
    std::string input = content.str();
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
  return 0;
}
