#pragma once

#include <gtest/gtest.h>
#include <sndfile.h>

#include <span>
#include <string>

#include "tests/support/scratch_dir.hpp"

namespace throng::test {

/// The bytes of a stereo file at 44.1 kHz, in one of libsndfile's formats.
inline std::string encode(std::span<const float> stereo, int format) {
  const ScratchDir dir;
  SF_INFO info{};
  info.samplerate = 44'100;
  info.channels = 2;
  info.format = format;
  SNDFILE* file = sf_open((dir / "file").string().c_str(), SFM_WRITE, &info);
  EXPECT_NE(file, nullptr) << sf_strerror(nullptr);
  sf_write_float(file, stereo.data(), std::ssize(stereo));
  sf_close(file);
  return read_file(dir / "file");
}

}  // namespace throng::test
