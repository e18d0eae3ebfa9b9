#include "events/bus_keys.hpp"

#include "events/effect_keys.hpp"
#include "events/keys.hpp"
#include "events/wording.hpp"

#include <algorithm>

namespace throng::events {
namespace {

constexpr Key<BusDraft> kCompressorKeys[] = {
    {"threshold_db",
     [](auto& f, auto& b) { f.read(b.compressor.threshold_db, kThresholdDbRange); }},
    {"ratio", [](auto& f, auto& b) { f.read(b.compressor.ratio, kRatioRange); }},
    {"knee_db", [](auto& f, auto& b) { f.read(b.compressor.knee_db, kKneeDbRange); }},
    {"attack_ms",
     [](auto& f, auto& b) { f.read_milliseconds(b.compressor.attack, kCompressorSecondsRange); }},
    {"release_ms",
     [](auto& f, auto& b) { f.read_milliseconds(b.compressor.release, kCompressorSecondsRange); }},
    {"makeup_db", [](auto& f, auto& b) { f.read(b.compressor.makeup_db, kMakeupDbRange); }},
    {"side_chain", [](auto& f, auto& b) { f.read(b.side_chain); }},
};

void read_compressor(const Field& field, BusDraft& bus) {
  if (const auto* is_on = field.node().as<bool>()) {
    bus.has_compressor = *is_on;
    if (!*is_on) bus.side_chain.reset();
  } else if (field.node().as<Table>() != nullptr) {
    bus.has_compressor = true;
    read_table(field, std::string(field.owner()) + ": compressor", kCompressorKeys, bus);
  } else {
    field.reject("use true, false or a table such as { threshold_db = -20, ratio = 4 }");
  }
}

constexpr Key<DuckDraft> kDuckKeys[] = {
    {"by", [](auto& f, auto& d) { f.read(d.by); }},
    {"db", [](auto& f, auto& d) { f.read(d.settings.volume_db, kAttenuationDbRange); }},
    {"attack_ms",
     [](auto& f, auto& d) { f.read_milliseconds(d.settings.attack, kDurationSecondsRange); }},
    {"release_ms",
     [](auto& f, auto& d) { f.read_milliseconds(d.settings.release, kDurationSecondsRange); }},
    {"hold_ms",
     [](auto& f, auto& d) { f.read_milliseconds(d.settings.hold, kDurationSecondsRange); }},
    {"threshold_db", [](auto& f, auto& d) { f.read(d.settings.threshold_db, kThresholdDbRange); }},
};

void read_ducks(const Field& field, BusDraft& bus) {
  bus.ducks.emplace();
  for_each_table(field, "duck", kMaxDucks, R"({ by = "dialogue", db = -12 })",
                 [&](const Field& item) {
                   DuckDraft duck;
                   read_table(item, item.owner(), kDuckKeys, duck);
                   if (duck.by) return bus.ducks->push_back(duck);
                   if (item.node().as<Table>()->find("by") == nullptr)
                     item.report("it has no cause; add by = \"BUS\"");
                 });
}

constexpr Key<BusDraft> kBusKeys[] = {
    {"parent", [](auto& f, auto& b) { f.read(b.parent); }},
    {"volume_db", [](auto& f, auto& b) { f.read(b.volume_db, kVolumeDbRange); }},
    {"pitch", [](auto& f, auto& b) { f.read(b.pitch, kPitchRange); }},
    {"priority", [](auto& f, auto& b) { f.read(b.priority, kPriorityRange); }},
    {"max_instances", [](auto& f, auto& b) { f.read(b.max_instances, kVoiceCountRange); }},
    {"when_full", [](auto& f, auto& b) { b.when_full = f.rule(); }},
    {"effects", [](auto& f, auto& b) { b.effects = read_effects(f); }},
    {"compressor", read_compressor},
    {"sends", [](auto& f, auto& b) { read_sends(f, b.sends); }},
    {"duck", read_ducks},
};

}  // namespace

void read_buses(const Field& field, ByName<BusDraft>& buses) {
  read_named_tables(field, kBusKeys, buses);
}

std::vector<KeyList> list_bus_keys() {
  return {{"Bus", names_of(kBusKeys)},
          {"Compressor", names_of(kCompressorKeys)},
          {"Duck", names_of(kDuckKeys)}};
}

}  // namespace throng::events
