#pragma once

#include <throng/audio_source.hpp>

#include "assets/containers/layout.hpp"

// Each of these finds a file's audio and tags, and refuses a file that is not all there. The codec
// libraries cannot be left to judge: they take most cut-short files for shorter sounds.

namespace throng::assets {

/// Recognises the container by its content.
Result<Layout> examine(ByteReader& file);

// `begin` is where the container starts, after any ID3 tag.

Result<Layout> examine_wav_or_aiff(ByteReader& file, std::int64_t begin);
Result<Layout> examine_flac(ByteReader& file, std::int64_t begin);
Result<Layout> examine_ogg(ByteReader& file, std::int64_t begin);
Result<Layout> examine_mpeg(ByteReader& file, std::int64_t begin, std::int64_t end);

/// Where the first MP3 frame is, if there is one near `begin`.
std::optional<std::int64_t> find_mpeg(ByteReader& file, std::int64_t begin, std::int64_t end);
/// Whether an MP3 whose frames state no bitrate starts at `begin`.
bool is_free_format_mpeg(ByteReader& file, std::int64_t begin);

}  // namespace throng::assets
