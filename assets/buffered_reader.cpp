#include "assets/buffered_reader.hpp"

#include <algorithm>
#include <utility>

namespace throng::assets {

BufferedReader::BufferedReader(std::unique_ptr<ByteReader> file, std::int64_t buffer_bytes,
                               const std::atomic<bool>* cancelled)
    : file_(std::move(file)),
      size_(std::max<std::int64_t>(file_->size(), 0)),
      cancelled_(cancelled),
      capacity_(std::min(buffer_bytes, size_)),
      buffer_(new std::byte[static_cast<std::size_t>(capacity_)]) {}

Result<void> BufferedReader::read(std::int64_t offset, std::span<std::byte> bytes) {
  if (offset < 0 || std::cmp_greater(bytes.size(), size_ - offset)) return Error{"is cut short"};
  if (cancelled_ != nullptr && *cancelled_) status_ = Error{"was abandoned"};

  while (status_ && !bytes.empty()) {
    if (offset < begin_ || offset >= end_) {
      begin_ = offset;
      end_ = std::min(size_, offset + capacity_);
      status_ = file_->read(begin_, {buffer_.get(), static_cast<std::size_t>(end_ - begin_)});
      continue;
    }
    const std::int64_t count = std::min<std::int64_t>(std::ssize(bytes), end_ - offset);
    std::copy_n(buffer_.get() + (offset - begin_), count, bytes.data());
    bytes = bytes.subspan(static_cast<std::size_t>(count));
    offset += count;
  }
  return status_;
}

}  // namespace throng::assets
