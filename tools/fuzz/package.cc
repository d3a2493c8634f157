// Fuzzes the reading of plugin packages.
//
// Checksums would stop nearly every changed archive at its door. So the input
// is also taken as members to pack: a form feed starts each, its first line is
// its name, and `$1` and `$2` stand for the checksums of those members.

#include <sha2.h>

#include "tools/fuzz/harness.h"

extern "C" {
#include "tools/plugin/package.h"
#include "tools/plugin/tarball.h"
}

namespace {

void CheckArchive(std::string_view bytes) {
  Session session;
  Scratch scratch;
  Tool tool = {};
  tool.context = session.context();
  tool.arena = session.arena();
  Package package = {};
  std::string path = scratch.Write("in" PACKAGE_SUFFIX, bytes);
  if (!session.Accepted(package_read(&tool, path.c_str(), &package),
                        "reading a package"))
    return;
  // Installing makes paths of the name.
  if (std::string_view(package.manifest->name).find('/') != std::string::npos)
    Fail("a package is named by a path", package.manifest->name);

  HolmStr packed = package_build(tool.arena, package.manifest, package.library);
  path = scratch.Write("out" PACKAGE_SUFFIX, {packed.data, packed.size});
  Package again = {};
  if (!package_read(&tool, path.c_str(), &again) ||
      !holm_str_equal(again.library, package.library))
    Fail("a package does not read back", session.TakeErrors());
}

std::string_view TakeUntil(std::string_view &text, char separator) {
  std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

std::string WithChecksums(std::string text,
                          const std::vector<Member> &members) {
  for (size_t i = 1; i < members.size(); i++) {
    size_t at = text.find("$" + std::to_string(i));
    if (at == std::string::npos) continue;
    char sum[SHA256_DIGEST_STRING_LENGTH];
    HolmStr bytes = members[i].bytes;
    SHA256Data(reinterpret_cast<const uint8_t *>(bytes.data), bytes.size, sum);
    text.replace(at, 2, sum);
  }
  return text;
}

}  // namespace

void Check(std::string_view input) {
  if (input.substr(0, 1) != "\f") return CheckArchive(input);
  input.remove_prefix(1);
  Session session;
  std::vector<Member> members;
  do {
    std::string_view member = TakeUntil(input, '\f');
    HolmStr name = Str(TakeUntil(member, '\n'));
    members.push_back({holm_arena_copy(session.arena(), name), Str(member)});
  } while (!input.empty());
  HolmStr &first = members[0].bytes;
  std::string index = WithChecksums({first.data, first.size}, members);
  first = Str(index);
  HolmStr archive =
      tarball_build(session.arena(), members.data(), members.size());
  CheckArchive({archive.data, archive.size});
}
