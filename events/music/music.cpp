#include <throng/music.hpp>

namespace throng {

struct Music::Parts {};

Music::Music(events::Library& /*library*/) {}
Music::~Music() = default;

}  // namespace throng
