// Written by `throng header`. Edit the bank, and run that again.
#pragma once

#include <throng/director.hpp>

#include <string_view>

namespace audio::events {
inline constexpr ::throng::EventId k_af639c4c86017fcc{"!"};
inline constexpr ::throng::EventId kIntX{"\"}; int x; /*"};
inline constexpr ::throng::EventId k1up{"1up"};
inline constexpr ::throng::EventId kNULL{"NULL"};
inline constexpr ::throng::EventId kClass{"class"};
inline constexpr ::throng::EventId kDoorOpen_19847d48b0f139e9{"door.open"};
inline constexpr ::throng::EventId kDoorOpen_abb089906038056a{"door_open"};
inline constexpr ::throng::EventId kGuiOk{"gui.ok"};
inline constexpr ::throng::EventId kNul1{::std::string_view("nul\0001", 5)};
inline constexpr ::throng::EventId kTurn_604ecafca7d80fee{"turn\342\200\256\303\251"};
inline constexpr ::throng::EventId kTwoLines{"two\012lines\?\?/"};
inline constexpr ::throng::EventId k_5feb7f1c1dfb9807{"\303\251\\"};  // "é\"
inline constexpr ::throng::EventId k_a04e7988f15272ae{"\347\210\206\347\231\272"};  // "爆発"
}

namespace audio::tags {
inline constexpr ::throng::Tag kButton{"button"};
inline constexpr ::throng::Tag kFight{"fight"};
inline constexpr ::throng::Tag kGui{"gui"};
inline constexpr ::throng::Tag kPlasma{"plasma"};
}

namespace audio::parameters {
inline constexpr ::throng::GameParameter kEngineRpm{"engine_rpm"};
}

namespace audio::tracks {
inline constexpr ::throng::TrackId kBattle{"battle"};
}

namespace audio::dialogues {
inline constexpr ::throng::DialogueId kBoss{"boss"};
inline constexpr ::throng::DialogueId kWarning{"warning"};
}

namespace audio::sounds {
inline constexpr ::std::string_view kCannon{"cannon"};
inline constexpr ::std::string_view kClick{"click"};
}

namespace audio::buses {
inline constexpr ::std::string_view kWeapons{"weapons"};
}

namespace audio::snapshots {
inline constexpr ::std::string_view kUnderWater{"under_water"};
}

namespace audio::load_groups {
inline constexpr ::std::string_view kMainMenu{"main menu"};
}
