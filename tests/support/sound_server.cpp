#include "tests/support/sound_server.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/eventually.hpp"
#include "tests/support/scratch_dir.hpp"

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

bool is_on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((fs::path(folder) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

/// A child that ends with this object, or with the test if that crashes.
class Process {
 public:
  Process(Command command, const fs::path& log) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_ = fork();
    if (pid_ < 0) throw std::runtime_error("cannot start " + command.front());
    if (pid_ > 0) return;

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execvp(arguments.front(), arguments.data());
    _exit(127);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    end(SIGTERM);
    end(SIGKILL);
  }

  bool has_ended() {
    if (!ended_) ended_ = waitpid(pid_, &status_, WNOHANG) != 0;
    return ended_;
  }
  bool succeeds() {
    return eventually([this] { return has_ended(); }) && status_ == 0;
  }
  void end(int signal) {
    if (has_ended()) return;
    ::kill(pid_, signal);
    static_cast<void>(succeeds());
  }

 private:
  pid_t pid_;
  int status_ = 0;
  bool ended_ = false;
};

/// Puts back the variables that it has set.
class Environment {
 public:
  ~Environment() {
    for (const auto& [name, value] : saved_) {
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
    }
  }
  void set(const std::string& name, const std::string& value) {
    const char* old = std::getenv(name.c_str());
    saved_.emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
    setenv(name.c_str(), value.c_str(), 1);
  }

 private:
  std::map<std::string, std::optional<std::string>> saved_;
};

/// JACK has room for eight server names on a machine, and one that crashes keeps its place until
/// the name is used again. So all tests use one name, in turn.
class JackName {
 public:
  JackName()
      : lock_(open((fs::temp_directory_path() / (name_ + ".lock")).c_str(),
                   O_RDONLY | O_CREAT | O_CLOEXEC, 0600)) {
    flock(lock_, LOCK_EX);
  }
  JackName(const JackName&) = delete;
  JackName& operator=(const JackName&) = delete;
  ~JackName() { close(lock_); }
  const std::string& text() const { return name_; }

 private:
  std::string name_ = "throng-test-" + std::to_string(getuid());
  int lock_;
};

template <class Sample>
Samples to_floats(std::string_view bytes, float scale) {
  Samples samples(bytes.size() / sizeof(Sample));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    Sample sample;
    std::memcpy(&sample, bytes.data() + i * sizeof sample, sizeof sample);
    samples[i] = static_cast<float>(sample) * scale;
  }
  return samples;
}

}  // namespace

