#include <throng/bank.hpp>

#include "events/bank_contents.hpp"

#include <utility>

namespace throng {

Bank::Bank(std::shared_ptr<const events::BankContents> contents) : contents_(std::move(contents)) {}

const MixerConfig& Bank::mixer_config() const noexcept { return contents_->config; }

Result<void> Bank::add_to(Mixer& mixer) const { return events::add_bank(*contents_, mixer); }

Result<Bank> load_bank(const std::filesystem::path& file) {
  events::Problems problems;
  events::BankDraft draft;
  if (!events::read_bank_file(file, draft, problems)) return problems.to_error();
  auto contents = std::make_shared<events::BankContents>(events::complete_bank(draft, problems));
  if (problems.count() > 0) return problems.to_error();
  return Bank(std::move(contents));
}

}  // namespace throng
