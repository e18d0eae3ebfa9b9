#include "events/file_stamp.hpp"

#include <system_error>

namespace throng::events {

FileStamp stamp_of(const std::filesystem::path& path) {
  if (path.empty()) return {};
  // On an error, each gives a value that no file has.
  std::error_code ignored;
  return {path, std::filesystem::file_size(path, ignored),
          std::filesystem::last_write_time(path, ignored)};
}

}  // namespace throng::events
