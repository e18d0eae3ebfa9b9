#pragma once

#include <string>
#include <string_view>

// Writing names and numbers into a TOML file so that they read back the same.

namespace throng::events {

/// TOML can hold no other text.
bool is_utf8(std::string_view text);

/// In double quotes, on one line.
std::string toml_string(std::string_view text);
/// Bare if it can be.
std::string toml_key(std::string_view name);
/// With the fewest digits that read back as the same number, and never as an integer.
std::string toml_number(float number);
std::string toml_number(double number);

/// The name that one part of a key stands for. It must be valid TOML.
std::string from_toml_key(std::string_view key);

}  // namespace throng::events
