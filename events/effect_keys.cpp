#include "events/effect_keys.hpp"

#include "events/keys.hpp"
#include "events/wording.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace throng::events {
namespace {

using Names = std::vector<std::string_view>;

constexpr std::string_view kFrequencyKey = "frequency_hz";

/// In the order of `kEffectNames`.
EffectSettings default_effect(std::size_t type) {
  return std::array<EffectSettings, kEffectNames.size()>{EqSettings{}, DelaySettings{},
                                                         ReverbSettings{}}[type];
}

std::span<const EffectParameter> band_parameters() { return parameters_of(EqSettings{{EqBand{}}}); }

Names common_keys() { return {"type", "name", kBypassParameter.key}; }

Names keys_of(std::span<const EffectParameter> parameters, Names others) {
  for (const EffectParameter& parameter : parameters) others.push_back(parameter.key);
  return others;
}

/// Gives `take` each number of a table that is one of `parameters`. `others` are the keys that the
/// caller reads.
void read_numbers(const Field& table, std::span<const EffectParameter> parameters,
                  const Names& others,
                  const std::function<void(std::string_view, Located<float>)>& take) {
  for (const Node& node : table.node().as<Table>()->entries) {
    if (std::ranges::find(others, node.key) != others.end()) continue;
    const Field field(node, table.owner(), table.problems());
    const auto parameter = std::ranges::find(parameters, node.key, &EffectParameter::key);
    if (parameter == parameters.end()) {
      field.reject_key(keys_of(parameters, others));
    } else if (const auto value = field.number(Range{parameter->min, parameter->max})) {
      take(parameter->key, {*value, node.place});
    }
  }
}

std::optional<Field> child(const Field& table, std::string_view key) {
  const Node* node = table.node().as<Table>()->find(key);
  if (node == nullptr) return {};
  return Field(*node, table.owner(), table.problems());
}

void check_frequency(const Located<float>& hz, const EqBand& band, std::string_view owner,
                     int sample_rate, Problems& problems) {
  const bool is_open = band.shape == EqShape::low_pass && hz.value >= kNoLowpass;
  if (!is_open) check_cutoff(hz, owner, kFrequencyKey, sample_rate, problems);
}

void read_bands(const Field& list, EffectDraft& draft) {
  EffectSettings& settings = draft.effect.settings;
  auto& bands = std::get<EqSettings>(settings).bands;
  for_each_table(
      list, "band", kMaxEqBands, "{ frequency_hz = 800, gain_db = -6 }", [&](const Field& table) {
        const auto band = static_cast<int>(bands.size());
        bands.emplace_back();
        draft.band_places.push_back(table.node().place);
        if (const auto shape = child(table, "shape")) {
          bands.back().shape = static_cast<EqShape>(shape->choice(kEqShapeNames).value_or(0));
        }
        read_numbers(table, band_parameters(), {"shape"}, [&](auto key, auto number) {
          set_parameter(settings, *find_parameter(settings, key, band), number.value);
          if (key == kFrequencyKey) draft.band_places.back() = number.place;
        });
      });
}

std::optional<EffectDraft> read_effect(const Field& table) {
  const std::optional<Field> type_field = child(table, "type");
  if (!type_field)
    table.report("it has no type; add one of " + one_of(kEffectNames) +
                 ", as in type = \"reverb\"");
  const std::optional<std::size_t> type =
      type_field ? type_field->choice(kEffectNames) : std::nullopt;
  if (!type) return {};

  EffectDraft draft{{default_effect(*type), std::string(kEffectNames[*type])}};
  std::optional<Located<std::string>> name;
  if (const auto field = child(table, "name")) field->read(name);
  if (name) draft.effect.name = name->value;
  if (const auto field = child(table, kBypassParameter.key)) field->read(draft.effect.bypass);

  EffectSettings& settings = draft.effect.settings;
  const bool is_eq = std::holds_alternative<EqSettings>(settings);
  Names others = common_keys();
  if (is_eq) others.emplace_back("bands");
  read_numbers(table, parameters_of(settings), others, [&](auto key, auto number) {
    set_parameter(settings, *find_parameter(settings, key), number.value);
  });
  if (const auto bands = child(table, "bands"); bands && is_eq) read_bands(*bands, draft);
  return draft;
}

/// Collects the changes to the parameters of one bus.
struct ChangeReader {
  const std::string& bus;
  BankDraft& bank;
  ParameterValues values{};

  void take(const Field& table, ParameterName name, float value) {
    if (bank.parameters.emplace(bus, name).second &&
        std::ssize(bank.parameters) == kMaxParameters + 1) {
      table.report("snapshots and cues change more than " + to_text(kMaxParameters) +
                   " different parameters of effects, which is the limit");
    }
    values[std::move(name)] = value;
  }

