// libarchive does the reading, since that faces files from anywhere. Its writer
// is not used: linked statically, it brings in XML, LZMA and ICU libraries for
// the sake of other formats.

#include "tools/plugin/tarball.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum {
  BLOCK_SIZE = 512,
  END_SIZE = 2 * BLOCK_SIZE,
  GZIP_WINDOW_BITS = 16 + MAX_WBITS,  // The 16 asks for a gzip header.
  DEFAULT_MEMORY_LEVEL = 8,
};

// The header of the POSIX ustar format. Its numbers are octal text.
typedef struct Header {
  char name[100];
  char mode[8];
  char owner[8];
  char group[8];
  char size[12];
  char time[12];
  char checksum[8];
  char type;
  char link_name[100];
  char magic[6];
  char version[2];
  char unused[247];
} Header;

_Static_assert(sizeof(Header) == BLOCK_SIZE, "a header is one block");

static size_t padded(size_t size) {
  return (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
}

static void write_header(char *out, const Member *member) {
  Header header = {.mode = "0000644",
                   .owner = "0000000",
                   .group = "0000000",
                   .time = "00000000000",
                   .type = '0',
                   .magic = "ustar",
                   .version = {'0', '0'}};
  snprintf(header.name, sizeof header.name, "%s", member->name);
  snprintf(header.size, sizeof header.size, "%011o",
           (unsigned)member->bytes.size);
  memset(header.checksum, ' ', sizeof header.checksum);
  unsigned sum = 0;
  for (size_t i = 0; i < sizeof header; i++)
    sum += ((const uint8_t *)&header)[i];
  snprintf(header.checksum, sizeof header.checksum, "%06o", sum & 0777777);
  memcpy(out, &header, sizeof header);
}

static HolmStr gzip(HolmArena *arena, HolmStr bytes) {
  z_stream stream = {.next_in = (Bytef *)bytes.data,
                     .avail_in = (uInt)bytes.size};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                   DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
    holm_out_of_memory();
  stream.avail_out = (uInt)deflateBound(&stream, bytes.size);
  char *out = HOLM_NEW(arena, char, stream.avail_out);
  stream.next_out = (Bytef *)out;
  // With room for zlib's own bound, one call ends the stream.
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) abort();
  deflateEnd(&stream);
  return (HolmStr){out, stream.total_out};
}

HolmStr tarball_build(HolmArena *arena, const Member *members, size_t count) {
  size_t size = END_SIZE;
  for (size_t i = 0; i < count; i++)
    size += BLOCK_SIZE + padded(members[i].bytes.size);
  char *tar = HOLM_NEW(arena, char, size);
  char *out = tar;
  for (size_t i = 0; i < count; i++) {
    write_header(out, &members[i]);
    memcpy(out + BLOCK_SIZE, members[i].bytes.data, members[i].bytes.size);
    out += BLOCK_SIZE + padded(members[i].bytes.size);
  }
  return gzip(arena, (HolmStr){tar, size});
}

static void free_archive(void *archive) { archive_read_free(archive); }

static const char *cause_of(struct archive *archive) {
  const char *cause = archive_error_string(archive);
  return cause ? cause : "it ends too soon";
}

// Returns what is wrong, or NULL.
static const char *read_members(HolmArena *arena, struct archive *archive,
                                MemberList *members) {
  int64_t room = TARBALL_MAX_BYTES;
  for (;;) {
    struct archive_entry *entry = NULL;
    int status = archive_read_next_header(archive, &entry);
    if (status == ARCHIVE_EOF) return NULL;
    const char *name =
        status == ARCHIVE_OK ? archive_entry_pathname(entry) : NULL;
    if (!name) return cause_of(archive);
    if (archive_entry_filetype(entry) != AE_IFREG ||
        archive_entry_hardlink(entry))
      return holm_arena_format(arena, "'%.100s' is not a plain file", name);

    int64_t size = archive_entry_size(entry);
    if (size < 0 || size > room || members->size == TARBALL_MAX_MEMBERS)
      return "it holds far more than a plugin";
    room -= size;
    Member member = {holm_arena_copy(arena, holm_str(name)),
                     {HOLM_NEW(arena, char, (size_t)size), (size_t)size}};
    if (archive_read_data(archive, (char *)member.bytes.data,
                          member.bytes.size) != size)
      return cause_of(archive);
    HOLM_PUSH(arena, members, member);
  }
}

bool tarball_read(Tool *tool, const char *path, MemberList *members) {
  const HolmSource *file = holm_source_from_file(tool->context, path);
  if (!file) return false;
  struct archive *archive = archive_read_new();
  if (!archive) holm_out_of_memory();
  holm_arena_defer(tool->arena, free_archive, archive);
  archive_read_support_filter_gzip(archive);
  archive_read_support_format_tar(archive);

  HolmStr bytes = holm_source_bytes(file);
  const char *problem =
      archive_read_open_memory(archive, bytes.data, bytes.size) == ARCHIVE_OK
          ? read_members(tool->arena, archive, members)
          : cause_of(archive);
  return !problem ||
         holm_file_error(tool->context, path,
                         "cannot read this as a plugin package: %s", problem);
}
