#include "examples/battle/options.hpp"

#include <string>

namespace battle {

throng::Result<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string flag = argv[i];
    if (flag == "-h" || flag == "--help") {
      options.help = true;
    } else if (flag == "--no-device") {
      options.use_device = false;
    } else if (flag != "-o" && flag != "--sounds") {
      return throng::Error{"unknown option \"" + flag + "\"; see --help"};
    } else if (++i == argc) {
      return throng::Error{flag + " needs a path"};
    } else if (flag == "-o") {
      options.wav = argv[i];
    } else {
      options.sounds = argv[i];
    }
  }
  return options;
}

}  // namespace battle
