#include "tests/assets/encode.hpp"

#include <FLAC/metadata.h>
#include <FLAC/stream_encoder.h>
#include <lame/lame.h>
#include <opusenc.h>
#include <sndfile.h>
#include <vorbis/vorbisenc.h>

#include <cmath>
#include <stdexcept>

#include "tests/support/scratch_dir.hpp"

namespace throng::test {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("an encoder failed");
}

int frames_of(const Recording& audio) {
  return static_cast<int>(audio.samples.size()) / audio.channels;
}

void append(std::string& file, const unsigned char* bytes, long count) {
  file.append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

std::string encode_flac(const Recording& audio, bool in_ogg) {
  const ScratchDir dir;
  FLAC__StreamEncoder* encoder = FLAC__stream_encoder_new();
  FLAC__stream_encoder_set_streamable_subset(encoder, false);
  FLAC__stream_encoder_set_channels(encoder, audio.channels);
  FLAC__stream_encoder_set_sample_rate(encoder, audio.sample_rate);
  FLAC__stream_encoder_set_bits_per_sample(encoder, audio.bits);
  FLAC__stream_encoder_set_ogg_serial_number(encoder, audio.ogg_serial);
  FLAC__StreamMetadata* tags = FLAC__metadata_object_new(FLAC__METADATA_TYPE_VORBIS_COMMENT);
  for (std::string comment : audio.comments) {
    const FLAC__StreamMetadata_VorbisComment_Entry entry{
        static_cast<FLAC__uint32>(comment.size()), reinterpret_cast<FLAC__byte*>(comment.data())};
    require(FLAC__metadata_object_vorbiscomment_append_comment(tags, entry, true));
  }
  FLAC__stream_encoder_set_metadata(encoder, &tags, 1);
  const auto init = in_ogg ? FLAC__stream_encoder_init_ogg_file : FLAC__stream_encoder_init_file;
  require(init(encoder, (dir / "file").string().c_str(), nullptr, nullptr) == 0);

  std::vector<FLAC__int32> integers;
  integers.reserve(audio.samples.size());
  for (const double sample : audio.samples) {
    integers.push_back(static_cast<FLAC__int32>(std::lround(std::ldexp(sample, audio.bits - 1))));
  }
  require(FLAC__stream_encoder_process_interleaved(encoder, integers.data(), frames_of(audio)));
  require(FLAC__stream_encoder_finish(encoder));
  FLAC__stream_encoder_delete(encoder);
  FLAC__metadata_object_delete(tags);
  return read_file(dir / "file");
}

std::string encode_vorbis(const Recording& audio) {
  vorbis_info info;
  vorbis_comment tags;
  vorbis_dsp_state dsp;
  vorbis_block block;
  ogg_stream_state stream;
  vorbis_info_init(&info);
  require(vorbis_encode_init_vbr(&info, audio.channels, audio.sample_rate, 0.5f) == 0);
  vorbis_comment_init(&tags);
  for (const std::string& comment : audio.comments) vorbis_comment_add(&tags, comment.c_str());
  vorbis_analysis_init(&dsp, &info);
  vorbis_block_init(&dsp, &block);
  ogg_stream_init(&stream, audio.ogg_serial);

  std::string file;
  const auto write_pages = [&](auto next_page) {
    for (ogg_page page; next_page(&stream, &page) != 0;) {
      append(file, page.header, page.header_len);
      append(file, page.body, page.body_len);
    }
  };
  ogg_packet headers[3];
  vorbis_analysis_headerout(&dsp, &tags, &headers[0], &headers[1], &headers[2]);
  for (ogg_packet& header : headers) ogg_stream_packetin(&stream, &header);
  write_pages(ogg_stream_flush);

  const float* next = audio.samples.data();
  for (int left = frames_of(audio), count = 1; count > 0; left -= count) {
    count = std::min(left, 1024);
    float** planes = vorbis_analysis_buffer(&dsp, 1024);
    for (int i = 0; i < count * audio.channels; ++i) {
      planes[i % audio.channels][i / audio.channels] = *next++;
    }
    vorbis_analysis_wrote(&dsp, count);
    while (vorbis_analysis_blockout(&dsp, &block) == 1) {
      ogg_packet packet;
      vorbis_analysis(&block, &packet);
      ogg_stream_packetin(&stream, &packet);
      write_pages(ogg_stream_pageout);
    }
  }
  ogg_stream_clear(&stream);
  vorbis_block_clear(&block);
  vorbis_dsp_clear(&dsp);
  vorbis_comment_clear(&tags);
  vorbis_info_clear(&info);
  return file;
}

std::string encode_opus(const Recording& audio) {
  OggOpusComments* tags = ope_comments_create();
  for (const std::string& comment : audio.comments) ope_comments_add_string(tags, comment.c_str());
  OggOpusEnc* encoder = ope_encoder_create_pull(tags, audio.sample_rate, audio.channels,
                                                audio.channels > 2 ? 1 : 0, nullptr);
  require(encoder != nullptr);
  ope_encoder_ctl(encoder, OPE_SET_SERIALNO_REQUEST, audio.ogg_serial);
  if (audio.kilobits > 0) ope_encoder_ctl(encoder, OPUS_SET_BITRATE_REQUEST, audio.kilobits * 1000);
  if (audio.as_speech) ope_encoder_ctl(encoder, OPUS_SET_SIGNAL_REQUEST, OPUS_SIGNAL_VOICE);
  ope_encoder_write_float(encoder, audio.samples.data(), frames_of(audio));
  ope_encoder_drain(encoder);
  std::string file;
  unsigned char* page = nullptr;
  for (opus_int32 size = 0; ope_encoder_get_page(encoder, &page, &size, 1) != 0;) {
    append(file, page, size);
  }
  ope_encoder_destroy(encoder);
  ope_comments_destroy(tags);
  return file;
}

std::string encode_mp3(const Recording& audio, bool with_header) {
  lame_t lame = lame_init();
  lame_set_num_channels(lame, audio.channels);
  lame_set_in_samplerate(lame, audio.sample_rate);
  lame_set_out_samplerate(lame, audio.sample_rate);
  lame_set_VBR(lame, audio.kilobits > 0 ? vbr_off : vbr_default);
  lame_set_brate(lame, audio.kilobits);
  lame_set_bWriteVbrTag(lame, with_header);
  lame_set_error_protection(lame, audio.with_checksums);
  require(lame_init_params(lame) == 0);

  const int frames = frames_of(audio);
  std::string file(2 * static_cast<std::size_t>(frames) + 16'384, '\0');
  auto* const out = reinterpret_cast<unsigned char*>(file.data());
  const float* const in = audio.samples.data();
  int size = audio.channels == 1
                 ? lame_encode_buffer_ieee_float(lame, in, in, frames, out, 0)
                 : lame_encode_buffer_interleaved_ieee_float(lame, in, frames, out, 0);
  size += lame_encode_flush(lame, out + size, 8192);
  lame_get_lametag_frame(lame, out, file.size());
  lame_close(lame);
  return file.substr(0, static_cast<std::size_t>(size));
}

}  // namespace

std::string name_of(Kind kind) {
  constexpr const char* kNames[] = {"Wav",     "Aiff",   "ImaWav", "MsAdpcmWav", "ImaAiff", "Flac",
                                    "OggFlac", "Vorbis", "Opus",   "Mp3",        "BareMp3"};
  return kNames[static_cast<int>(kind)];
}

std::string encode(int format, const Recording& recording) {
  const ScratchDir dir;
  SF_INFO info{0, recording.sample_rate, recording.channels, format, 0, 0};
  SNDFILE* file = sf_open((dir / "file").string().c_str(), SFM_WRITE, &info);
  require(file != nullptr);
  sf_write_float(file, recording.samples.data(), std::ssize(recording.samples));
  sf_close(file);
  return read_file(dir / "file");
}

std::string encode(Kind kind, const Recording& recording) {
  switch (kind) {
    case Kind::wav:
      return encode(SF_FORMAT_WAV | SF_FORMAT_PCM_16, recording);
    case Kind::aiff:
      return encode(SF_FORMAT_AIFF | SF_FORMAT_PCM_24, recording);
    case Kind::ima_wav:
      return encode(SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, recording);
    case Kind::ms_adpcm_wav:
      return encode(SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, recording);
    case Kind::ima_aiff:
      return encode(SF_FORMAT_AIFF | SF_FORMAT_IMA_ADPCM, recording);
    case Kind::flac:
    case Kind::ogg_flac:
      return encode_flac(recording, kind == Kind::ogg_flac);
    case Kind::vorbis:
      return encode_vorbis(recording);
    case Kind::opus:
      return encode_opus(recording);
    default:
      return encode_mp3(recording, kind == Kind::mp3);
  }
}

Samples music(int frames, int channels) {
  Samples samples = noise(0.15f, static_cast<std::size_t>(frames) * channels);
  float* next = samples.data();
  for (int frame = 0; frame < frames; ++frame) {
    const double burst = std::exp(-(frame % 17'000) / 1500.0);
    const double phase = 0.03 * frame + 40 * std::sin(frame / 9000.0);
    for (int channel = 0; channel < channels; ++channel, ++next) {
      *next = static_cast<float>(*next * burst + 0.3 * std::sin(phase * (1 + 0.5 * channel)));
    }
  }
  return samples;
}

AudioSource in_memory(const std::string& bytes) {
  const auto raw = std::as_bytes(std::span(bytes));
  return AudioSource::from_memory("file", {raw.begin(), raw.end()});
}

}  // namespace throng::test
