#include "bench/engines/contenders.hpp"

#include <cstdlib>
#include <utility>

namespace throng::bench {

#ifndef THRONG_HAVE_OPENAL
MadeEngine make_openal(const Work&, const std::string&) { return Error{"no OpenAL Soft"}; }
#endif
#ifndef THRONG_HAVE_FAUDIO
MadeEngine make_faudio(const Work&) { return Error{"no FAudio"}; }
#endif

namespace {

void set_environment(const char* name, const char* value) {
#ifdef _WIN32
  _putenv_s(name, value);
#else
  setenv(name, value, 1);
#endif
}

Contender try_out(std::string id, std::function<MadeEngine(const Work&)> make) {
  const Work work{.clips = {std::vector<float>(1000)}, .voices = {VoiceSpec{}}};
  const MadeEngine engine = make(work);
  if (!engine) return {std::move(id), engine.error().message};
  return {std::move(id), (*engine)->name(), std::move(make)};
}

Contender try_openal(std::string id, const char* resampler) {
  return try_out(std::move(id), [=](const Work& work) { return make_openal(work, resampler); });
}

}  // namespace

MadeEngine Contender::play(const Work& work) const {
  MadeEngine engine = make(work);
  for (std::size_t i = 0; engine && i < work.voices.size(); ++i) (*engine)->start(i);
  return engine;
}

std::vector<Contender> Contenders::present() const {
  std::vector<Contender> all = throng;
  for (const Contender* peer : {&faudio, &openal_default, &openal_sinc_fast, &openal_sinc}) {
    if (peer->make) all.push_back(*peer);
  }
  return all;
}

Contenders find_contenders(Simd max_simd) {
  // Keeps the peers away from the machine's sound devices.
  set_environment("ALSOFT_DRIVERS", "null");
  set_environment("SDL_AUDIODRIVER", "dummy");
  set_environment("SDL_AUDIO_DRIVER", "dummy");  // SDL 3

  Contenders contenders;
  for (const Simd simd : supported_simd()) {
    if (simd > max_simd) break;
    contenders.simd = simd;
    contenders.throng.insert(
        contenders.throng.begin(),
        try_out(throng_id(simd), [=](const Work& work) { return make_throng(work, simd); }));
  }
  contenders.openal_default = try_openal("openal_default", "");
  contenders.openal_sinc_fast = try_openal("openal_sinc_fast", "23rd order Sinc (fast)");
  contenders.openal_sinc = try_openal("openal_sinc", "23rd order Sinc");
  contenders.faudio = try_out("faudio", make_faudio);
  return contenders;
}

std::string throng_id(Simd simd) { return "throng_" + std::string(to_string(simd)); }

std::vector<float> record(Engine& engine, std::size_t frames) {
  const std::size_t block = engine.speakers() * engine.block_frames();
  std::vector<float> output((engine.speakers() * frames + block - 1) / block * block);
  for (std::size_t i = 0; i < output.size(); i += block) {
    engine.render(std::span(output).subspan(i, block));
  }
  return output;
}

}  // namespace throng::bench
