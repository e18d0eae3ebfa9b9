#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace throng::tools {

/// A JSON object on one line, with its members in the order of adding. A tree for each of a million
/// plays would take longer than their mix.
class JsonLine {
 public:
  /// The key needs no escaping.
  JsonLine& add(std::string_view key, const nlohmann::json& value) {
    text_.append(text_.empty() ? "{\"" : ", \"").append(key).append("\": ");
    // A path need not be UTF-8.
    text_.append(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return *this;
  }

  std::string text() const { return text_ + '}'; }

 private:
  std::string text_;
};

}  // namespace throng::tools
