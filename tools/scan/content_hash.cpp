#include "tools/scan/content_hash.hpp"

#include "events/wording.hpp"

#include <throng/audio_source.hpp>

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace throng::tools {
namespace {

constexpr int kHex = 16;

Result<ContentHash> hash_bytes(const AudioSource& source) {
  const Result<std::unique_ptr<ByteReader>> reader = source.bytes().open();
  if (!reader) return reader.error();
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (XXH3_64bits_reset(state.get()) != XXH_OK) return Error{"out of memory"};
  std::array<std::byte, 65'536> block;
  const std::int64_t size = (*reader)->size();
  for (std::int64_t offset = 0; offset < size; offset += std::ssize(block)) {
    const auto count =
        static_cast<std::size_t>(std::min<std::int64_t>(size - offset, block.size()));
    const Result<void> read = (*reader)->read(offset, std::span(block).first(count));
    if (!read) return read.error();
    XXH3_64bits_update(state.get(), block.data(), count);
  }
  return XXH3_64bits_digest(state.get());
}

std::uint64_t hash_path(std::string_view written) {
  std::string path(written);
  std::ranges::replace(path, '\\', '/');
  return XXH3_64bits(path.data(), path.size());
}

}  // namespace

Result<ContentHash> hash_file(const std::filesystem::path& file) {
  Result<ContentHash> hash = hash_bytes(file);
  if (!hash) return Error{events::to_text(file) + ": " + hash.error().message};
  return hash;
}

std::string to_hex(std::uint64_t hash) {
  std::string digits(kNoHash);
  char* const first = digits.data();
  char* const last = first + digits.size();
  std::rotate(first, std::to_chars(first, last, hash, kHex).ptr, last);
  return digits;
}

std::string write_hash(ContentHash content, std::string_view path) {
  return to_hex(content ^ hash_path(path));
}

std::optional<ContentHash> read_hash(std::string_view digits, std::string_view path) {
  if (digits.size() != kNoHash.size() || digits == kNoHash) return {};
  std::uint64_t mixed = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), mixed, kHex);
  if (read.ptr != digits.data() + digits.size()) return {};
  return mixed ^ hash_path(path);
}

}  // namespace throng::tools
