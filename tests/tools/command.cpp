#include "tests/tools/command.hpp"

#include <cstdlib>
#include <stdexcept>

namespace throng::test {

Exit Command::throng(const std::string& arguments, const std::string& simd) const {
  const auto quote = [](const std::filesystem::path& path) { return '"' + path.string() + '"'; };
  std::string line = quote(THRONG_COMMAND) + ' ' + arguments + " >" + quote(streams_ / "out") +
                     " 2>" + quote(streams_ / "err");
#ifdef _WIN32
  if (!simd.empty()) line = "set THRONG_SIMD=" + simd + "&& " + line;
  const int status = std::system(('"' + line + '"').c_str());
#else
  if (!simd.empty()) line = "THRONG_SIMD=" + simd + ' ' + line;
  // NOLINTNEXTLINE(bugprone-command-processor): it is run as a user runs it.
  const int raw = std::system(line.c_str());
  const int status = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
#endif
  return {status, read_file(streams_ / "out"), read_file(streams_ / "err")};
}

void Command::write_scene(const std::string& scene) const {
  folder.write("bank.toml", "sound.tone.file = 'tone.wav'\nsound.flat.file = 'flat.wav'\n");
  folder.write("scene.toml", "bank = 'bank.toml'\n" + scene);
}

Samples Command::render(const std::string& scene, const std::string& options) const {
  write_scene(scene);
  const Exit exit = throng("render scene.toml -o out.wav --report out.json " + options);
  if (exit.status != 0) throw std::runtime_error(exit.err);
  return read_audio("out.wav")->samples;
}

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace throng::test
