#include "tools/toml/patch.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace throng::tools {

void Patch::replace_value(const Written& value, std::string text) {
  rescue_comments(value.run->members[value.member]);
  edits_.push_back({value.span, std::move(text)});
}

void Patch::remove_member(const Run& run, std::size_t member) {
  rescue_comments(run.members[member]);
  runs_[&run].removed.insert(member);
}

void Patch::add_member(const Run& run, std::size_t position, std::string text) {
  runs_[&run].added.emplace(position, std::move(text));
}

void Patch::remove_header(const Run& section) {
  if (layout_.comments_in(section.lines).empty()) return edits_.push_back({section.lines});
  erase(section.opening);
}

void Patch::add_section(std::size_t offset, const std::vector<std::string>& lines) {
  std::string text(line_break_);
  for (const std::string& line : lines) text.append(line).append(line_break_);
  edits_.push_back({{offset, offset}, std::move(text), true});
}

std::string Patch::apply(std::string_view text) {
  for (const auto& [run, changes] : runs_) {
    run->is_section ? change_section(*run, changes) : change_brackets(*run, changes);
  }
  std::ranges::stable_sort(edits_, {}, [](const Edit& edit) {
    return std::tuple(edit.span.begin, edit.span.end, edit.is_section);
  });
  std::string result;
  std::size_t copied = 0;
  for (const Edit& edit : edits_) {
    // Erasures may overlap.
    if (copied < edit.span.begin) result += layout_.at({copied, edit.span.begin});
    result += edit.text;
    copied = std::max(copied, edit.span.end);
  }
  return result.append(text.substr(copied));
}

void Patch::insert(std::size_t offset, std::string text) {
  edits_.push_back({{offset, offset}, std::move(text)});
}

void Patch::insert_line(std::size_t offset, std::string_view indent, std::string_view text) {
  insert(offset, std::string(indent).append(text).append(line_break_));
}

void Patch::erase(Span span, bool takes_spaces_before) {
  const bool starts_line = layout_.starts_line(span.begin);
  if (starts_line && layout_.ends_line(span.end)) {
    span = {layout_.before_spaces(span.begin), layout_.next_line(span.end)};
  } else if (takes_spaces_before && !starts_line) {
    span.begin = layout_.before_spaces(span.begin);
  } else {
    span.end = layout_.after_spaces(span.end);
  }
  edits_.push_back({span});
}

void Patch::rescue_comments(const Member& member) {
  for (const Span comment : layout_.comments_in(member.span)) {
    insert_line(member.statement, layout_.indent(member.statement), layout_.at(comment));
  }
}

void Patch::change_section(const Run& run, const RunChanges& changes) {
  for (const std::size_t member : changes.removed) erase(run.members[member].span);
  for (const auto& [position, text] : changes.added) {
    if (position > 0) {
      const Member& above = run.members[position - 1];
      insert_line(layout_.next_line(above.span.end), layout_.indent(above.statement), text);
    } else if (run.members.empty()) {
      const bool has_header = run.opening.end > 0;
      insert_line(has_header ? layout_.next_line(run.opening.end) : run.lines.end, {}, text);
    } else {
      const std::size_t first = run.members.front().statement;
      insert_line(run.opening.end > 0 ? layout_.next_line(run.opening.end) : first,
                  layout_.indent(first), text);
    }
  }
}

void Patch::change_brackets(const Run& run, const RunChanges& changes) {
  const bool has_final_comma = !run.members.empty() && run.members.back().comma;
  std::size_t left = run.members.size() - changes.removed.size() + changes.added.size();
  const auto next_needs_comma = [&] { return --left > 0 || has_final_comma; };

  // After the last member that stays, and its comma.
  std::size_t offset = run.opening.end;
  auto added = changes.added.begin();
  for (std::size_t i = 0; i <= run.members.size(); ++i) {
    for (; added != changes.added.end() && added->first == i; ++added) {
      insert_in_brackets(run, offset, added->second + (next_needs_comma() ? "," : ""));
    }
    if (i == run.members.size()) break;
    const Member& member = run.members[i];
    if (changes.removed.contains(i)) {
      erase_with_comma(member, offset != run.opening.end);
      continue;
    }
    offset = member.comma ? *member.comma + 1 : member.span.end;
    const bool needs_comma = next_needs_comma();
    if (needs_comma && !member.comma) insert(offset, ",");
    if (!needs_comma && member.comma) edits_.push_back({{*member.comma, offset}});
  }
  if (layout_.at({run.opening.begin, run.opening.end + 1}) == "{}") insert(offset, " ");
}

void Patch::erase_with_comma(const Member& member, bool follows_another) {
  Span span = member.span;
  if (member.comma == layout_.after_spaces(span.end)) {
    span.end = *member.comma + 1;
  } else if (member.comma) {
    erase({*member.comma, *member.comma + 1});
  }
  erase(span, follows_another);
}

void Patch::insert_in_brackets(const Run& run, std::size_t offset, const std::string& text) {
  const bool is_first = offset == run.opening.end;
  if (layout_.ends_code(offset)) {
    // The comment on this line stays with its own item.
    const std::size_t model = is_first && !run.members.empty() ? run.members[0].span.begin : offset;
    insert_line(layout_.next_line(offset), layout_.indent(model), text);
  } else if (is_first && layout_.at(run.opening) == "[") {
    insert(offset, text.ends_with(',') ? text + ' ' : text);
  } else {
    insert(offset, ' ' + text);
  }
}

}  // namespace throng::tools
