#pragma once

#include "tests/core/rig.hpp"
#include "tests/events/bank_folder.hpp"

#include <throng/director.hpp>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace throng::test {

using Strings = std::vector<std::string>;

/// A director whose mixer is rendered by the test. Beside the files of `InBankFolder`, it has:
///   a.wav, b.wav, c.wav   a second of unrelated noises, alike in both channels
class Pit : public InBankFolder {
 protected:
  Pit() {
    for (const char name : {'a', 'b', 'c'})
      write_stereo(std::string(1, name) + ".wav", noise_of(name));
    mixer.waits = true;
    log_->notes.reserve(10'000);
    mixer.swap_observer(nullptr, log_);
  }

  static Samples noise_of(char name) {
    return noise(0.2f, kRate, static_cast<std::uint32_t>(name));
  }
  void write_stereo(const std::string& name, const Samples& samples, int rate = kRate) const {
    write_clip(name, interleave(samples, samples), rate, 2);
  }

  BankId load(const std::string& text, const std::string& file = "bank.toml") {
    const Result<BankId> bank = director.load(folder.write(file, text));
    if (!bank) throw std::runtime_error(bank.error().message);
    return *bank;
  }

  /// Renders whole ticks, until the clock has reached this frame. Gives the clock.
  std::int64_t run_to(std::int64_t frame) {
    while (mixer.now() < frame) {
      const Samples tick = mixer.left(kTick);
      heard.insert(heard.end(), tick.begin(), tick.end());
    }
    return mixer.now();
  }
  std::int64_t run(std::int64_t frames = kTick) { return run_to(mixer.now() + frames); }
  std::span<const float> heard_from(std::int64_t frame, std::size_t count) const {
    return std::span(heard).subspan(static_cast<std::size_t>(frame), count);
  }

  /// Each play so far, as "NAME@FRAME" with the name of its track or line.
  Strings starts() const {
    Strings all;
    for (const PlayNote& play : log_->notes) {
      all.push_back(at(director.trace().subject_of(play.origin).name, play.frame));
    }
    return all;
  }
  const std::vector<PlayNote>& plays() const { return log_->notes; }
  static std::string at(const std::string& what, std::int64_t frame) {
    return what + '@' + std::to_string(frame);
  }

  Rig mixer;
  Director director{mixer};
  Music& music = director.music();
  Dialogue& dialogue = director.dialogue();
  /// The left side, from frame 0.
  Samples heard;

 private:
  struct Log final : Observer {
    void on_play(const PlayNote& play) noexcept override {
      if (notes.size() < notes.capacity()) notes.push_back(play);
    }
    std::vector<PlayNote> notes;
  };
  std::shared_ptr<Log> log_ = std::make_shared<Log>();
};

}  // namespace throng::test
