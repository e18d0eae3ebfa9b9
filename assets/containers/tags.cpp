#include "assets/containers/tags.hpp"

#include <charconv>
#include <cmath>

#include "assets/containers/bytes.hpp"

namespace throng::assets {
namespace {

constexpr int kStreamInfoBlock = 0;
constexpr int kApplicationBlock = 2;
constexpr int kCommentBlock = 4;

/// Past the end of any file, and safe to add to itself.
constexpr std::int64_t kFarFrame = std::int64_t{1} << 60;

std::optional<std::int64_t> marker_frame(std::string_view mark, std::int64_t id) {
  for (std::int64_t at = 2; at + 6 < std::ssize(mark);) {
    if (big_at(mark, at, 2) == id) return big_at(mark, at + 2, 4);
    const std::int64_t name_bytes = 1 + big_at(mark, at + 6, 1);
    at += 6 + name_bytes + name_bytes % 2;
  }
  return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlank{" \t\r\n\0", 5};
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

/// "Loop_Start" and "loop-start" become "LOOPSTART".
std::string plain_key(std::string_view key) {
  std::string plain;
  for (const char letter : key.substr(0, 64)) {
    if (letter == '_' || letter == '-' || letter == ' ') continue;
    plain += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return plain;
}

std::optional<std::int64_t> whole_number(std::string_view digits, int base = 10) {
  std::uint64_t number = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number, base);
  if (stop != end || error == std::errc::invalid_argument) return std::nullopt;
  if (error != std::errc{}) return kFarFrame;
  return static_cast<std::int64_t>(std::min<std::uint64_t>(number, kFarFrame));
}

/// "1234567", "1,234,567" as an editor's counter shows it, or "+1234567.0" as a script prints it.
std::optional<std::int64_t> frame_count(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    // In much of the world, "48.000" is 48000.
    const bool may_be_thousands = point <= 3 && text.size() == point + 4 && text[0] != '0';
    const bool has_fraction = text.find_first_not_of('0', point + 1) != std::string_view::npos;
    if (may_be_thousands || has_fraction) return std::nullopt;
    text = text.substr(0, point);
  }
  std::string digits;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != ',' || (text.size() - i) % 4 != 0) digits += text[i];
  }
  return whole_number(digits);
}

/// "1:23", "1:23.5" or "0:01:23.5".
std::optional<std::int64_t> clock_time(std::string_view text, std::int64_t sample_rate) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()), 15);
  const auto fraction = decimals.empty() ? 0 : whole_number(decimals);
  if (!fraction) return std::nullopt;

  double seconds = 0;
  for (std::size_t at = 0; at <= point;) {
    const std::size_t end = std::min(text.find(':', at), point);
    const auto part = whole_number(text.substr(at, end - at));
    if (!part) return std::nullopt;
    seconds = std::min(seconds * 60 + static_cast<double>(*part), 1e8);
    at = end + 1;
  }
  seconds += static_cast<double>(*fraction) / std::pow(10.0, static_cast<double>(decimals.size()));
  return std::llround(seconds * static_cast<double>(sample_rate));
}

Error bad_loop_tag(const std::string& key, std::string_view value) {
  std::string shown(value.substr(0, 40));
  std::replace_if(shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return {"has the loop tag " + key + "=" + shown +
          "; use a number of frames, such as 44100, or a time with a colon, such as 0:01.5"};
}

}  // namespace

std::optional<LoopRegion> smpl_loop(std::string_view smpl, std::endian order) {
  if (smpl.size() < 52 || number_at(smpl, 28, 4, order) == 0) return std::nullopt;
  // The chunk names the last frame that plays.
  return LoopRegion{number_at(smpl, 44, 4, order), number_at(smpl, 48, 4, order) + 1};
}

std::optional<LoopRegion> aiff_loop(std::string_view inst, std::string_view mark) {
  for (const int at : {8, 14}) {
    if (big_at(inst, at, 2) == 0) continue;
    const auto start = marker_frame(mark, big_at(inst, at + 2, 2));
    const auto end = marker_frame(mark, big_at(inst, at + 4, 2));
    if (start && end) return LoopRegion{*start, *end};
  }
  return std::nullopt;
}

Result<Tags> read_comments(std::string_view comments, std::int64_t sample_rate) {
  Tags tags;
  std::optional<std::int64_t> start, length, end;
  std::int64_t at = 4 + little_at(comments, 0, 4);
  std::int64_t count = little_at(comments, at, 4);
  for (at += 4; count > 0 && at < std::ssize(comments); --count) {
    const std::int64_t size = little_at(comments, at, 4);
    const std::string_view comment = slice(comments, at + 4, size);
    at += 4 + size;
    const std::size_t equals = comment.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string key = plain_key(comment.substr(0, equals));
    const std::string_view value = trimmed(comment.substr(equals + 1));

    if (key == "WAVEFORMATEXTENSIBLECHANNELMASK") {
      tags.channel_mask = whole_number(slice(value, 2), 16).value_or(0);
    }
    auto* const point = key == "LOOPSTART"    ? &start
                        : key == "LOOPLENGTH" ? &length
                        : key == "LOOPEND"    ? &end
                                              : nullptr;
    // Editors write nothing, or -1, for a point that is not set.
    if (point == nullptr || value.empty() || value == "-1") continue;
    const bool is_time = value.find(':') != std::string_view::npos;
    *point = is_time ? clock_time(value, sample_rate) : frame_count(value);
    if (!*point) return bad_loop_tag(key, value);
  }

  // A length or an end of 0 is not set either.
  const std::int64_t first = start.value_or(0);
  if (start) tags.loop = LoopRegion{first, kFarFrame};
  if (end > 0) tags.loop = LoopRegion{first, *end};
  if (length > 0) tags.loop = LoopRegion{first, first + *length};
  return tags;
}

bool FlacTags::wants(int block_type) noexcept {
  return block_type == kStreamInfoBlock || block_type == kApplicationBlock ||
         block_type == kCommentBlock;
}

void FlacTags::add(int block_type, std::string_view body) {
  if (block_type == kStreamInfoBlock) sample_rate_ = big_at(body, 10, 3) >> 4;
  if (block_type == kCommentBlock) comments_ = body;
  if (block_type != kApplicationBlock) return;
  if (body.starts_with("riffsmpl")) smpl_ = slice(body, 12);
  if (body.starts_with("aiffINST")) inst_ = slice(body, 12);
  if (body.starts_with("aiffMARK")) mark_ = slice(body, 12);
}

Result<Tags> FlacTags::tags() const {
  auto tags = read_comments(comments_, sample_rate_);
  if (tags && !tags->loop) tags->loop = smpl_loop(smpl_, std::endian::little);
  if (tags && !tags->loop) tags->loop = aiff_loop(inst_, mark_);
  return tags;
}

}  // namespace throng::assets