class SoundServer::Parts {
 public:
  Parts(Kind kind, DeviceFormat format) : kind_(kind), format_(format) {
    environment_.set("HOME", dir_.path());
    environment_.set("XDG_CONFIG_HOME", dir_.path());
    environment_.set("XDG_RUNTIME_DIR", dir_.path());
    environment_.set("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    environment_.set("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
    environment_.set("PULSE_SERVER", "unix:" + socket_);
    environment_.set("JACK_DEFAULT_SERVER", dir_.path().filename());
    environment_.set("JACK_NO_START_SERVER", "1");
    environment_.set("JACK_NO_AUDIO_RESERVATION", "1");
    environment_.set("ALSA_CONFIG_PATH", dir_.write("alsa.conf", ""));
    if (kind == Kind::none) return;

    kind == Kind::pulse ? start_pulse() : start_jack();
    await(*recorder_, [this] { return !recording().empty(); });
  }

  Samples heard() const { return without_silent_frames(recording(), format_.channels); }

  void add_decoy() {
    // The recorder follows a change of default, so it is moved back.
    for (const Command& command :
         {Command{"pactl", "load-module", "module-null-sink", "sink_name=decoy",
                  "sink_properties=device.description=Decoy"},
          Command{"pactl", "set-default-sink", "decoy"},
          Command{"pactl", "move-source-output", "0", "nul.monitor"}}) {
      if (!Process(command, log_).succeeds())
        throw std::runtime_error("pactl failed: " + command[1]);
    }
  }

  void kill() {
    recorder_.reset();
    // A killed JACK would leave its shared memory behind.
    server_->end(kind_ == Kind::jack ? SIGTERM : SIGKILL);
  }

 private:
  void start_pulse() {
    const std::string rate = "rate=" + std::to_string(format_.sample_rate);
    const std::string channels = "channels=" + std::to_string(format_.channels);
    // The sink is laid out as a sound card's is, and the recording is in WAV order.
    const std::string front = "front-left,front-right,";
    const std::string middle = "front-center,lfe";
    const std::string rear = "rear-left,rear-right";
    const std::string sides = format_.channels == 8 ? ",side-left,side-right" : "";
    const bool surround = format_.channels >= 6;
    const std::string layout =
        surround ? " channel_map=" + front + rear + "," + middle + sides : "";
    server_.emplace(Command{"pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1",
                            "--use-pid-file=no", "--disable-shm=yes", "-L",
                            "module-null-sink sink_name=nul format=float32le norewinds=1 " + rate +
                                " " + channels + layout,
                            "-L", "module-native-protocol-unix auth-anonymous=1 socket=" + socket_},
                    log_);
    await(*server_, [this] { return Process({"pactl", "info"}, log_).succeeds(); });
    Command record{"parec",
                   "-d",
                   "nul.monitor",
                   "--format=float32le",
                   "--" + rate,
                   "--" + channels,
                   "--latency-msec=20",
                   "--raw",
                   recording_};
    if (surround) record.push_back("--channel-map=" + front + middle + "," + rear + sides);
    recorder_.emplace(record, log_);
  }

  void start_jack() {
    const std::string& name = jack_name_.emplace().text();
    environment_.set("JACK_DEFAULT_SERVER", name);
    // Synchronous, and patient, so that a late client delays the server and loses nothing.
    server_.emplace(
        Command{"jackd", "-n", name, "-r", "-S", "-t", "5000", "-d", "dummy", "-m", "-p", "1024",
                "-r", std::to_string(format_.sample_rate), "-P", std::to_string(format_.channels)},
        log_);
    await(*server_, [this] { return Process({"jack_lsp"}, log_).succeeds(); });
    Command record{"jack_rec", "-f", recording_, "-d", "600", "-b", "32", "-B", "1000000"};
    for (int channel = 1; channel <= format_.channels; ++channel) {
      record.push_back("system:monitor_" + std::to_string(channel));
    }
    recorder_.emplace(record, log_);
  }

  template <class Condition>
  void await(Process& process, Condition is_ready) {
    if (!eventually([&] { return process.has_ended() || is_ready(); }) || process.has_ended()) {
      throw std::runtime_error("the sound server did not start:\n" + read_file(log_));
    }
  }

  Samples recording() const {
    const std::string bytes = read_file(recording_);
    if (kind_ == Kind::pulse) return to_floats<float>(bytes, 1);
    constexpr std::size_t kWavHeaderBytes = 44;
    return to_floats<std::int32_t>(bytes.substr(std::min(kWavHeaderBytes, bytes.size())), 0x1p-31f);
  }

  Kind kind_;
  DeviceFormat format_;
  ScratchDir dir_;
  std::string socket_ = dir_ / "socket";
  std::string recording_ = dir_ / "recording";
  fs::path log_ = dir_ / "log";
  Environment environment_;
  std::optional<JackName> jack_name_;
  std::optional<Process> server_;
  std::optional<Process> recorder_;
};

bool SoundServer::is_installed(Kind kind) {
  if (kind == Kind::pulse)
    return std::ranges::all_of(Command{"pulseaudio", "pactl", "parec"}, is_on_path);
  if (kind == Kind::jack)
    return std::ranges::all_of(Command{"jackd", "jack_lsp", "jack_rec"}, is_on_path);
  return true;
}

SoundServer::SoundServer(Kind kind, DeviceFormat format)
    : parts_(std::make_unique<Parts>(kind, format)) {}
SoundServer::~SoundServer() = default;

void SoundServer::add_decoy() { parts_->add_decoy(); }

Samples SoundServer::heard() const { return parts_->heard(); }
void SoundServer::kill() { parts_->kill(); }

Samples without_silent_frames(std::span<const float> interleaved, int channels) {
  const auto width = static_cast<std::size_t>(channels);
  Samples kept;
  for (; interleaved.size() >= width; interleaved = interleaved.subspan(width)) {
    const auto frame = interleaved.first(width);
    if (peak(frame) != 0) kept.insert(kept.end(), frame.begin(), frame.end());
  }
  return kept;
}

}  // namespace throng::test
