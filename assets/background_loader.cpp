#include <throng/background_loader.hpp>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "assets/load_clip.hpp"

namespace throng {
namespace {

/// Equal for two sources of one file.
using FileKey = std::pair<std::filesystem::path, const ByteSource*>;

FileKey key_of(const AudioSource& source) {
  if (source.path().empty()) return {{}, &source.bytes()};
  std::error_code error;
  const std::filesystem::path resolved = std::filesystem::canonical(source.path(), error);
  return {error ? source.path() : resolved, nullptr};
}

struct Job {
  Job(AudioSource from, LoadOptions how) : source(std::move(from)), options(std::move(how)) {}

  const AudioSource source;
  const LoadOptions options;
  assets::LoadWatch watch;
  std::optional<Result<Clip>> result;
};

}  // namespace

class BackgroundLoader::Work {
 public:
  explicit Work(int max_threads)
      : workers_(max_threads > 0 ? static_cast<std::size_t>(std::min(max_threads, kMostThreads))
                                 : std::max(1u, std::thread::hardware_concurrency())) {}

  ~Work() {
    cancelled_ = true;
    for (Worker& worker : workers_) {
      if (worker.thread.joinable()) worker.thread.join();
    }
  }
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;

  Ticket add(const AudioSource& source, const LoadOptions& options) {
    FileKey key = key_of(source);
    const std::scoped_lock lock(mutex_);
    std::vector<std::size_t>& variants = by_file_[std::move(key)];
    for (const std::size_t index : variants) {
      if (jobs_[index].options == options) return Ticket{index};
    }
    jobs_.emplace_back(source, options).watch.cancelled = &cancelled_;
    variants.push_back(jobs_.size() - 1);
    wake_a_worker();
    return Ticket{variants.back()};
  }

  /// Locks the state, once `is_ready` is true or the time is up.
  template <class Condition>
  std::unique_lock<std::mutex> lock_when(Seconds timeout, Condition is_ready) {
    std::unique_lock lock(mutex_);
    if (timeout >= kForEver) {
      job_done_.wait(lock, is_ready);
    } else if (timeout > Seconds{}) {
      job_done_.wait_for(lock, timeout, is_ready);
    }
    return lock;
  }

  LoadProgress progress(Seconds timeout) {
    const auto lock = lock_when(timeout, [this] { return done_ == jobs_.size(); });
    auto done = static_cast<double>(done_);
    for (const Worker& worker : workers_)
      done += worker.job ? worker.job->watch.fraction.load() : 0;
    return {static_cast<int>(jobs_.size()), static_cast<int>(done_),
            jobs_.empty() ? 1 : done / static_cast<double>(jobs_.size())};
  }

  const Result<Clip>* result(Ticket ticket, Seconds timeout) {
    const auto index = static_cast<std::size_t>(ticket);
    const auto lock =
        lock_when(timeout, [&] { return index >= jobs_.size() || jobs_[index].result; });
    if (index >= jobs_.size()) return &no_such_ticket_;
    return jobs_[index].result ? &*jobs_[index].result : nullptr;
  }

  /// Any longer could overflow the clock.
  static constexpr Seconds kForEver{1e9};

 private:
  static constexpr int kMostThreads = 256;

  struct Worker {
    std::thread thread;
    bool is_running = false;
    const Job* job = nullptr;
  };

  void wake_a_worker() {
    const auto idle = std::ranges::find(workers_, false, &Worker::is_running);
    if (idle == workers_.end()) return;
    // It has let go of the lock for the last time.
    if (idle->thread.joinable()) idle->thread.join();
    idle->thread = std::thread([this, &worker = *idle] { run(worker); });
    idle->is_running = true;
  }

  void run(Worker& worker) {
    std::unique_lock lock(mutex_);
    while (started_ < jobs_.size() && !cancelled_) {
      Job& job = jobs_[started_++];
      worker.job = &job;
      lock.unlock();
      Result<Clip> clip = assets::load_watched(job.source, job.options, job.watch);
      lock.lock();
      job.result = std::move(clip);
      worker.job = nullptr;
      ++done_;
      job_done_.notify_all();
    }
    worker.is_running = false;
  }

  const Result<Clip> no_such_ticket_{Error{"the ticket is not from this loader"}};
  std::atomic<bool> cancelled_ = false;

  // The mutex guards all below it, and each job's result.
  std::mutex mutex_;
  std::condition_variable job_done_;
  std::deque<Job> jobs_;
  std::map<FileKey, std::vector<std::size_t>> by_file_;
  std::size_t started_ = 0;
  std::size_t done_ = 0;
  std::vector<Worker> workers_;
};

BackgroundLoader::BackgroundLoader(int max_threads) : work_(std::make_unique<Work>(max_threads)) {}
BackgroundLoader::~BackgroundLoader() = default;

BackgroundLoader::Ticket BackgroundLoader::add(const AudioSource& source,
                                               const LoadOptions& options) {
  return work_->add(source, options);
}

LoadProgress BackgroundLoader::progress() const { return work_->progress({}); }
LoadProgress BackgroundLoader::wait_for(Seconds timeout) const { return work_->progress(timeout); }

const Result<Clip>* BackgroundLoader::result(Ticket ticket) const {
  return work_->result(ticket, {});
}

const Result<Clip>& BackgroundLoader::wait(Ticket ticket) const {
  return *work_->result(ticket, Work::kForEver);
}

}  // namespace throng
