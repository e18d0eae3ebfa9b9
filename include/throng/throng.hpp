#pragma once

// Everything in one include. An engine that links `throng::core` alone includes <throng/mixer.hpp>.

#include <throng/mixer.hpp>
