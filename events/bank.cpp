#include <throng/bank.hpp>

#include "events/bank_contents.hpp"

#include <chrono>
#include <future>
#include <utility>

namespace throng {
namespace {

/// The last of the progress stands for checking the sounds against their audio.
constexpr double kMostUnfinishedProgress = 0.99;

Result<Bank> load(const std::filesystem::path& file, events::LoadContext& context) {
  auto contents = events::load_contents(file, context);
  if (!contents) return contents.error();
  return Bank(std::move(*contents));
}

}  // namespace

Bank::Bank(std::shared_ptr<const events::BankContents> contents) : contents_(std::move(contents)) {}

const MixerConfig& Bank::mixer_config() const noexcept { return contents_->config; }

Result<void> Bank::add_to(Mixer& mixer) const { return events::add_bank(*contents_, mixer); }

Result<Bank> load_bank(const std::filesystem::path& file, const BankOptions& options) {
  events::LoadContext context{options};
  return load(file, context);
}

struct BankLoader::Work {
  events::LoadContext context;
  /// Last, since its destructor waits for the thread that uses the context.
  std::shared_future<Result<Bank>> bank;
};

BankLoader::BankLoader(std::filesystem::path file, BankOptions options)
    : work_(std::make_unique<Work>()) {
  work_->context.options = std::move(options);
  work_->bank = std::async(std::launch::async, load, std::move(file), std::ref(work_->context));
}

BankLoader::~BankLoader() { work_->context.is_abandoned = true; }

double BankLoader::progress() const {
  return result() != nullptr ? 1 : kMostUnfinishedProgress * work_->context.progress;
}

const Result<Bank>* BankLoader::result() const {
  const bool is_ready = work_->bank.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  return is_ready ? &wait() : nullptr;
}

const Result<Bank>& BankLoader::wait() const { return work_->bank.get(); }

}  // namespace throng
