#include "tools/toml/layout.hpp"

#include "events/text_limits.hpp"
#include "events/toml_text.hpp"

#include <algorithm>

namespace throng::tools {

class Layout::Reader {
 public:
  explicit Reader(Layout& layout) : layout_(layout), text_(layout.text_) {}

  void read_document() {
    Written* table = &root_;
    Run* section = &layout_.runs_.emplace_back(Run{.is_section = true});
    root_ = {.form = Form::section, .inner = section, .last_section = section};
    std::size_t after_statement = 0;
    for (skip_blanks(); next_ < text_.size(); skip_blanks()) {
      statement_ = layout_.before_spaces(next_);
      if (text_[next_] == '[') {
        const std::size_t border = section->lines.end = first_blank_line(after_statement);
        section = &layout_.runs_.emplace_back(Run{.is_section = true, .lines = {border}});
        table = &read_header(*section);
      } else {
        read_pair(*table, *section);
      }
      after_statement = layout_.next_line(next_);
    }
    section->lines.end = text_.size();
  }

 private:
  using Form = Written::Form;

  /// Comments and line breaks too.
  void skip_blanks() {
    while ((next_ = text_.find_first_not_of(" \t\r\n", next_)) != text_.npos &&
           text_[next_] == '#') {
      layout_.comments_.push_back({next_, text_.find_first_of("\r\n", next_)});
      next_ = layout_.comments_.back().end;
    }
  }

  /// Up to one of `stops` that is outside quotes. Gives what it has passed, without the spaces.
  Span read_until(std::string_view stops) {
    const std::size_t begin = next_ = layout_.after_spaces(next_);
    for (; stops.find(text_[next_]) == stops.npos; ++next_) {
      if (text_[next_] == '"' || text_[next_] == '\'') next_ = events::end_of_string(text_, next_);
    }
    return {begin, layout_.before_spaces(next_)};
  }

  /// Before this statement. If there is none, `line` itself.
  std::size_t first_blank_line(std::size_t line) const {
    for (std::size_t at = line; at < statement_; at = layout_.next_line(at)) {
      if (layout_.ends_line(at)) return at;
    }
    return line;
  }

  /// Reads one part of a key, and stops at the mark after it.
  Written& read_key(Written& table) {
    Written*& value = table.keys[events::from_toml_key(layout_.at(read_until(".=]")))];
    if (value == nullptr) value = &layout_.values_.emplace_back();
    return *value;
  }

  Written& add_item(Written& list) {
    return *list.items.emplace_back(&layout_.values_.emplace_back());
  }

  Written& read_header(Run& section) {
    const std::size_t begin = next_;
    const bool is_in_list = text_[begin + 1] == '[';
    next_ += is_in_list ? 2 : 1;
    Written* table = &root_;
    for (bool is_last = false; !is_last;) {
      table->last_section = &section;
      table = &read_key(*table);
      is_last = text_[next_++] == ']';
      if (is_last && is_in_list) {
        ++next_;
        table->form = Form::sections;
        add_item(*table);
      }
      if (table->form == Form::sections) table = table->items.back();
    }
    section.opening = {begin, next_};
    table->form = Form::section;
    table->inner = table->last_section = &section;
    return *table;
  }

  void read_pair(Written& table, Run& run) {
    const std::size_t begin = next_;
    Written* value = &read_key(table);
    for (; text_[next_++] == '.'; value = &read_key(*value)) {
      value->form = Form::dotted;
      value->run = &run;
      value->member = run.members.size();
      value->span = {begin, layout_.after_spaces(next_)};
    }
    next_ = layout_.after_spaces(next_);
    read_member(begin, *value, run);
  }

  void read_member(std::size_t begin, Written& value, Run& run) {
    value.form = Form::value;
    value.run = &run;
    value.member = run.members.size();
    const bool has_brackets = text_[next_] == '[' || text_[next_] == '{';
    value.span = has_brackets ? read_brackets(value) : read_until(",]}#\r\n");
    run.members.push_back({{begin, value.span.end}, statement_});
  }

  Span read_brackets(Written& value) {
    const std::size_t begin = next_++;
    Run& run = layout_.runs_.emplace_back(Run{.opening = {begin, next_}});
    value.inner = &run;
    for (skip_blanks(); text_[next_] != ']' && text_[next_] != '}'; skip_blanks()) {
      if (text_[next_] == ',') {
        run.members.back().comma = next_++;
      } else if (text_[begin] == '{') {
        read_pair(value, run);
      } else {
        read_member(next_, add_item(value), run);
      }
    }
    return {begin, ++next_};
  }

  Layout& layout_;
  std::string_view text_;
  Written& root_ = layout_.values_.emplace_back();
  std::size_t next_ = 0;
  std::size_t statement_ = 0;
};

Layout::Layout(std::string_view text) : text_(text) { Reader(*this).read_document(); }

std::span<const Span> Layout::comments_in(Span span) const {
  return {std::ranges::lower_bound(comments_, span.begin, {}, &Span::begin),
          std::ranges::lower_bound(comments_, span.end, {}, &Span::begin)};
}

std::size_t Layout::before_spaces(std::size_t offset) const {
  return text_.substr(0, offset).find_last_not_of(" \t") + 1;
}

std::size_t Layout::after_spaces(std::size_t offset) const {
  return text_.find_first_not_of(" \t", offset);
}

bool Layout::starts_line(std::size_t offset) const {
  offset = before_spaces(offset);
  return offset == 0 || text_[offset - 1] == '\n';
}

bool Layout::ends_line(std::size_t offset) const {
  const char next = text_[after_spaces(offset)];
  return next == '\r' || next == '\n';
}

bool Layout::ends_code(std::size_t offset) const {
  return ends_line(offset) || text_[after_spaces(offset)] == '#';
}

std::string_view Layout::indent(std::size_t offset) const {
  const std::size_t line = text_.substr(0, offset).rfind('\n') + 1;
  return at({line, after_spaces(line)});
}

}  // namespace throng::tools
