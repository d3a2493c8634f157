// An archive ends in a directory with an entry for each member, then in zip64
// form an end record and its locator, and last the classic end record.

#include "plugins/formats/tflite/attachment.h"

#define MEMBER_MARK "PK\3\4"
#define ENTRY_MARK "PK\1\2"
#define END_MARK "PK\5\6"
#define END64_MARK "PK\6\6"
#define LOCATOR_MARK "PK\6\7"

// The sizes of the records, and where their fields are.
enum {
  END_SIZE = 22,
  END_DIRECTORY_SIZE = 12,
  END_DIRECTORY_OFFSET = 16,
  END_COMMENT_SIZE = 20,

  END64_SIZE = 56,
  END64_DIRECTORY_SIZE = 40,
  END64_DIRECTORY_OFFSET = 48,

  LOCATOR_SIZE = 20,
  LOCATOR_OFFSET = 8,

  ENTRY_SIZE = 46,
  ENTRY_PACKED_SIZE = 20,
  ENTRY_UNPACKED_SIZE = 24,
  ENTRY_NAME_SIZE = 28,
  ENTRY_EXTRA_SIZE = 30,
  ENTRY_COMMENT_SIZE = 32,
  ENTRY_OFFSET = 42,

  EXTRA_HEADER_SIZE = 4,
  EXTRA_ZIP64 = 1,
};

// A 32-bit field with this value has the real one in a zip64 record.
static const uint64_t SEE_ZIP64 = UINT32_MAX;

// A field that holds a position.
typedef struct Position {
  size_t at;
  size_t size;
} Position;

typedef struct Directory {
  size_t start;
  size_t end;
  uint64_t stated_start;
  Position positions[3];  // Those in the end records.
  size_t num_positions;
} Directory;

static uint64_t load(HolmStr bytes, size_t at, size_t size) {
  uint64_t number = 0;
  memcpy(&number, bytes.data + at, size);
  return number;
}

static bool has_mark(HolmStr bytes, size_t at, const char *mark) {
  return holm_str_starts_with((HolmStr){bytes.data + at, bytes.size - at},
                              mark);
}

static bool find_end(HolmStr bytes, size_t *end) {
  for (size_t rest = 0; rest <= UINT16_MAX && rest + END_SIZE <= bytes.size;
       rest++) {
    *end = bytes.size - END_SIZE - rest;
    if (has_mark(bytes, *end, END_MARK) &&
        load(bytes, *end + END_COMMENT_SIZE, 2) <= rest)
      return true;
  }
  return false;
}

static bool find_directory(HolmStr bytes, Directory *directory) {
  size_t end = 0;
  if (!find_end(bytes, &end)) return false;
  uint64_t size = load(bytes, end + END_DIRECTORY_SIZE, 4);
  *directory =
      (Directory){.stated_start = load(bytes, end + END_DIRECTORY_OFFSET, 4)};
  Position *next = directory->positions;
  if (directory->stated_start != SEE_ZIP64)
    *next++ = (Position){end + END_DIRECTORY_OFFSET, 4};
  if (end >= END64_SIZE + LOCATOR_SIZE &&
      has_mark(bytes, end - LOCATOR_SIZE, LOCATOR_MARK)) {
    *next++ = (Position){end - LOCATOR_SIZE + LOCATOR_OFFSET, 8};
    end -= END64_SIZE + LOCATOR_SIZE;
    if (!has_mark(bytes, end, END64_MARK)) return false;
    *next++ = (Position){end + END64_DIRECTORY_OFFSET, 8};
    size = load(bytes, end + END64_DIRECTORY_SIZE, 8);
    directory->stated_start = load(bytes, end + END64_DIRECTORY_OFFSET, 8);
  }
  directory->num_positions = (size_t)(next - directory->positions);
  directory->start = end - size;
  directory->end = end;
  return size <= end;
}

