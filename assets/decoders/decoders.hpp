#pragma once

#include <throng/decoder.hpp>

#include <algorithm>
#include <array>
#include <functional>

#include "assets/containers/layout.hpp"

namespace throng::assets {

using OpenedDecoder = Result<std::unique_ptr<Decoder>>;

struct DecoderChoice {
  /// Opens the one file, as often as is needed. It must outlive the decoders.
  std::function<OpenedDecoder(ByteReader&)> open;
  /// The file is known to be whole, so if it ends before its stated length, the length is wrong.
  bool may_overstate = false;
};

/// Examines the file, and chooses among the decoders that this build has.
Result<DecoderChoice> choose_decoder(ByteReader& file);

// Each exists only in a build with its library. The layout outlives the decoder.

OpenedDecoder open_sndfile(ByteReader& file, const Layout& layout);
OpenedDecoder open_flac(ByteReader& file, const Layout& layout);
OpenedDecoder open_vorbis(ByteReader& file, const Layout& layout);
OpenedDecoder open_opus(ByteReader& file, const Layout& layout);
OpenedDecoder open_mpeg(ByteReader& file, const Layout& layout);

/// Makes a decoder that has a `Result<void> open()`.
template <class Kind>
OpenedDecoder make_decoder(ByteReader& file, const Layout& layout) {
  auto decoder = std::make_unique<Kind>(file, layout);
  if (auto opened = decoder->open(); !opened) return opened.error();
  return {std::move(decoder)};
}

/// Decodes and drops frames.
inline Result<void> skip_frames(Decoder& decoder, std::int64_t frames, int channels) {
  std::array<float, 2048> scratch;
  while (frames > 0) {
    const std::int64_t room = std::min<std::int64_t>(frames, std::ssize(scratch) / channels);
    const auto read = decoder.read({scratch.data(), static_cast<std::size_t>(room * channels)});
    if (!read) return read.error();
    if (*read == 0) return Error{"is cut short"};
    frames -= *read;
  }
  return {};
}

}  // namespace throng::assets
