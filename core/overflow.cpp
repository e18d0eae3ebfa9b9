#include "core/overflow.hpp"

#include "core/containers.hpp"

#include <algorithm>
#include <bit>

namespace throng::core {
namespace {

constexpr std::size_t kFlagsPerWord = 64;
/// The half of a float that holds a fade.
constexpr std::uint32_t kFadeBits = 0xFFFF'0000;
constexpr std::size_t kBatch = 2048;

std::uint64_t bit_of(std::size_t mailbox) noexcept {
  return std::uint64_t{1} << mailbox % kFlagsPerWord;
}

}  // namespace

std::array<Overflow::Section, 4> Overflow::lay_out(std::size_t slots, std::size_t buses) noexcept {
  using Kind = Command::Kind;
  Section last{};
  const auto up_to = [&last](Kind end, std::size_t handles) {
    const std::size_t first = last.first_kind + last.kinds;
    const std::size_t kinds = static_cast<std::size_t>(end) - first;
    return last = {first, kinds, last.end_mailbox, last.end_mailbox + handles * kinds};
  };
  return {up_to(Kind::bus_pause, slots), up_to(Kind::snapshot, buses),
          up_to(Kind::parameter, kMaxSnapshots), up_to(Kind::play, kMaxParameters)};
}

Overflow::Overflow(std::size_t slots, std::size_t buses)
    : sections_(lay_out(slots, buses)),
      mailboxes_(sections_.back().end_mailbox),
      flags_(mailboxes_.size() / kFlagsPerWord + 1),
      unread_(flags_.size()),
      mail_(with_room_for<Mail>(kBatch)) {}

std::uint64_t Overflow::pack(const Command& command) noexcept {
  const auto fade = std::bit_cast<std::uint32_t>(static_cast<float>(command.fade_frames));
  return std::uint64_t{command.value} << 32 | (fade & kFadeBits) | command.generation;
}

int Overflow::fade_in(std::uint64_t contents) noexcept {
  return static_cast<int>(std::bit_cast<float>(static_cast<std::uint32_t>(contents) & kFadeBits));
}

bool Overflow::repeats_stop(const Command& command, std::uint64_t contents) noexcept {
  return command.kind == Command::Kind::stop && command.value != 0 &&
         static_cast<std::uint16_t>(contents) == command.generation;
}

std::size_t Overflow::mailbox_for(const Command& command) const noexcept {
  const auto kind = static_cast<std::size_t>(command.kind);
  const Section& section = *std::ranges::find_if(
      sections_, [kind](const Section& each) { return kind < each.first_kind + each.kinds; });
  return section.first_mailbox + command.index * section.kinds + kind - section.first_kind;
}

void Overflow::flag(std::size_t mailbox) noexcept {
  flags_[mailbox / kFlagsPerWord].fetch_or(bit_of(mailbox));
  any_flag_.store(true);
}

void Overflow::open(std::uint64_t last) noexcept {
  last_ = last;
  if (!any_flag_.load() || !any_flag_.exchange(false)) return;
  for (std::size_t word = 0; word < flags_.size(); ++word) {
    unread_[word] = flags_[word].load() != 0 ? flags_[word].exchange(0) : 0;
  }
  sort_next_batch();
}

void Overflow::sort_next_batch() noexcept {
  has_more_ = false;
  for (std::size_t word = 0; word < unread_.size(); ++word) {
    for (std::uint64_t bits = unread_[word]; bits != 0; bits &= bits - 1) {
      const std::size_t index =
          word * kFlagsPerWord + static_cast<std::size_t>(std::countr_zero(bits));
      const std::uint64_t ticket = mailboxes_[index].ticket.load();
      if (ticket > last_) {
        flag(index);
        continue;
      }
      const Mail mail{static_cast<std::uint32_t>(index),
                      static_cast<std::uint32_t>(last_ - ticket)};
      if (mail_.size() == kBatch) {
        has_more_ = true;
        if (mail_.front() < mail) continue;
        std::pop_heap(mail_.begin(), mail_.end());
        mail_.pop_back();
      }
      mail_.push_back(mail);
      std::push_heap(mail_.begin(), mail_.end());
    }
  }
  for (const Mail& mail : mail_) unread_[mail.mailbox / kFlagsPerWord] &= ~bit_of(mail.mailbox);
  std::sort(mail_.rbegin(), mail_.rend());
}

Command Overflow::pop() noexcept {
  const Mail mail = mail_.back();
  mail_.pop_back();
  if (mail_.empty() && has_more_) sort_next_batch();
  const std::uint64_t contents = mailboxes_[mail.mailbox].contents.load();
  const Section& section = *std::ranges::find_if(
      sections_, [mail](const Section& each) { return mail.mailbox < each.end_mailbox; });
  const std::size_t place = mail.mailbox - section.first_mailbox;
  return {.ticket = last_ - mail.age,
          .index = static_cast<std::uint32_t>(place / section.kinds),
          .value = static_cast<std::uint32_t>(contents >> 32),
          .fade_frames = fade_in(contents),
          .generation = static_cast<std::uint16_t>(contents),
          .kind = static_cast<Command::Kind>(section.first_kind + place % section.kinds)};
}

}  // namespace throng::core