// The zip64 field holds just those of the two sizes and the position that their
// own fields cannot.
static bool find_long_position(HolmStr bytes, size_t entry,
                               Position *position) {
  size_t at = entry + ENTRY_SIZE + load(bytes, entry + ENTRY_NAME_SIZE, 2);
  size_t end = at + load(bytes, entry + ENTRY_EXTRA_SIZE, 2);
  while (at + EXTRA_HEADER_SIZE <= end && load(bytes, at, 2) != EXTRA_ZIP64)
    at += EXTRA_HEADER_SIZE + load(bytes, at + 2, 2);
  at += EXTRA_HEADER_SIZE;
  if (load(bytes, entry + ENTRY_UNPACKED_SIZE, 4) == SEE_ZIP64) at += 8;
  if (load(bytes, entry + ENTRY_PACKED_SIZE, 4) == SEE_ZIP64) at += 8;
  *position = (Position){at, 8};
  return at + 8 <= end;
}

// Finds the position in the entry at `*at`, and steps over the entry.
static bool take_entry(HolmStr bytes, const Directory *directory, size_t *at,
                       Position *position) {
  size_t entry = *at;
  if (directory->end - entry < ENTRY_SIZE ||
      !has_mark(bytes, entry, ENTRY_MARK))
    return false;
  *at += ENTRY_SIZE + load(bytes, entry + ENTRY_NAME_SIZE, 2) +
         load(bytes, entry + ENTRY_EXTRA_SIZE, 2) +
         load(bytes, entry + ENTRY_COMMENT_SIZE, 2);
  *position = (Position){entry + ENTRY_OFFSET, 4};
  return *at <= directory->end && (load(bytes, position->at, 4) != SEE_ZIP64 ||
                                   find_long_position(bytes, entry, position));
}

static bool read_directory(HolmStr bytes, Directory *directory) {
  if (!find_directory(bytes, directory)) return false;
  uint64_t origin = directory->stated_start - directory->start;
  for (size_t at = directory->start; at < directory->end;) {
    Position position;
    if (!take_entry(bytes, directory, &at, &position)) return false;
    uint64_t member = load(bytes, position.at, position.size) - origin;
    if (member >= directory->start || !has_mark(bytes, member, MEMBER_MARK))
      return false;
  }
  return true;
}

bool attachment_is_archive(HolmStr bytes) {
  Directory directory;
  return read_directory(bytes, &directory);
}

bool attachment_is_broken_archive(HolmStr bytes) {
  size_t size = bytes.size < 2 ? bytes.size : 2;
  return size && memcmp(bytes.data, MEMBER_MARK, size) == 0 &&
         !attachment_is_archive(bytes);
}

// Adds `distance`, modulo 2^64, to a position in a copy of the directory.
static bool shift(char *copy, const Directory *directory, Position position,
                  uint64_t distance) {
  char *field = copy + (position.at - directory->start);
  uint64_t number = load((HolmStr){field, position.size}, 0, position.size);
  number += distance;
  memcpy(field, &number, position.size);
  return position.size == 8 || number < SEE_ZIP64;
}

bool attachment_move(HolmArena *arena, HolmStr bytes, uint64_t from,
                     uint64_t to, HolmStr parts[2]) {
  parts[0] = bytes;
  parts[1] = holm_str("");
  // An archive that was made on its own counts from its own start.
  Directory directory;
  if (!read_directory(bytes, &directory) ||
      directory.stated_start != from + directory.start)
    return true;

  parts[0].size = directory.start;
  parts[1] =
      (HolmStr){bytes.data + directory.start, bytes.size - directory.start};
  char *copy = holm_arena_copy(arena, parts[1]);
  parts[1].data = copy;
  uint64_t distance = to - from;
  bool fits = true;
  Position position;
  for (size_t at = directory.start;
       take_entry(bytes, &directory, &at, &position);)
    fits &= shift(copy, &directory, position, distance);
  for (size_t i = 0; i < directory.num_positions; i++)
    fits &= shift(copy, &directory, directory.positions[i], distance);
  return fits;
}
