#pragma once

// Everything in one include. An engine that links `throng::core` alone includes <throng/mixer.hpp>.

#include <throng/audio_file.hpp>
#include <throng/backend.hpp>
#include <throng/background_loader.hpp>
#include <throng/bank.hpp>
#include <throng/device_output.hpp>
#include <throng/director.hpp>
#include <throng/effect.hpp>
#include <throng/effect_settings.hpp>
#include <throng/mixer.hpp>
#include <throng/offline.hpp>
#include <throng/paced_backend.hpp>
#include <throng/pcm_queue.hpp>
#include <throng/player_settings.hpp>
#include <throng/staged_file.hpp>
#include <throng/stream.hpp>
#include <throng/stream_thread.hpp>
#include <throng/system_backend.hpp>
#include <throng/wav_writer.hpp>
