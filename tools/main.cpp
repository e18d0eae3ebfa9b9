#include "tools/commands.hpp"
#include "tools/header/header.hpp"
#include "tools/info.hpp"
#include "tools/play.hpp"
#include "tools/progress.hpp"
#include "tools/scan/scan.hpp"

#include <CLI/CLI.hpp>

#include <cmath>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

namespace {

using namespace throng;

constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kFilesDiffer = 2;
constexpr int kMaxBlockFrames = 1 << 24;

struct Arguments {
  std::string input;
  std::string other_input;
  std::vector<std::string> inputs;
  std::string output;
  std::string report;
  std::string cpp_namespace = "audio";
  int block_frames = kOfflineBlockFrames;
  double tolerance = tools::kDefaultTolerance;
  bool loop = false;
  bool json = false;
  bool dry_run = false;
};

void declare_commands(CLI::App& app, Arguments& arguments) {
  app.set_version_flag("--version", "throng " THRONG_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 on success, 1 for bad input or no sound device, 2 if the files of a diff\n"
      "differ. THRONG_SIMD=scalar, neon, sse4, avx2 or avx512 caps the instruction set.");

  CLI::App& render = *app.add_subcommand("render", "Render a scene to a 32-bit float WAV file");
  render.add_option("SCENE", arguments.input, "A scene file")->required();
  render.add_option("-o,--output", arguments.output, "The WAV file to write")->required();
  render.add_option("--report", arguments.report, "A JSON file for what became of each play");
  render.add_option("--block", arguments.block_frames, "Frames in each call of the mixer")
      ->check(CLI::Range(1, kMaxBlockFrames))
      ->capture_default_str();

  CLI::App& play =
      *app.add_subcommand("play", "Play a scene or an audio file through the sound device");
  play.add_option("FILE", arguments.input, "A scene or an audio file")->required();
  play.add_flag("--loop", arguments.loop,
                "Repeat an audio file's loop, or all of it, until Ctrl-C");

  CLI::App& info =
      *app.add_subcommand("info", "Show the format, length, loop and level of audio files");
  info.add_option("FILE", arguments.inputs, "Audio files")->required();
  info.add_flag("--json", arguments.json, "Print JSON, one file to a line");

  app.add_subcommand("check", "List every problem in a bank or scene and its files")
      ->add_option("BANK", arguments.input, "A bank or scene file")
      ->required();

  CLI::App& scan = *app.add_subcommand("scan", "Make or update a bank from a folder of audio");
  scan.add_option("DIR", arguments.input, "The folder")->required();
  scan.add_option("-o,--output", arguments.output, "The bank; DIR/bank.toml by default");
  scan.add_flag("--dry-run", arguments.dry_run, "Say what would change, and change nothing");

  CLI::App& header = *app.add_subcommand("header", "Write a C++ header of the names in banks");
  header.add_option("BANK", arguments.inputs, "Bank files")->required();
  header.add_option("-o,--output", arguments.output, "The header; standard output by default");
  header.add_option("--namespace", arguments.cpp_namespace, "Holds all of its names")
      ->capture_default_str();

  CLI::App& diff = *app.add_subcommand("diff", "Say where and by how much two audio files differ");
  diff.add_option("A", arguments.input, "An audio file")->required();
  diff.add_option("B", arguments.other_input, "Another")->required();
  diff.add_option("--tolerance", arguments.tolerance, "How far samples may differ; full scale is 1")
      ->capture_default_str();
}

int fail(const Error& error) {
  std::cerr << error.message << '\n';
  return kFailure;
}

int status_of(const Result<void>& result) { return result ? kSuccess : fail(result.error()); }

int run_diff(const Arguments& arguments) {
  if (!std::isfinite(arguments.tolerance) || arguments.tolerance < 0) {
    return fail({"--tolerance: use a number that is 0 or more, such as 1e-4 for -80 dBFS"});
  }
  const Result<bool> matches =
      tools::diff(arguments.input, arguments.other_input, arguments.tolerance, std::cout);
  if (!matches) return fail(matches.error());
  return *matches ? kSuccess : kFilesDiffer;
}

int run_info(const Arguments& arguments) {
  const std::vector<std::filesystem::path> files(arguments.inputs.begin(), arguments.inputs.end());
  const auto form = arguments.json ? tools::InfoForm::json : tools::InfoForm::text;
  return tools::info(files, form, std::cout, std::cerr) ? kSuccess : kFailure;
}

int run(const CLI::App& command, const Arguments& arguments) {
  if (command.get_name() == "diff") return run_diff(arguments);
  if (command.get_name() == "info") return run_info(arguments);
  if (command.get_name() == "check") {
    return status_of(tools::check(arguments.input, std::cout, std::cerr));
  }
  if (command.get_name() == "scan") {
    tools::ScanOptions options{.folder = arguments.input, .is_dry_run = arguments.dry_run};
    if (command.count("--output") > 0) options.bank = arguments.output;
    return status_of(tools::scan(options, std::cout, std::cerr));
  }
  if (command.get_name() == "header") {
    tools::HeaderOptions options{.banks = {arguments.inputs.begin(), arguments.inputs.end()},
                                 .cpp_namespace = arguments.cpp_namespace};
    if (command.count("--output") > 0) options.output = arguments.output;
    return status_of(tools::header(options, std::cout));
  }

  const Result<Simd> simd = simd_from_environment();
  if (!simd) return fail(simd.error());
  if (command.get_name() == "play") {
    return status_of(tools::play({arguments.input, arguments.loop, *simd}, std::cerr));
  }

  tools::RenderOptions options{.scene = arguments.input,
                               .output = arguments.output,
                               .block_frames = arguments.block_frames,
                               .max_simd = *simd,
                               .shows_progress = tools::standard_error_is_a_terminal()};
  if (command.count("--report") > 0) options.report = arguments.report;
  return status_of(tools::render(options, std::cerr));
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("Renders, plays and checks the scenes and banks of the Throng mixer.", "throng");
  Arguments arguments;
  declare_commands(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    // Asking for help or the version ends up here too.
    return app.exit(error) == 0 ? kSuccess : kFailure;
  }
  if (app.get_subcommands().empty()) return fail({app.help()});
  const int status = run(*app.get_subcommands().front(), arguments);
  return std::cout.flush() ? status : fail({"throng: standard output cannot be written"});
}

}  // namespace

int main(int argc, char** argv) {
  // Catching, as when memory runs out, lets half-written files remove themselves.
  try {
    return parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "throng: " << error.what() << '\n';
    return kFailure;
  }
}
