#include "bench/files/bare_toml.hpp"

#include <toml++/toml.h>

#include <fstream>
#include <string>

namespace throng::bench {

std::size_t count_parsed_events(const std::filesystem::path& file) {
  std::string text(std::filesystem::file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
  const toml::table root = toml::parse(text);
  return root["event"].as_table()->size();
}

}  // namespace throng::bench
