#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace throng::core {

/// Finds handles by name in constant time. The empty name is never listed.
template <class Handle>
class NameIndex {
 public:
  void assign(const std::string& name, Handle handle) {
    if (!name.empty()) handles_[name] = handle;
  }

  /// Leaves the name alone if another handle has taken it over.
  void erase(const std::string& name, Handle handle) {
    if (find(name) == handle) handles_.erase(name);
  }

  Handle find(std::string_view name) const {
    const auto found = handles_.find(name);
    return found == handles_.end() ? Handle{} : found->second;
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, Handle, Hash, std::equal_to<>> handles_;
};

}  // namespace throng::core
