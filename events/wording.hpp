#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

// Pieces of messages for people.

namespace throng::events {

/// The names that a message shows of a cycle.
inline constexpr std::size_t kLongestShownCycle = 12;

/// In double quotes, on one line, and cut short if it is very long.
std::string in_quotes(std::string_view text);

/// UTF-8 on every platform.
std::string to_text(const std::filesystem::path& path);
/// With a decimal point, whatever the game's locale.
std::string to_text(double number);
std::string to_text(float number);
std::string to_text(std::int64_t number);
std::string to_text(int number);

/// "1 play", "2 plays".
std::string counted(std::size_t count, std::string_view noun);

/// "a, b or c".
std::string one_of(std::span<const std::string_view> choices);

/// The known name that `unknown` most likely misspells. Empty if none is close.
std::string_view nearest(std::string_view unknown, std::span<const std::string_view> known);

}  // namespace throng::events
