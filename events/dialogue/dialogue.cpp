#include <throng/dialogue.hpp>

#include "events/dialogue/dialogue_player.hpp"
#include "events/live/runner.hpp"

#include <array>

namespace throng {

using events::DialogueMessage;

std::string_view to_string(DialogueEnd end) noexcept {
  // In the order of `DialogueEnd`.
  constexpr std::array<std::string_view, 7> kNames{
      "finished", "skipped", "interrupted", "stopped", "expired", "crowded_out", "unknown"};
  return kNames[static_cast<std::size_t>(end)];
}

struct Dialogue::Parts {
  explicit Parts(events::Library& banks) : library(banks), runner(banks.mixer()) {}

  /// The library must be locked.
  void renew() { runner.install(make_dialogue_table(library, runner.player().keeper())); }
  /// It replaces its like only if no `say` has come between them.
  void send(DialogueMessage::Kind kind) const noexcept {
    runner.inbox().insist({kind}, says.load(std::memory_order_relaxed));
  }

  events::Library& library;
  events::Runner<events::DialoguePlayer> runner;
  std::atomic<std::uint64_t> says = 0;
};

Dialogue::Dialogue(events::Library& library) : parts_(std::make_unique<Parts>(library)) {
  const std::scoped_lock lock(library.mutex());
  parts_->renew();
  library.on_change([parts = parts_.get()] { parts->renew(); });
}

Dialogue::~Dialogue() = default;

std::optional<DialogueNotice> Dialogue::poll() { return parts_->runner.player().notices().take(); }

bool Dialogue::say(DialogueId dialogue, const SayOptions& options) noexcept {
  parts_->library.mixer().expect_play();
  const std::uint64_t count = parts_->says.fetch_add(1, std::memory_order_relaxed);
  return parts_->runner.inbox().post({DialogueMessage::Kind::say, dialogue, options}, count);
}

bool Dialogue::say(std::string_view dialogue, const SayOptions& options) noexcept {
  return say(DialogueId(dialogue), options);
}

void Dialogue::advance() noexcept { parts_->send(DialogueMessage::Kind::advance); }

void Dialogue::skip() noexcept { parts_->send(DialogueMessage::Kind::skip); }

void Dialogue::pause() noexcept { parts_->send(DialogueMessage::Kind::pause); }

void Dialogue::resume() noexcept { parts_->send(DialogueMessage::Kind::resume); }

void Dialogue::stop() noexcept { parts_->send(DialogueMessage::Kind::stop); }

void Dialogue::stop_all() noexcept { parts_->send(DialogueMessage::Kind::stop_all); }

DialogueId Dialogue::current() const noexcept { return parts_->runner.player().current(); }

bool Dialogue::is_waiting() const noexcept { return parts_->runner.player().is_waiting(); }

}  // namespace throng
