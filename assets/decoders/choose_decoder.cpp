// The one file that depends on the build's THRONG_WITH_ options.

#include "assets/containers/containers.hpp"
#include "assets/decoders/decoders.hpp"

namespace throng::assets {
namespace {

using Open = OpenedDecoder (*)(ByteReader&, const Layout&);

[[maybe_unused]] Error left_out(const std::string& what, const std::string& option) {
  return {"is " + what + " file, and this build of Throng has no decoder for it; turn on " +
          option};
}

Result<Open> opener_of(Format format) {
  switch (format) {
    case Format::wav:
    case Format::aiff:
#ifdef THRONG_WITH_SNDFILE
      return open_sndfile;
#else
      return left_out(format == Format::wav ? "a WAV" : "an AIFF", "THRONG_WITH_SNDFILE");
#endif
    case Format::flac:
    case Format::ogg_flac:
#ifdef THRONG_WITH_FLAC
      return open_flac;
#else
      return left_out("a FLAC", "THRONG_WITH_FLAC");
#endif
    case Format::vorbis:
#ifdef THRONG_WITH_VORBIS
      return open_vorbis;
#else
      return left_out("an Ogg Vorbis", "THRONG_WITH_VORBIS");
#endif
    case Format::opus:
#ifdef THRONG_WITH_OPUS
      return open_opus;
#else
      return left_out("an Opus", "THRONG_WITH_OPUS");
#endif
    case Format::mpeg:
      break;
  }
#ifdef THRONG_WITH_MP3
  return open_mpeg;
#else
  return left_out("an MP3", "THRONG_WITH_MP3");
#endif
}

}  // namespace

#if !defined(THRONG_WITH_FLAC) && !defined(THRONG_WITH_VORBIS) && !defined(THRONG_WITH_OPUS)
// Such a build has no libogg to look inside with.
Result<Layout> examine_ogg(ByteReader&, std::int64_t) {
  return left_out("an Ogg", "THRONG_WITH_VORBIS, THRONG_WITH_OPUS or THRONG_WITH_FLAC");
}
#endif

Result<DecoderChoice> choose_decoder(ByteReader& file) {
  auto layout = examine(file);
  if (!layout) return layout.error();
  const auto open = opener_of(layout->format);
  if (!open) return open.error();
  DecoderChoice choice{{}, layout->format == Format::vorbis};
  choice.open = [open = *open, layout = std::move(*layout)](ByteReader& reader) {
    return open(reader, layout);
  };
  return choice;
}

}  // namespace throng::assets
