#pragma once

#include "core/command.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// Where commands other than plays go when the queue is full. Each kind has one mailbox for each
/// voice, bus, snapshot or parameter, which keeps the latest, so there is always room. A stop keeps
/// its first place and its shortest fade. Fades keep 8 bits of precision.
class Overflow {
 public:
  Overflow(std::size_t slots, std::size_t buses);

  /// Any thread. The command will act just before the queued one with its `ticket`.
  /// `still_valid` keeps a caller whose handle has just ended from replacing a newer command.
  template <class StillValid>
  void post(const Command& command, StillValid still_valid) noexcept {
    const std::size_t index = mailbox_for(command);
    Mailbox& mailbox = mailboxes_[index];
    // The ticket goes first, so that contents are never seen with one that is too early.
    std::uint64_t ticket = mailbox.ticket.load();
    std::uint64_t contents = mailbox.contents.load();
    const bool keeps_place = repeats_stop(command, contents);
    while (!keeps_place && ticket < command.ticket &&
           !mailbox.ticket.compare_exchange_weak(ticket, command.ticket)) {
    }
    do {
      if (!still_valid()) return;
      if (repeats_stop(command, contents) && fade_in(contents) <= command.fade_frames) return;
    } while (!mailbox.contents.compare_exchange_weak(contents, pack(command)));
    flag(index);
  }

  // Audio thread.

  /// Starts a drain of the mail with tickets up to and including `last`.
  void open(std::uint64_t last) noexcept;
  bool has_mail_up_to(std::uint64_t ticket) const noexcept {
    return !mail_.empty() && mail_.back().age >= last_ - ticket;
  }
  /// The earliest. If its mailbox has been written since `open`, the newer command comes now, and
  /// again in its proper place.
  Command pop() noexcept;

 private:
  struct Mailbox {
    std::atomic<std::uint64_t> ticket{0};
    std::atomic<std::uint64_t> contents{0};
  };
  struct Mail {
    std::uint32_t mailbox;
    /// Tickets before `last_`.
    std::uint32_t age;

    bool operator<(const Mail& later) const noexcept {
      return age != later.age ? age > later.age : mailbox < later.mailbox;
    }
  };

  /// The mailboxes for one type of handle.
  struct Section {
    std::size_t first_kind;
    std::size_t kinds;
    std::size_t first_mailbox;
    std::size_t end_mailbox;
  };

  static std::array<Section, 4> lay_out(std::size_t slots, std::size_t buses) noexcept;
  static std::uint64_t pack(const Command& command) noexcept;
  static int fade_in(std::uint64_t contents) noexcept;
  static bool repeats_stop(const Command& command, std::uint64_t contents) noexcept;
  std::size_t mailbox_for(const Command& command) const noexcept;
  void flag(std::size_t mailbox) noexcept;
  void sort_next_batch() noexcept;

  std::array<Section, 4> sections_;
  std::vector<Mailbox> mailboxes_;
  /// A bit for each mailbox.
  std::vector<std::atomic<std::uint64_t>> flags_;
  std::atomic<bool> any_flag_{false};

  /// The flags that `open` found, less the mail that has been in a batch.
  std::vector<std::uint64_t> unread_;
  /// A batch, with the earliest last. Room for all mail at once would be the mixer's largest block.
  std::vector<Mail> mail_;
  bool has_more_ = false;
  std::uint64_t last_ = 0;
};

}  // namespace throng::core
