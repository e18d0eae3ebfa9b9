#include "events/layer_keys.hpp"

#include "events/event_keys.hpp"
#include "events/keys.hpp"

#include <utility>

namespace throng::events {
namespace {

/// One table of `curves`: a parameter, and all that it drives.
struct CurveTable {
  std::optional<Located<std::string>> parameter;
  std::vector<CurveDraft> curves;
};

void read_points(const Field& field, CurveTarget target, Range<float> values, CurveTable& table) {
  const std::string& key = field.node().key;
  const auto* list = field.node().as<List>();
  const auto is_list = [](const Node& item) { return item.as<List>() != nullptr; };
  if (list == nullptr || list->items.empty() || !std::ranges::all_of(list->items, is_list)) {
    return field.reject("use a list of [parameter, " + key + "] points");
  }
  if (list->items.size() > kMaxPoints) {
    return field.reject("use at most " + counted(kMaxPoints, "point"));
  }
  const std::string owner = std::string(field.owner()) + ": a point of " + key;
  CurveDraft curve{{}, target, {}};
  for (const Node& node : list->items) {
    const Field point(node, owner, field.problems());
    const auto pair = point.numbers(2, 2, kGameParameterRange, "use [parameter, " + key + "]");
    if (!pair) return;
    if (!values.contains(pair->back())) {
      return point.reject("use a " + key + " from " + to_text(values.min) + " to " +
                          to_text(values.max));
    }
    if (!curve.points.empty() && pair->front() <= curve.points.back().parameter) {
      return point.reject("use a parameter above that of the point before");
    }
    curve.points.push_back({pair->front(), pair->back()});
  }
  table.curves.push_back(std::move(curve));
}

constexpr Key<CurveTable> kCurveKeys[] = {
    {"parameter", [](auto& f, auto& t) { f.read(t.parameter); }},
    {"volume_db",
     [](auto& f, auto& t) { read_points(f, CurveTarget::volume_db, kVolumeDbRange, t); }},
    {"gain", [](auto& f, auto& t) { read_points(f, CurveTarget::gain, kLevelRange, t); }},
    {"pitch", [](auto& f, auto& t) { read_points(f, CurveTarget::pitch, kPitchRange, t); }},
    {"lowpass_hz",
     [](auto& f, auto& t) { read_points(f, CurveTarget::lowpass_hz, kCutoffRange, t); }},
    {"highpass_hz",
     [](auto& f, auto& t) { read_points(f, CurveTarget::highpass_hz, kCutoffRange, t); }},
};

void read_distance(const Field& field, LayerDraft& layer) {
  const std::string remedy = "use [nearest, farthest], or four distances with the fades' ends";
  const auto edges = field.numbers(2, 4, kRadiusRange, remedy);
  if (!edges) return;
  if (edges->size() == 3) return field.reject(remedy);
  if (!std::ranges::is_sorted(*edges) || edges->front() == edges->back()) {
    return field.reject("put the distances in rising order");
  }
  layer.distance = *edges;
}

constexpr Key<LayerDraft> kLayerKeys[] = {
    {"sound", [](auto& f, auto& l) { f.read(l.sound); }},
    {"when", [](auto& f, auto& l) { l.when = read_tag_list(f); }},
    {"distance", read_distance},
    {"volume_db", [](auto& f, auto& l) { f.read(l.overrides.volume_db, kVolumeDbRange); }},
    {"pitch", [](auto& f, auto& l) { f.read(l.overrides.pitch, kPitchRange); }},
    {"curves", [](auto& f, auto& l) { l.curves = read_curves(f); }},
};

constexpr Key<ParameterDraft> kParameterKeys[] = {
    {"default", [](auto& f, auto& p) { f.read(p.initial, kGameParameterRange); }},
};

}  // namespace

std::vector<LayerDraft> read_layers(const Field& field) {
  std::vector<LayerDraft> layers;
  const auto* list = field.node().as<List>();
  if (list != nullptr && list->items.empty())
    field.reject(R"(add one, such as { sound = "shot" })");
  for_each_table(field, "layer", kMaxLayers, R"({ sound = "shot" })", [&](const Field& item) {
    LayerDraft layer;
    read_table(item, item.owner(), kLayerKeys, layer);
    if (layer.sound) return layers.push_back(std::move(layer));
    if (item.node().as<Table>()->find("sound") == nullptr) {
      item.report(R"(it has no sound; add sound = "NAME")");
    }
  });
  return layers;
}

std::vector<CurveDraft> read_curves(const Field& field) {
  std::vector<CurveDraft> curves;
  const auto read_one = [&](const Field& item) {
    CurveTable table;
    const std::size_t before = field.problems().count();
    read_table(item, item.owner(), kCurveKeys, table);
    if (field.problems().count() > before) return;
    if (!table.parameter) return item.report(R"(it has no parameter; add parameter = "NAME")");
    if (table.curves.empty()) {
      return item.report("it drives nothing; add " +
                         one_of(names_of(std::span(kCurveKeys).subspan(1))));
    }
    for (CurveDraft& curve : table.curves) {
      curves.emplace_back(std::move(curve)).parameter = *table.parameter;
    }
  };
  for_each_table(field, "curve", kMaxCurves,
                 R"({ parameter = "rpm", pitch = [[0, 1], [9000, 2]] })", read_one);
  return curves;
}

void read_parameters(const Field& field, ByName<ParameterDraft>& parameters) {
  read_named_tables(field, kParameterKeys, parameters);
  if (std::ssize(parameters) > kMaxGameParameters) {
    field.report("there are " + counted(parameters.size(), "parameter") + "; use at most " +
                 to_text(kMaxGameParameters));
  }
}

std::vector<KeyList> list_layer_keys() {
  return {{"Layer", names_of(kLayerKeys)},
          {"Curve", names_of(kCurveKeys)},
          {"Parameter", names_of(kParameterKeys)}};
}

}  // namespace throng::events
