#include <throng/dialogue.hpp>

namespace throng {

struct Dialogue::Parts {};

Dialogue::Dialogue(events::Library& /*library*/) {}
Dialogue::~Dialogue() = default;

}  // namespace throng
