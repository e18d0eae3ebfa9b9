#pragma once

#include <throng/compressor_settings.hpp>
#include <throng/handles.hpp>
#include <throng/settings_base.hpp>

#include <optional>
#include <string>

namespace throng {

struct BusSettings {
  /// For `find_bus`. Unique, or empty.
  std::string name{};
  /// None for `master` alone.
  Bus parent = Bus::master;
  /// The designer's volume. It comes after the compressor.
  float volume_db = 0;
  /// For sounds that have none of their own. None: the parent's.
  std::optional<int> priority{};
  /// Counts the voices of the buses below too. 0: no limit.
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
  std::optional<CompressorSettings> compressor{};
};

}  // namespace throng
