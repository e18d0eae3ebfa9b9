#pragma once

#include "events/bank_contents.hpp"
#include "events/director/bank_in_mixer.hpp"
#include "events/director/bus_edits.hpp"
#include "events/director/origins.hpp"
#include "events/director/poster.hpp"
#include "events/director/recorder.hpp"

#include <throng/mixer.hpp>
#include <throng/trace.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

namespace throng::events {

/// The banks that a director holds, and the mixer's sounds that stand for theirs.
class Library {
 public:
  Library(Mixer& mixer, std::size_t trace_capacity);
  /// Takes every bank out of the mixer, and tells no listener.
  ~Library();
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  Mixer& mixer() const noexcept { return mixer_; }
  Poster& poster() noexcept { return poster_; }
  const Recorder& recorder() const noexcept { return *recorder_; }
  const Origins& origins() const noexcept { return origins_; }
  /// See `Director::name_of`.
  std::string name_of(Sound sound) const;

  /// Guards all of the calls below.
  std::mutex& mutex() noexcept { return mutex_; }

  /// The newest first: its names hide those of the others.
  std::vector<const BankContents*> banks() const;

  /// The bank's sound in a role, made when it is first asked for. The handle lasts through reloads
  /// for as long as the bank has the sound. None while its group is not loaded.
  Sound sound(const BankContents& bank, std::string_view name, Role role);
  /// What that sound is made of, with its buses and times. It has no layers if there is no sound.
  LayeredSound recipe(const BankContents& bank, std::string_view name, Role role) const;
  /// For `PlayOptions::origin`, so that the trace can say what made a play. The same arguments give
  /// the same value.
  std::uint64_t origin(TraceSource source, std::string_view name, std::string_view sound);

  /// `listener` is called with the lock held, after each load, reload and unload.
  void on_change(std::function<void()> listener);

  /// Adds a bank, or puts it in the place of the one with this id. A higher id is newer. After an
  /// error, nothing has changed.
  Result<void> put(std::uint64_t id, SharedContents contents);
  void remove(std::uint64_t id);

 private:
  /// Lets posts and listeners know of a change, and only then removes what it has made needless.
  void publish(const BankContents* earlier, const Leftovers& leftovers);

  Mixer& mixer_;
  std::mutex mutex_;
  Origins origins_;
  std::shared_ptr<Recorder> recorder_;
  Poster poster_;
  BusEdits buses_;
  std::map<std::uint64_t, BankInMixer, std::greater<>> banks_;
  std::vector<std::function<void()>> listeners_;
};

}  // namespace throng::events
