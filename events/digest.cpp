#include "events/digest.hpp"

#include <throng/name.hpp>

#include <bit>

namespace throng::events {

Digest digest_of(double number) noexcept { return std::bit_cast<std::uint64_t>(number); }

Digest digest_of(const Node& node) {
  Digest digest = node.value.index();
  if (const auto* table = node.as<Table>()) {
    for (const Node& entry : table->entries) {
      if (entry.key != "hash") digest += mix(hash_name(entry.key), digest_of(entry));
    }
  } else if (const auto* list = node.as<List>()) {
    for (const Node& item : list->items) digest = mix(digest, digest_of(item));
  } else if (const auto* text = node.as<std::string>()) {
    digest = hash_name(*text);
  } else if (const auto* integer = node.as<std::int64_t>()) {
    digest = digest_of(static_cast<double>(*integer));
  } else if (const auto* number = node.as<double>()) {
    digest = digest_of(*number);
  } else if (const auto* flag = node.as<bool>()) {
    digest = mix(digest, *flag ? 1 : 0);
  }
  return digest;
}

}  // namespace throng::events
