#include "assets/load_clip.hpp"

#include <throng/ranges.hpp>
#include <throng/stream.hpp>
#include <throng/stream_thread.hpp>

#include "assets/channels.hpp"
#include "assets/file_source.hpp"
#include "assets/open_file.hpp"

namespace throng {
namespace assets {
namespace {

using std::to_string;

/// A file's frames with the channels of its clip. Errors give only the cause.
class FoldedReader : public StreamReader {
 public:
  FoldedReader(OpenFile file, int channels)
      : file_(std::move(file)),
        channels_in_(static_cast<std::size_t>(file_.info().channels)),
        channels_out_(static_cast<std::size_t>(channels)),
        fold_(file_.info().speakers, channels) {}

  Result<void> read(std::int64_t first, std::span<float> interleaved) override {
    if (auto sought = file_.seek(first); !sought) return sought;
    if (channels_in_ == channels_out_) return fill(interleaved);

    std::array<float, 2048> scratch;
    while (!interleaved.empty()) {
      const std::size_t frames =
          std::min(scratch.size() / channels_in_, interleaved.size() / channels_out_);
      const std::span unfolded(scratch.data(), frames * channels_in_);
      if (auto filled = fill(unfolded); !filled) return filled;
      fold_.apply(unfolded, interleaved.first(frames * channels_out_));
      interleaved = interleaved.subspan(frames * channels_out_);
    }
    return {};
  }

 protected:
  const KnownFile& known() const noexcept { return *file_.known(); }

 private:
  Result<void> fill(std::span<float> samples) {
    if (auto frames = file_.read(samples); !frames) return frames.error();
    return {};
  }

  OpenFile file_;
  std::size_t channels_in_;
  std::size_t channels_out_;
  Fold fold_;
};

class LoadReader final : public FoldedReader {
 public:
  LoadReader(OpenFile file, int channels, LoadWatch& watch)
      : FoldedReader(std::move(file), channels), watch_(watch) {}

  Result<void> read(std::int64_t first, std::span<float> interleaved) override {
    // A decoder may go a long way without reading a byte.
    if (watch_.cancelled != nullptr && *watch_.cancelled) return Error{"was abandoned"};
    watch_.fraction = static_cast<double>(first) / static_cast<double>(known().info.frames);
    return FoldedReader::read(first, interleaved);
  }

 private:
  LoadWatch& watch_;
};

class VoiceReader final : public FoldedReader {
 public:
  using FoldedReader::FoldedReader;

  Result<void> read(std::int64_t first, std::span<float> interleaved) override {
    return naming(known().source, [&] { return FoldedReader::read(first, interleaved); });
  }
};

class FileStream final : public StreamSource {
 public:
  FileStream(std::shared_ptr<const KnownFile> known, int channels)
      : known_(std::move(known)), channels_(channels) {}

  std::string name() const override { return known_->source.bytes().name(); }

  Result<std::unique_ptr<StreamReader>> open() const override {
    return naming(known_->source, [&]() -> Result<std::unique_ptr<StreamReader>> {
      auto file = OpenFile::reopen(known_);
      if (!file) return file.error();
      return {std::make_unique<VoiceReader>(std::move(*file), channels_)};
    });
  }

  std::shared_ptr<void> start_feeding(Mixer& mixer) const override {
    return start_stream_thread(mixer);
  }

 private:
  std::shared_ptr<const KnownFile> known_;
  int channels_;
};

/// Whether a load may allocate before it has seen the last frame: the file is large enough to hold
/// the audio at an ordinary compression, or the audio is small.
bool is_plausible(const KnownFile& file) {
  constexpr std::int64_t kSamplesPerByte = 16;
  constexpr std::int64_t kSmallSamples = 1 << 20;
  return file.info.frames <=
         std::max(kSmallSamples, file.bytes * kSamplesPerByte) / file.info.channels;
}

Result<OpenFile> open_for_clip(const AudioSource& source, const LoadOptions& options,
                               const LoadWatch& watch) {
  auto file = OpenFile::open(source, options.codecs, watch.cancelled);
  if (!file) return file;
  if (options.stream || !is_plausible(*file->known())) {
    if (auto whole = file->check_end(); !whole) return whole.error();
  }
  const std::int64_t frames = file->info().frames;
  if (frames == 0) return Error{"has no audio frames"};
  if (frames > kStreamFramesRange.max) {
    return Error{"is too long even to stream: it has " + to_string(frames) +
                 " frames, and the limit is " + to_string(kStreamFramesRange.max)};
  }
  if (frames > kClipFramesRange.max && !options.stream) {
    return Error{"is too long to load: it has " + to_string(frames) + " frames, and the limit is " +
                 to_string(kClipFramesRange.max) + "; stream it with stream = true"};
  }
  return file;
}

}  // namespace

Result<Clip> load_watched(const AudioSource& source, const LoadOptions& options, LoadWatch& watch) {
  auto file = naming(source, [&] {
    // A stream keeps what it learns now, which would be wrong for a later version of the file.
    return open_for_clip(options.stream ? pinned(source) : source, options, watch);
  });
  if (!file) return file.error();
  const std::shared_ptr<const KnownFile> known = file->known();
  const AudioInfo& info = known->info;
  const ClipFormat format{info.sample_rate, options.mono ? 1 : std::min(info.channels, 2),
                          info.loop};

  if (options.stream) {
    return Clip::from_stream(std::make_shared<FileStream>(known, format.channels), info.frames,
                             format);
  }
  return naming(source, [&] {
    LoadReader reader(std::move(*file), format.channels, watch);
    return Clip::from_reader(reader, info.frames, format);
  });
}

}  // namespace assets

Result<Clip> load_clip(const AudioSource& source, const LoadOptions& options) {
  assets::LoadWatch unwatched;
  return assets::load_watched(source, options, unwatched);
}

}  // namespace throng
