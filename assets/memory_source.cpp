#include <throng/audio_source.hpp>

#include <algorithm>

namespace throng {
namespace {

class MemoryReader final : public ByteReader {
 public:
  explicit MemoryReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  std::int64_t size() const override { return std::ssize(bytes_); }

  Result<void> read(std::int64_t offset, std::span<std::byte> bytes) override {
    std::copy_n(bytes_.data() + offset, bytes.size(), bytes.data());
    return {};
  }

 private:
  std::span<const std::byte> bytes_;
};

/// `Bytes` is a vector or a span.
template <class Bytes>
class MemorySource final : public ByteSource {
 public:
  MemorySource(std::string name, Bytes bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

  std::string name() const override { return name_; }
  Result<std::unique_ptr<ByteReader>> open() const override {
    return {std::make_unique<MemoryReader>(bytes_)};
  }

 private:
  std::string name_;
  Bytes bytes_;
};

}  // namespace

AudioSource AudioSource::from_memory(std::string name, std::vector<std::byte> bytes) {
  return std::make_shared<MemorySource<decltype(bytes)>>(std::move(name), std::move(bytes));
}

AudioSource AudioSource::borrow_memory(std::string name, std::span<const std::byte> bytes) {
  return std::make_shared<MemorySource<decltype(bytes)>>(std::move(name), bytes);
}

}  // namespace throng
