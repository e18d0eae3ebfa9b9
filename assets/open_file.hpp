#pragma once

#include <throng/decoder.hpp>

#include <atomic>
#include <new>

#include "assets/buffered_reader.hpp"
#include "assets/decoders/decoders.hpp"

namespace throng::assets {

/// What the first opening of a file finds out, so that later ones need not. Immutable after that.
struct KnownFile {
  AudioSource source;
  std::int64_t bytes = 0;
  DecoderChoice decoder{};
  AudioInfo info{};
};

/// A decoder, ours or the game's, held to its word. Errors give only the cause.
class OpenFile {
 public:
  /// Leaves `info()` complete. Reading fails once `*cancelled`, which may be null, is true.
  static Result<OpenFile> open(const AudioSource& source, const Codecs& codecs,
                               const std::atomic<bool>* cancelled = nullptr);
  /// Opens the file again, quickly and in little memory.
  static Result<OpenFile> reopen(std::shared_ptr<const KnownFile> known);

  const std::shared_ptr<const KnownFile>& known() const noexcept { return known_; }
  const AudioInfo& info() const noexcept { return known_->info; }

  /// Makes sure that the last frame is there, without decoding the others.
  Result<void> check_end();
  /// Reads as many whole frames as fit, fewer only at the end, and gives their number.
  Result<std::int64_t> read(std::span<float> interleaved);
  Result<void> seek(std::int64_t frame);

 private:
  explicit OpenFile(std::shared_ptr<const KnownFile> known) : known_(std::move(known)) {}

  Result<void> open_bytes(std::int64_t buffer_bytes, const std::atomic<bool>* cancelled);
  Result<void> open_decoder();
  Result<std::int64_t> decode(std::span<float> interleaved);
  Result<std::int64_t> count_frames();
  Result<void> find_length(KnownFile& known);

  /// If the bytes could not be read, that is the cause, whatever a decoder made of it.
  template <class T>
  Result<T> checked(Result<T> result) const {
    if (!bytes_->status()) return bytes_->status().error();
    return result;
  }

  // Each refers to the one before.
  std::shared_ptr<const KnownFile> known_;
  std::unique_ptr<BufferedReader> bytes_;
  std::unique_ptr<Decoder> decoder_;
  std::int64_t position_ = 0;
  bool has_checked_end_ = false;
};

/// Runs `work` and names the file in any error. A file decides how much is allocated, so running
/// out is an error too.
template <class Work>
auto naming(const AudioSource& source, Work work) -> decltype(work()) {
  try {
    auto result = work();
    if (!result) return Error{source.bytes().name() + ": " + result.error().message};
    return result;
  } catch (const std::bad_alloc&) {
    return Error{source.bytes().name() + ": does not fit in memory"};
  }
}

}  // namespace throng::assets