  void read_bands(const Field& list, const std::string& effect, const std::vector<EqBand>& bands) {
    int band = 0;
    for_each_table(list, "band", static_cast<int>(bands.size()), "{ gain_db = -6 }",
                   [&](const Field& table) {
                     read_numbers(table, band_parameters(), {}, [&](auto key, auto number) {
                       take(table, {effect, key, band}, number.value);
                       if (key != kFrequencyKey) return;
                       check_frequency(number, bands[static_cast<std::size_t>(band)], table.owner(),
                                       bank.mixer.config.sample_rate, table.problems());
                     });
                     ++band;
                   });
  }

  void read_effect(const Field& table, const BusEffect& effect) {
    const auto* eq = std::get_if<EqSettings>(&effect.settings);
    Names others{kBypassParameter.key};
    if (eq != nullptr) others.emplace_back("bands");
    read_numbers(
        table, eq != nullptr ? std::span<const EffectParameter>{} : parameters_of(effect.settings),
        others, [&](auto key, auto number) { take(table, {effect.name, key}, number.value); });
    if (const auto bands = child(table, "bands"); bands && eq != nullptr)
      read_bands(*bands, effect.name, eq->bands);
    if (const auto field = child(table, kBypassParameter.key)) {
      bool bypass = false;
      field->read(bypass);
      take(table, {effect.name, kBypassParameter.key}, bypass ? 1 : 0);
    }
  }

  void read_effects(const Field& field) {
    const std::string remedy =
        "name an effect and its new values, as in effects.reverb = { wet = 0.5 }";
    if (field.node().as<Table>() == nullptr) return field.reject(remedy);
    ByName<const BusEffect*> known;
    if (const auto& effects = bank.buses.at(bus).effects) {
      for (const EffectDraft& draft : *effects) known[draft.effect.name] = &draft.effect;
    }
    for (const Node& node : field.node().as<Table>()->entries) {
      const Field entry(node, field.owner(), field.problems());
      const auto found = known.find(node.key);
      if (node.as<Table>() == nullptr) {
        entry.reject(remedy);
      } else if (found == known.end()) {
        entry.report(
            title("bus", bus) + " has no " + title("effect", node.key) + "; " +
            suggest_name(field.problems(), node.key, "add it to the bus's effects", known));
      } else {
        const std::string owner = std::string(field.owner()) + ": " + title("effect", node.key);
        read_effect(Field(node, owner, field.problems()), *found->second);
      }
    }
  }

  void read_compressor(const Field& field) {
    if (field.node().as<Table>() == nullptr)
      return field.reject("use a table such as { threshold_db = -20 }");
    if (!bank.buses.at(bus).has_compressor.value_or(bus == "sfx")) {
      return field.report(title("bus", bus) + " has no compressor; give it one");
    }
    const std::string owner = std::string(field.owner()) + ": compressor";
    read_numbers(Field(field.node(), owner, field.problems()), compressor_parameters(), {},
                 [&](auto key, auto number) {
                   take(field, {std::string(kCompressorName), key}, number.value);
                 });
  }
};

}  // namespace

std::vector<EffectDraft> read_effects(const Field& field) {
  std::vector<EffectDraft> effects;
  for_each_table(
      field, "effect", kMaxEffects, R"({ type = "reverb", decay = 2 })", [&](const Field& table) {
        std::optional<EffectDraft> draft = read_effect(table);
        if (!draft) return;
        const std::string& name = draft->effect.name;
        const auto has_name = [&](const EffectDraft& other) { return other.effect.name == name; };
        if (name == kCompressorName || std::ranges::any_of(effects, has_name)) {
          return table.report("the name " + in_quotes(name) +
                              " is taken; give it another with name = \"NAME\"");
        }
        effects.push_back(std::move(*draft));
      });
  return effects;
}

std::vector<KeyList> list_effect_keys() { return {{"Effects", common_keys()}}; }

void check_effects(const BusDraft& bus, const std::string& owner, int sample_rate,
                   Problems& problems) {
  if (!bus.effects) return;
  for (const auto& [effect, places] : *bus.effects) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const EqBand& band = std::get<EqSettings>(effect.settings).bands[i];
      check_frequency({band.frequency_hz, places[i]}, band, owner + ": effect: band", sample_rate,
                      problems);
    }
  }
}

ParameterValues read_effect_changes(const std::vector<Node>& tables, const std::string& bus,
                                    const std::string& owner, BankDraft& bank, Problems& problems) {
  ChangeReader reader{bus, bank};
  for (const Node& node : tables) {
    const Field field(node, owner, problems);
    if (node.key == kCompressorName) {
      reader.read_compressor(field);
    } else {
      reader.read_effects(field);
    }
  }
  return std::move(reader.values);
}

}  // namespace throng::events
