#include <throng/device_output.hpp>

#include <throng/paced_backend.hpp>
#include <throng/system_backend.hpp>

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "backends/mixer_feed.hpp"
#include "core/worker.hpp"

namespace throng {
namespace {

// `play` is lock-free and so cannot wake a thread. This much is added to the first sound's delay.
constexpr std::chrono::milliseconds kFirstPlayPoll{5};
constexpr std::chrono::milliseconds kUpkeepPeriod{20};

/// A backend and the feed that it draws on, which must outlive it.
class Connection {
 public:
  explicit Connection(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

  Result<DeviceFormat> start(Mixer& mixer) {
    if (!backend_) return Error{"no backend was given"};
    auto format = backend_->open({mixer.config().sample_rate, mixer.config().channels});
    if (!format) return format;
    auto feed = backends::MixerFeed::create(mixer, *format);
    if (!feed) return feed.error();
    feed_ = std::move(*feed);
    if (auto started = backend_->start(*feed_); !started) return started.error();
    return format;
  }

  Result<void> check() { return backend_->check(); }

 private:
  std::unique_ptr<backends::MixerFeed> feed_;
  std::unique_ptr<Backend> backend_;
};

std::unique_ptr<Backend> make_timekeeper() {
  return make_paced_backend([](std::span<const float>) { return Result<void>{}; });
}

}  // namespace

/// The thread that does all that may block: opening, watching, collecting and closing.
class DeviceOutput::Supervisor {
 public:
  Supervisor(Mixer& mixer, std::unique_ptr<Backend> backend) : mixer_(mixer) {
    worker_.start([this, owned = std::move(backend)]() mutable { run(std::move(owned)); });
  }

  void request_open() {
    const std::scoped_lock lock(mutex_);
    if (status_.state == DeviceState::closed) status_.state = DeviceState::opening;
  }

  DeviceStatus wait_for_outcome() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return status_.state != DeviceState::opening; });
    return status_;
  }

  DeviceStatus status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

 private:
  void run(std::unique_ptr<Backend> backend) {
    if (!wait_for_demand()) return;
    const Result<void> played = play_through(std::move(backend));
    if (played) return;

    // The backend is gone by now, so there is never more than one thread in `render`.
    Connection timekeeper(make_timekeeper());
    static_cast<void>(timekeeper.start(mixer_));  // The mixer's own format cannot be refused.
    publish({.state = DeviceState::no_device, .reason = played.error().message});
    static_cast<void>(keep_up(timekeeper));
  }

  /// False if the output is destroyed first.
  bool wait_for_demand() {
    while (status().state == DeviceState::closed) {
      if (!worker_.sleep_for(kFirstPlayPoll)) return false;
      mixer_.collect();
      if (mixer_.has_played()) request_open();
    }
    return true;
  }

  /// Returns when the device fails, with the reason, or when the output is destroyed.
  Result<void> play_through(std::unique_ptr<Backend> backend) {
    Connection device(std::move(backend));
    const auto format = device.start(mixer_);
    if (!format) return format.error();
    publish({.state = DeviceState::playing, .format = *format});
    return keep_up(device);
  }

  Result<void> keep_up(Connection& connection) {
    while (worker_.sleep_for(kUpkeepPeriod)) {
      mixer_.collect();
      if (auto alive = connection.check(); !alive) return alive;
    }
    return {};
  }

  void publish(DeviceStatus status) {
    const std::scoped_lock lock(mutex_);
    status_ = std::move(status);
    changed_.notify_all();
  }

  Mixer& mixer_;
  /// Guards `status_`, and is never held across a call to the backend or the mixer.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  DeviceStatus status_;
  core::Worker worker_;
};

DeviceOutput::DeviceOutput(Mixer& mixer) : DeviceOutput(mixer, make_system_backend()) {}

DeviceOutput::DeviceOutput(Mixer& mixer, std::unique_ptr<Backend> backend)
    : supervisor_(std::make_unique<Supervisor>(mixer, std::move(backend))) {}

DeviceOutput::~DeviceOutput() = default;

void DeviceOutput::open() { supervisor_->request_open(); }

Result<DeviceFormat> DeviceOutput::open_and_wait() {
  open();
  DeviceStatus outcome = supervisor_->wait_for_outcome();
  if (outcome.state == DeviceState::no_device) return Error{std::move(outcome.reason)};
  return outcome.format;
}

DeviceStatus DeviceOutput::status() const { return supervisor_->status(); }

}  // namespace throng
