#pragma once

#include <throng/bank.hpp>

#include <atomic>
#include <filesystem>

namespace throng::events {

/// How a bank's files are read, and what another thread may know of it and say to it.
struct LoadContext {
  BankOptions options{};
  /// 0 to 1, rising.
  std::atomic<double> progress = 0;
  /// Makes the loading end early, with a problem.
  std::atomic<bool> is_abandoned = false;

  AudioSource source_of(const std::filesystem::path& file) const {
    return options.find_file ? options.find_file(file.lexically_normal()) : AudioSource(file);
  }
};

}  // namespace throng::events
