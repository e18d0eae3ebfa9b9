#include <throng/director.hpp>

#include "events/director/reloader.hpp"
#include "events/library.hpp"

#include <future>
#include <mutex>
#include <thread>

namespace throng {
namespace {

constexpr Range<double> kWatchSecondsRange{0.001, kDurationSecondsRange.max};

/// Long enough for an editor to write a long file over the one that is streaming.
constexpr Seconds kExportTime{30};

/// A thread that reloads edited banks for as long as this lasts.
class Watcher {
 public:
  Watcher(events::Reloader& reloader, ReloadHandler handler, Seconds interval)
      : thread_([&reloader, handler = std::move(handler), interval, stop = stop_.get_future()] {
          while (stop.wait_for(interval) == std::future_status::timeout) {
            for (const auto& [bank, result] : reloader.reload_settled()) {
              if (handler) handler(bank, result);
            }
          }
        }) {}
  ~Watcher() {
    stop_.set_value();
    thread_.join();
  }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

 private:
  std::promise<void> stop_;
  std::thread thread_;
};

}  // namespace

struct Director::Parts {
  Parts(Mixer& mixer, const DirectorConfig& config)
      : library(mixer, static_cast<std::size_t>(kTraceCapacityRange.clamp(config.trace_capacity))) {
    const std::scoped_lock lock(library.mutex());
    library.on_change([this] { set_awaited_levels(); });
  }

  void set_awaited_levels() {
    std::erase_if(awaited_buses, [this](const auto& entry) {
      const Bus bus = library.mixer().find_bus(entry.first);
      library.mixer().set_level(bus, entry.second.level());
      return static_cast<bool>(bus);
    });
  }

  events::Library library;
  events::Reloader reloader{library};
  Trace trace{library};
  Music music{library};
  Dialogue dialogue{library};
  /// Under the library's lock: the player's choices for buses that no bank has added yet.
  decltype(PlayerSettings::buses) awaited_buses;
  std::mutex watcher_mutex;
  std::optional<Watcher> watcher;
};

Director::Director(Mixer& mixer, const DirectorConfig& config)
    : parts_(std::make_unique<Parts>(mixer, config)) {}

// The handler may call this director, which needs `parts_`.
Director::~Director() { stop_watching(); }

Result<BankId> Director::load(const std::filesystem::path& file, const BankOptions& options) {
  const Result<Bank> bank = load_bank(file, options);
  return bank ? add(*bank) : bank.error();
}

Result<BankId> Director::add(const Bank& bank) { return parts_->reloader.add(bank.contents_); }

void Director::unload(BankId bank) { parts_->reloader.remove(bank); }

Result<void> Director::load_group(std::string_view name) {
  return parts_->reloader.load_group(name);
}

void Director::unload_group(std::string_view name) { parts_->reloader.unload_group(name); }

Result<void> Director::reload(BankId bank) { return parts_->reloader.reload(bank); }

Result<void> Director::reload() {
  std::string errors;
  for (const auto& [bank, result] : parts_->reloader.reload_all()) {
    if (!result) errors.append(errors.empty() ? "" : "\n").append(result.error().message);
  }
  if (!errors.empty()) return Error{errors};
  return {};
}

void Director::watch(ReloadHandler handler, Seconds interval) {
  const std::scoped_lock lock(parts_->watcher_mutex);
  parts_->library.mixer().set_stream_grace(kExportTime);
  parts_->watcher.emplace(parts_->reloader, std::move(handler),
                          Seconds(kWatchSecondsRange.clamp(interval.count(), 1)));
}

void Director::stop_watching() {
  const std::scoped_lock lock(parts_->watcher_mutex);
  if (parts_->watcher) parts_->library.mixer().set_stream_grace({});
  parts_->watcher.reset();
}

std::optional<Error> Director::error_of(BankId bank) const {
  return parts_->reloader.error_of(bank);
}

void Director::apply(const PlayerSettings& settings) {
  const std::scoped_lock lock(parts_->library.mutex());
  settings.apply_to(parts_->library.mixer());
  parts_->awaited_buses = settings.buses;
  parts_->set_awaited_levels();
}

std::optional<Bank> Director::bank(BankId bank) const {
  events::SharedContents contents = parts_->reloader.contents_of(bank);
  return contents ? std::optional(Bank(std::move(contents))) : std::nullopt;
}

std::string Director::name_of(Sound sound) const { return parts_->library.name_of(sound); }

Voice Director::post(EventId event, const PlayOptions& options) noexcept {
  return parts_->library.poster().post(event, {}, options);
}

Voice Director::post(std::string_view event, const PlayOptions& options) noexcept {
  return parts_->library.poster().post(EventId(event), event, options);
}

Music& Director::music() noexcept { return parts_->music; }

Dialogue& Director::dialogue() noexcept { return parts_->dialogue; }

const Trace& Director::trace() const noexcept { return parts_->trace; }

}  // namespace throng
