#include "events/bank_audio.hpp"

#include "events/bank_files.hpp"
#include "events/parallel.hpp"
#include "events/sound_region.hpp"
#include "events/wording.hpp"

#include <algorithm>
#include <mutex>
#include <tuple>

namespace throng::events {
namespace {

/// Converting a clip takes about this many times as long as decoding it.
constexpr double kConversionCost = 10;

/// The clips that must be brought down to a lower rate.
class Conversions {
 public:
  /// The original must stay where it is until `run`.
  void add(const Clip& original, const Located<int>& sample_rate, std::optional<LoopRegion> loop,
           LoadedSound& sound) {
    const LoopRegion region = loop.value_or(LoopRegion{});
    const auto [entry, is_new] =
        index_.try_emplace({&original, sample_rate.value, region.start, region.end}, jobs_.size());
    if (is_new) jobs_.push_back({&original, sample_rate.value, loop});
    users_.push_back({&sound, sample_rate.place, entry->second});
  }

  /// Takes the context's progress the rest of the way.
  void run(LoadContext& context, Problems& problems) {
    const double step = (1 - context.progress) / static_cast<double>(jobs_.size() + 1);
    std::mutex progress_mutex;
    run_in_parallel(jobs_.size(), context.options.max_threads, [&](std::size_t index) {
      if (context.is_abandoned) return;
      Job& job = jobs_[index];
      job.result = job.original->converted(job.sample_rate, job.loop);
      const std::scoped_lock lock(progress_mutex);
      context.progress = context.progress + step;
    });
    for (const auto& [sound, place, job] : users_) {
      if (const Result<Clip>& clip = jobs_[job].result) {
        sound->clip = *clip;
      } else {
        problems.add(place, title("sound", sound->settings.name) + ": " + clip.error().message);
      }
    }
  }

 private:
  struct Job {
    const Clip* original;
    int sample_rate;
    std::optional<LoopRegion> loop;
    Result<Clip> result = Error{"loading was abandoned"};
  };
  struct User {
    LoadedSound* sound;
    Place place;
    std::size_t job;
  };

  std::map<std::tuple<const Clip*, int, std::int64_t, std::int64_t>, std::size_t> index_;
  std::vector<Job> jobs_;
  std::vector<User> users_;
};

/// The part of the whole time that decoding is likely to take.
double share_of_decoding(const ByName<SoundDraft>& drafts) {
  const auto conversions = std::ranges::count_if(
      drafts, [](const auto& entry) { return entry.second.max_sample_rate.has_value(); });
  const auto sounds = static_cast<double>(std::max<std::size_t>(drafts.size(), 1));
  return sounds / (sounds + kConversionCost * static_cast<double>(conversions));
}

void attach_clip(const SoundDraft& draft, const Result<Clip>& clip, LoadedSound& sound,
                 Conversions& conversions, Problems& problems) {
  const std::string owner = title("sound", sound.settings.name);
  if (!clip) return problems.add(draft.file->place, owner + ": " + clip.error().message);
  const int rate = clip->format().sample_rate;
  const bool converts = draft.max_sample_rate && rate > draft.max_sample_rate->value;
  if (converts && draft.stream) {
    problems.add(draft.max_sample_rate->place,
                 owner + ": a stream plays at its file's rate, which is " + to_text(rate) +
                     " Hz; remove max_sample_rate or stream");
  }
  const std::optional<SoundRegion> region = find_region(draft, *clip, owner, problems);
  if (!region) return;

  // Times that lie exactly on frames still meet the loop's ends after a conversion.
  sound.settings.start = Seconds(static_cast<double>(region->start) / rate);
  if (region->end < clip->frames()) {
    sound.settings.end = Seconds(static_cast<double>(region->end) / rate);
  }
  // The converter must be told of a loop, even of the whole file, to keep its seam clean.
  if (converts && !draft.stream) {
    return conversions.add(*clip, *draft.max_sample_rate, region->loop, sound);
  }
  sound.clip = *clip;
  if (region->loop) {
    sound.settings.loop_start = region->loop->start;
    sound.settings.loop_end = region->loop->end;
  }
}

}  // namespace

void load_audio(const ByName<SoundDraft>& drafts, BankContents& bank, LoadContext& context,
                Problems& problems) {
  const BankFiles files(drafts, context);
  if (!files.wait(share_of_decoding(drafts))) return problems.add({}, "loading was abandoned");
  bank.audio_files = files.paths();

  Conversions conversions;
  auto sound = bank.sounds.begin();
  for (const auto& [name, draft] : drafts) {
    if (draft.file) attach_clip(draft, files.clip_of(draft), *sound, conversions, problems);
    ++sound;
  }
  conversions.run(context, problems);
}

}  // namespace throng::events
