// Fuzzes the reader of checkpoints. An input is an index and then its one
// shard. Each tensor must be read or refused, with an error.
//
// Hardly a mutant would pass the checksum of a block, so a second try has those
// made right.

#include <cstring>

#include "plugins/formats/checkpoint/checkpoint.h"
#include "plugins/formats/checkpoint/crc32c.h"
#include "tools/fuzz/harness.h"

namespace {

constexpr std::string_view kMagic = "\x57\xfb\x80\x8b\x24\x75\x47\xdb";
constexpr size_t kFooterSize = 48, kTrailerSize = 5;

uint64_t TakeVarint(std::string_view &bytes) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) break;
  }
  return value;
}

void Seal(std::string &index, uint64_t offset, uint64_t size) {
  if (offset > index.size() || size > index.size() ||
      offset + size + kTrailerSize > index.size())
    return;
  uint32_t crc =
      crc32c_mask(crc32c_extend(0, {index.data() + offset, size + 1}));
  std::memcpy(index.data() + offset + size + 1, &crc, sizeof crc);
}

// A small index has one block of rows, before the two that the footer locates.
std::string Sealed(std::string index) {
  if (index.size() < kFooterSize) return index;
  std::string copy = index.substr(index.size() - kFooterSize);
  std::string_view footer = copy;
  for (int block = 0; block < 2; block++) {
    uint64_t offset = TakeVarint(footer);
    if (!block) Seal(index, 0, offset - kTrailerSize);
    Seal(index, offset, TakeVarint(footer));
  }
  return index;
}

void ReadAll(std::string_view index, std::string_view shard) {
  Session session;
  Scratch directory;
  std::string path = directory.Write("model.index", index);
  directory.Write("model.data-00000-of-00001", shard);
  Checkpoint *checkpoint =
      checkpoint_open(session.arena(), session.context(), path.c_str());
  if (!session.Accepted(checkpoint, "opening a checkpoint")) return;
  CheckpointEntries entries = checkpoint_entries(checkpoint);
  for (size_t i = 0; i < entries.size; i++) {
    const CheckpointEntry &entry = entries.data[i];
    const HolmAttr *value = checkpoint_read(checkpoint, entry.name, Str(""));
    if (session.Accepted(value, "reading a tensor") &&
        holm_attr_type(value) != entry.type)
      Fail("a tensor has another type than its entry",
           holm_type_text(entry.type));
    session.TakeErrors();
    session.Accepted(checkpoint_read(checkpoint, entry.name, Str("6 2 1,4:-")),
                     "reading a slice");
    session.TakeErrors();
  }
}

}  // namespace

void Check(std::string_view input) {
  size_t end = input.find(kMagic);
  end = end == std::string_view::npos ? input.size() : end + kMagic.size();
  ReadAll(input.substr(0, end), input.substr(end));
  ReadAll(Sealed(std::string(input.substr(0, end))), input.substr(end));
}
