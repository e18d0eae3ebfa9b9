#include "tests/core/fake_stream.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

namespace throng::test {
namespace {

class Reader : public StreamReader {
 public:
  explicit Reader(const FakeStream& source) : source_(source) { ++source_.open_readers; }
  ~Reader() override { --source_.open_readers; }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  Result<void> read(std::int64_t first, std::span<float> interleaved) override {
    const int channels = source_.format.channels;
    const std::int64_t end = first + std::ssize(interleaved) / channels;
    if (first < 0 || end <= first || end * channels > std::ssize(source_.samples)) {
      ADD_FAILURE() << "asked for frames " << first << " to " << end;
      return Error{"out of range"};
    }
    if (std::exchange(next_, end) != first) ++source_.seeks;
    if (source_.on_read) {
      if (auto allowed = source_.on_read(end); !allowed) return allowed;
    }
    std::copy_n(source_.samples.begin() + first * channels, interleaved.size(),
                interleaved.begin());
    return {};
  }

 private:
  const FakeStream& source_;
  std::int64_t next_ = 0;
};

}  // namespace

std::shared_ptr<FakeStream> FakeStream::of(Samples interleaved, const ClipFormat& format) {
  auto stream = std::make_shared<FakeStream>();
  stream->samples = std::move(interleaved);
  stream->format = format;
  return stream;
}

Clip FakeStream::clip() const {
  return *Clip::from_stream(shared_from_this(), std::ssize(samples) / format.channels, format);
}

Result<std::unique_ptr<StreamReader>> FakeStream::open() const {
  return {std::make_unique<Reader>(*this)};
}

}  // namespace throng::test
