#include "tools/ending_log.hpp"

#include "tools/cue.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>
#include <type_traits>

namespace throng::tools {

static_assert(std::is_trivially_copyable_v<EndingLog::Entry>);
static_assert(kMaxSteps * sizeof(EndingLog::Entry) < std::numeric_limits<std::int32_t>::max(),
              "An offset must fit the long of Windows");

void EndingLog::set(std::size_t play, const Ending& ending) {
  while (play >= spilled_ + latest_.size()) {
    write(spilled_, latest_.data(), kPageEntries);
    spilled_ += kPageEntries;
    std::fill(std::shift_left(latest_.begin(), latest_.end(), kPageEntries), latest_.end(),
              std::nullopt);
  }
  const Entry entry = ending;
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
    } else if (play - spilled_ < latest_.size()) {
      entry = latest_[play - spilled_];
    }
    if (state_) state_ = visit(entry);
  }
  return state_;
}

void EndingLog::write(std::size_t first, const Entry* entries, std::size_t count) {
  if (!state_) return;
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
