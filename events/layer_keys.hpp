#pragma once

#include "events/bank_draft.hpp"

#include <vector>

namespace throng::events {

/// Each that it gives has its `sound`.
std::vector<LayerDraft> read_layers(const Field& field);
std::vector<CurveDraft> read_curves(const Field& field);
/// Reads every `[parameter.NAME]`.
void read_parameters(const Field& field, ByName<ParameterDraft>& parameters);
std::vector<KeyList> list_layer_keys();

}  // namespace throng::events
