#include "tools/ending_log.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>
#include <type_traits>

namespace throng::tools {

static_assert(std::is_trivially_copyable_v<EndingLog::Entry>);

void EndingLog::set(const Entry& entry) {
  const std::size_t play = entry.play.index;
  while (play >= spilled_ + latest_.size()) {
    write(spilled_, latest_.data(), kPageEntries);
    spilled_ += kPageEntries;
    std::shift_left(latest_.begin(), latest_.end(), kPageEntries);
  }
  if (play < spilled_) return write(play, &entry, 1);
  latest_[play - spilled_] = entry;
}

Result<void> EndingLog::read(std::size_t plays,
                             const std::function<Result<void>(const Entry&)>& visit) {
  if (file_ && std::fseek(file_.get(), 0, SEEK_SET) != 0) fail();
  for (std::size_t play = 0; state_ && play < plays; ++play) {
    Entry entry;
    if (play < spilled_) {
      if (std::fread(&entry, sizeof entry, 1, file_.get()) != 1) fail();
    } else {
      entry = latest_[play - spilled_];
    }
    if (state_) state_ = visit(entry);
  }
  return state_;
}

void EndingLog::write(std::size_t first, const Entry* entries, std::size_t count) {
  if (!state_) return;
  // The `long` of Windows holds 18 million.
  if (first > static_cast<std::size_t>(std::numeric_limits<long>::max()) / sizeof(Entry)) {
    errno = EFBIG;
    return fail();
  }
  if (!file_) file_.reset(std::tmpfile());
  if (!file_ || std::fseek(file_.get(), static_cast<long>(first * sizeof(Entry)), SEEK_SET) != 0 ||
      std::fwrite(entries, sizeof(Entry), count, file_.get()) != count) {
    fail();
  }
}

void EndingLog::fail() {
  state_ = Error{"the report's temporary file failed: " + std::generic_category().message(errno)};
}

}  // namespace throng::tools
