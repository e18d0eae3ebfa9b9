#pragma once

#include <throng/result.hpp>

#include <cstdint>
#include <istream>
#include <string_view>

namespace throng::assets {

/// Gives the name of the file's format, if it is one that we read and its audio is all there.
///
/// libsndfile cannot be left to judge: it opens a cut-short WAV or AIFF as a shorter sound, and
/// can end Ogg and MP3 files early, all without an error.
Result<std::string_view> check_container(std::istream& file, std::int64_t file_bytes);

}  // namespace throng::assets
