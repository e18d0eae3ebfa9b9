#pragma once

#include "tests/events/bank_folder.hpp"

#include <throng/audio_file.hpp>

#include <string>

namespace throng::test {

struct Exit {
  int status;
  std::string out;
  std::string err;
};

/// Runs the built `throng` program, as a process, in a folder with some audio.
class Command : public InBankFolder {
 protected:
  /// `simd` is the value of THRONG_SIMD.
  Exit throng(const std::string& arguments, const std::string& simd = "") const;

  /// Renders scene.toml to out.wav and out.json, and gives the samples. Throws if that fails.
  /// The scene has the sounds `tone` and `flat`.
  Samples render(const std::string& scene, const std::string& options = "") const;
  void write_scene(const std::string& scene) const;

 private:
  ScratchDir streams_;
};

bool contains(const std::string& text, const std::string& part);

}  // namespace throng::test
