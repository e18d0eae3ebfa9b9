#include "assets/sndfile_decoder.hpp"

#include <cstdio>
#include <mutex>
#include <string>

#include "assets/container.hpp"

namespace throng::assets {
namespace {

// libsndfile reads through a standard stream, which opens any Unicode path on any platform.

std::istream& cleared(void* stream) {
  auto& file = *static_cast<std::istream*>(stream);
  file.clear();
  return file;
}

sf_count_t stream_tell(void* stream) { return cleared(stream).tellg(); }

sf_count_t stream_seek(sf_count_t offset, int whence, void* stream) {
  const auto from = whence == SEEK_SET   ? std::ios::beg
                    : whence == SEEK_CUR ? std::ios::cur
                                         : std::ios::end;
  return cleared(stream).seekg(offset, from).tellg();
}

sf_count_t stream_length(void* stream) {
  const sf_count_t position = stream_tell(stream);
  const sf_count_t length = stream_seek(0, SEEK_END, stream);
  stream_seek(position, SEEK_SET, stream);
  return length;
}

sf_count_t stream_read(void* bytes, sf_count_t count, void* stream) {
  return cleared(stream).read(static_cast<char*>(bytes), count).gcount();
}

}  // namespace

Result<SndfileDecoder> SndfileDecoder::open(std::istream& file, std::int64_t file_bytes) {
  const auto format = check_container(file, file_bytes);
  if (!format) return format.error();
  stream_seek(0, SEEK_SET, &file);

  // libsndfile keeps the reason for a failed open in one variable for the whole process.
  static std::mutex open_mutex;
  const std::scoped_lock lock(open_mutex);
  SF_VIRTUAL_IO io{stream_length, stream_seek, stream_read, nullptr, stream_tell};
  SF_INFO info{};
  SNDFILE* handle = sf_open_virtual(&io, SFM_READ, &info, &file);
  if (handle == nullptr) {
    return Error{"is a damaged or unsupported " + std::string(*format) +
                 " file: " + sf_strerror(nullptr)};
  }
  SndfileDecoder decoder(handle, info);

  // By number, because libsndfile names it only from 1.1 on.
  constexpr int kMpegLayer3 = 0x0082;
  if ((info.format & SF_FORMAT_SUBMASK) == kMpegLayer3) {
    return Error{"holds MP3 data, which Throng does not read; convert it to PCM"};
  }
  return decoder;
}

std::optional<std::int64_t> SndfileDecoder::stated_frames() const noexcept {
  if (info_.frames == SF_COUNT_MAX) return std::nullopt;
  return info_.frames;
}

std::optional<LoopRegion> SndfileDecoder::stated_loop() const {
  SF_INSTRUMENT instrument{};
  const bool found = sf_command(handle_.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument);
  const auto& loop = instrument.loops[0];
  if (!found || instrument.loop_count < 1 || loop.mode == SF_LOOP_NONE) return std::nullopt;
  // libsndfile makes a WAV's end exclusive by adding 1, which wraps the largest to 0.
  const bool wrapped = loop.end == 0 && (info_.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_AIFF;
  return LoopRegion{loop.start, wrapped ? info_.frames : loop.end};
}

Result<std::int64_t> SndfileDecoder::read(std::span<float> interleaved) {
  const sf_count_t room = std::ssize(interleaved) / channels();
  const std::int64_t frames = sf_readf_float(handle_.get(), interleaved.data(), room);
  frames_read_ += frames;
  if (sf_error(handle_.get()) != SF_ERR_NO_ERROR) {
    return Error{"is damaged or cut short after frame " + std::to_string(frames_read_) + ": " +
                 sf_strerror(handle_.get())};
  }
  if (frames < room && frames_read_ < stated_frames().value_or(0)) {
    return Error{"is cut short: it has " + std::to_string(frames_read_) + " of " +
                 std::to_string(info_.frames) + " frames"};
  }
  return frames;
}

}  // namespace throng::assets
