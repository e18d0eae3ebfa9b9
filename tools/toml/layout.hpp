#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Where each part of a TOML text is written, which the parser does not tell.

namespace throng::tools {

/// In bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A `key = value`, or an item of a list.
struct Member {
  Span span;
  /// The start of the line on which the outermost `key =` stands.
  std::size_t statement = 0;
  std::optional<std::size_t> comma{};
};

/// The members between a pair of brackets or braces, or else a section: those under one header.
struct Run {
  bool is_section = false;
  /// The header, or the opening bracket. Empty for the section at the top of the text.
  Span opening{};
  std::vector<Member> members{};
  /// A section's lines. Comments that follow it without a blank line are its own, unless they
  /// touch the next header too.
  Span lines{};
};

/// How a value is written.
struct Written {
  enum class Form : std::uint8_t {
    /// After `=`, or in a list.
    value,
    /// A table that is made by dotted keys.
    dotted,
    /// A table under its own header, or the root.
    section,
    /// A table that only longer headers name.
    implied,
    /// A list of `[[tables]]`.
    sections,
  };

  Form form = Form::implied;
  /// Of a value: the member that it is. Of a dotted table: its last.
  const Run* run = nullptr;
  std::size_t member = 0;
  /// Of a value: itself. Of a dotted table: the `a.b.` that starts its keys.
  Span span{};
  /// Where its own keys or items are, if it has brackets or a header.
  const Run* inner = nullptr;
  /// The last one that is the table's or lies within it.
  const Run* last_section = nullptr;
  std::map<std::string, Written*, std::less<>> keys{};
  std::vector<Written*> items{};
};

class Layout {
 public:
  /// The text must be valid TOML that ends in a line break and has no byte order mark, and it must
  /// outlive the layout.
  explicit Layout(std::string_view text);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  const Written& root() const { return values_.front(); }
  std::string_view at(Span span) const { return text_.substr(span.begin, span.end - span.begin); }
  std::span<const Span> comments_in(Span span) const;

  /// Past the spaces and tabs on either side of an offset.
  std::size_t before_spaces(std::size_t offset) const;
  std::size_t after_spaces(std::size_t offset) const;
  /// True if only spaces come before it on its line.
  bool starts_line(std::size_t offset) const;
  /// True if only spaces follow.
  bool ends_line(std::size_t offset) const;
  /// The same, but for a comment.
  bool ends_code(std::size_t offset) const;
  std::size_t next_line(std::size_t offset) const { return text_.find('\n', offset) + 1; }
  /// That of the line with this offset.
  std::string_view indent(std::size_t offset) const;

 private:
  class Reader;

  std::string_view text_;
  std::deque<Written> values_;
  std::deque<Run> runs_;
  std::vector<Span> comments_;
};

}  // namespace throng::tools
