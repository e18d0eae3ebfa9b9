#pragma once

#include "events/document.hpp"

#include <throng/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace throng::tools {

/// The root table of a text that is, or will be, in `file`.
Result<events::Node> parse_toml(const std::filesystem::path& file, std::string_view text);

/// Edits `text`, which parses as `old`, so that it parses as `wanted`: a copy of `old` with any
/// changes. Only what differs is touched, and no comment is lost. A new key follows the one before
/// it in `wanted`, and is written in the manner of its table; old keys keep their order.
///
/// The result has been parsed again and compared. An error, such as a text past the limits of a
/// document, names `file`.
Result<std::string> rewrite_toml(const std::filesystem::path& file, std::string_view text,
                                 const events::Node& old, const events::Node& wanted);

}  // namespace throng::tools
