#pragma once

#include "events/bank_contents.hpp"

namespace throng::events {

/// The files that all sounds and events play, each counted as often as it is used.
inline constexpr std::size_t kMaxFileUses = 1'000'000;

/// Fills in `bank.sounds`, but for their audio. Layers within layers become one list.
void complete_sounds(const BankDraft& draft, BankContents& bank, Problems& problems);

std::size_t count_files(const BankContents& bank, const LoadedSound& sound);

}  // namespace throng::events
