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
           std::string_view sound, Take& take) {
    const LoopRegion region = loop.value_or(LoopRegion{});
    const auto [entry, is_new] =
        index_.try_emplace({&original, sample_rate.value, region.start, region.end}, jobs_.size());
    if (is_new) jobs_.push_back({&original, sample_rate.value, loop});
    users_.push_back({sound, &take, sample_rate.place, entry->second});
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
    for (const auto& [sound, take, place, job] : users_) {
      if (const Result<Clip>& clip = jobs_[job].result) {
        take->clip = *clip;
      } else {
        problems.add(place, title("sound", sound) + ": " + clip.error().message);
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
    std::string_view sound;
    Take* take;
    Place place;
    std::size_t job;
  };

  std::map<std::tuple<const Clip*, int, std::int64_t, std::int64_t>, std::size_t> index_;
  std::vector<Job> jobs_;
  std::vector<User> users_;
};

/// A sound's file on its way to being a take.
struct Wanted {
  LoadedSound* sound;
  std::size_t index;
  const BankFiles::File* file;
};

/// The part of the whole time that decoding is likely to take.
double share_of_decoding(const std::vector<Wanted>& wanted) {
  const auto conversions = std::ranges::count_if(
      wanted, [](const Wanted& want) { return want.sound->audio.max_sample_rate.has_value(); });
  const auto files = static_cast<double>(std::max<std::size_t>(wanted.size(), 1));
  return files / (files + kConversionCost * static_cast<double>(conversions));
}

void attach_clip(const Wanted& want, const Result<Clip>& clip, Conversions& conversions,
                 Problems& problems) {
  const AudioDraft& draft = want.sound->audio;
  const std::string& name = want.sound->settings.name;
  const auto& [path, place] = draft.files[want.index];
  std::string owner = title("sound", name);
  if (!clip) return problems.add(place, owner + ": " + clip.error().message);
  if (draft.files.size() > 1) owner += ": " + to_text(path);
  const int rate = clip->format().sample_rate;
  const bool converts = draft.max_sample_rate && rate > draft.max_sample_rate->value;
  if (converts && draft.stream) {
    problems.add(draft.max_sample_rate->place,
                 owner + ": a stream plays at its file's rate, which is " + to_text(rate) +
                     " Hz; remove max_sample_rate or stream");
  }
  const std::optional<SoundRegion> region = find_region(draft, *clip, owner, problems);
  if (!region) return;

  Take& take = want.sound->takes[want.index];
  // Times that lie exactly on frames still meet the loop's ends after a conversion.
  take.start = Seconds(static_cast<double>(region->start) / rate);
  if (region->end < clip->frames()) take.end = Seconds(static_cast<double>(region->end) / rate);
  // The converter must be told of a loop, even of the whole file, to keep its seam clean.
  take.is_converted = converts && !draft.stream;
  if (take.is_converted) {
    return conversions.add(*clip, *draft.max_sample_rate, region->loop, name, take);
  }
  take.clip = *clip;
  // The other end of the loop follows the start or end that an event sets.
  if (draft.loop_start) take.loop_start = draft.loop_start->value;
  if (draft.loop_end) take.loop_end = draft.loop_end->value;
}

/// Sets `is_loaded`, and says which sounds' takes are needed for that.
std::vector<bool> choose_sounds(BankContents& bank) {
  const auto& groups = bank.options.load_groups;
  std::vector<bool> is_needed(bank.sounds.size());
  for (LoadedSound& sound : bank.sounds) {
    sound.is_loaded = sound.load_group.empty() || !groups ||
                      std::ranges::find(*groups, sound.load_group) != groups->end();
    if (!sound.is_loaded) continue;
    for (const SoundLayer& layer : sound.layers) is_needed[layer.source] = true;
  }
  return is_needed;
}

auto terms_of(const AudioDraft& draft) {
  const auto value = [](const auto& key) { return key ? std::optional(key->value) : std::nullopt; };
  return std::tuple(draft.stream, draft.mono, draft.loop, value(draft.start), value(draft.end),
                    value(draft.loop_start), value(draft.loop_end), value(draft.max_sample_rate));
}

/// Null unless the earlier bank made the same of the same file. This spares a conversion, whose
/// original has not been kept.
const Take* find_earlier_take(const Wanted& want, const BankFiles& files,
                              const BankContents* previous) {
  const std::size_t number =
      previous != nullptr ? sound_number(*previous, want.sound->settings.name) : kNoIndex;
  if (number == kNoIndex) return nullptr;
  const LoadedSound& earlier = previous->sounds[number];
  if (terms_of(earlier.audio) != terms_of(want.sound->audio)) return nullptr;
  const auto found = std::ranges::find_if(
      earlier.takes, [&](const Take& take) { return files.is_same(*want.file, *take.file); });
  return found != earlier.takes.end() ? &*found : nullptr;
}

}  // namespace

void load_audio(BankContents& bank, LoadContext& context, Problems& problems) {
  const std::vector<bool> is_needed = choose_sounds(bank);
  BankFiles files(context);
  std::vector<Wanted> wanted;
  for (std::size_t number = 0; number < bank.sounds.size() && !context.is_abandoned; ++number) {
    LoadedSound& sound = bank.sounds[number];
    if (!is_needed[number]) sound.takes.clear();
    if (!is_needed[number] || !sound.takes.empty()) continue;
    sound.takes.resize(sound.audio.files.size());
    for (std::size_t index = 0; index < sound.takes.size(); ++index) {
      BankFiles::File& file = files.find(sound.audio.files[index].value);
      const Wanted want{&sound, index, &file};
      if (const Take* earlier = find_earlier_take(want, files, context.previous)) {
        sound.takes[index] = *earlier;
        continue;
      }
      sound.takes[index].file = file.version;
      files.request(file, sound.audio);
      wanted.push_back(want);
    }
  }
  if (!files.wait(share_of_decoding(wanted))) return problems.add({}, "loading was abandoned");
  bank.audio_files = files.paths();

  Conversions conversions;
  for (const Wanted& want : wanted) {
    attach_clip(want, files.clip_of(*want.file, want.sound->audio), conversions, problems);
  }
  conversions.run(context, problems);
}

}  // namespace throng::events
