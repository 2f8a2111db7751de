#include <reprise/origin/line_match.hpp>

#include <reprise/base/align.hpp>
#include <reprise/base/hash.hpp>

#include <algorithm>

namespace reprise {
namespace {

// The other side's line: as far from the last match as this one is. Zero if that is taken.
std::uint32_t counterpart(const std::map<std::uint32_t, std::uint32_t>& anchors,
                          std::uint32_t line) {
  const auto next = anchors.upper_bound(line);
  const std::uint32_t guess =
      next == anchors.begin() ? line : std::prev(next)->second + (line - std::prev(next)->first);
  const bool is_in_order =
      next == anchors.begin() || next == anchors.end() || next->second > std::prev(next)->second;
  return next != anchors.end() && is_in_order && guess >= next->second ? 0 : guess;
}

std::string file_name_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

// Two checkouts lie in different folders, so a file goes by as little of its path as tells it
// apart.
std::string short_name(const std::string& path, const BySide<std::set<std::string>>& all) {
  for (std::size_t start = path.rfind('/'); start != std::string::npos && start > 0;
       start = path.rfind('/', start - 1)) {
    const std::string name = path.substr(start);
    const auto is_unique = [&](const std::set<std::string>& paths) {
      return std::ranges::count_if(paths, [&](auto& each) { return each.ends_with(name); }) <= 1;
    };
    if (std::ranges::all_of(all, is_unique)) return name;
  }
  return path;
}

}  // namespace

LineMatch::LineMatch(BySide<const Recording*> sides, bool have_one_compiler) : sides_(sides) {
  BySide<std::vector<const CodeLine*>> lines;
  BySide<std::set<std::string>> paths;
  for (const std::size_t side : {0U, 1U}) {
    lines[side] = sides[side]->map().lines_so_far();
    paths[side] = sides[side]->map().sources();
    for (const CodeLine* line : lines[side]) paths[side].insert(line->place.file);
  }
  std::map<std::string, BySide<std::set<std::string>>> by_file_name;
  for (const std::size_t side : {0U, 1U}) {
    for (const std::string& path : paths[side]) by_file_name[file_name_of(path)][side].insert(path);
  }
  for (const std::size_t side : {0U, 1U}) {
    for (const std::string& path : paths[side]) {
      names_[side][path] = short_name(path, by_file_name.at(file_name_of(path)));
      files_[names_[side][path]].paths[side] = path;
    }
    for (const CodeLine* line : lines[side]) note(side, *line);
  }
  match_renamed_files();
  for (auto& [name, file] : files_) {
    if (file.paths[0].empty() || file.paths[1].empty()) continue;
    const bool has_run = !file.extents[0].empty() || !file.extents[1].empty();
    // A header that was edited in place may hold the constant that differs.
    if (!has_run && file.paths[0] == file.paths[1] &&
        sides[0]->map().is_as_built(file.paths[0]) == sides[1]->map().is_as_built(file.paths[1]))
      continue;
    if (!match_by_text(file)) {
      match_by_code(file, have_one_compiler);
      has_all_sources_ &= !has_run || !file.paths[0].starts_with('/');
    }
    for (const auto& [in_a, in_b] : file.anchors[0]) file.anchors[1][in_b] = in_a;
    add_edits(file);
  }
}

// A file that was copied under another name is known by its functions.
void LineMatch::match_renamed_files() {
  for (auto& [path, name] : names_[1]) {
    File& file = files_.at(name);
    for (auto& entry : files_) {
      File& other = entry.second;
      const auto is_shared = [&](const auto& each) {
        return other.function_lines[0].contains(each.first);
      };
      if (!file.paths[0].empty() || !other.paths[1].empty() ||
          !std::ranges::any_of(file.function_lines[1], is_shared)) {
        continue;
      }
      other.paths[1] = std::exchange(file.paths[1], {});
      other.function_lines[1] = std::exchange(file.function_lines[1], {});
      other.extents[1] = std::exchange(file.extents[1], {});
      name = entry.first;
    }
  }
}

void LineMatch::add_edits(const File& file) {
  // A function's last lines, such as a `return`, may have no code.
  constexpr std::uint32_t lines_after_the_last = 3;
  for (const std::size_t side : {1U, 0U}) {
    for (const std::uint32_t line : file.edited[side]) {
      if (side == 0 && counterpart(file.anchors[0], line) != 0) continue;
      SourceLine& place = edits_.emplace_back(Edit{side, {file.paths[side], line}}).place;
      for (const auto& [first, function] : file.extents[side]) {
        if (first != 0 && first <= line && line <= function.second + lines_after_the_last)
          place.function = function.first;
      }
    }
  }
}

std::optional<SourceLine> LineMatch::in_b(const SourceLine& of_a) const {
  const File& file = files_.at(names_[0].at(of_a.file));
  SourceLine line = of_a;
  line.file = file.paths[1];
  line.line = counterpart(file.anchors[0], of_a.line);
  return line.line != 0 && !line.file.empty() ? std::optional(line) : std::nullopt;
}

void LineMatch::note(std::size_t side, const CodeLine& line) {
  File& file = files_[names_[side].at(line.place.file)];
  auto& [function, last] = file.extents[side][line.function_line];
  function = line.place.function;
  last = std::max(last, line.place.line);
  file.function_lines[side][line.place.function].insert(line.function_line);
}

bool LineMatch::match_by_text(File& file) {
  BySide<std::vector<std::uint64_t>> hashes;
  BySide<std::vector<std::uint32_t>> numbers;
  for (const std::size_t side : {0U, 1U}) {
    std::uint32_t number = 0;
    for (const std::string& code : sides_[side]->map().source_text(file.paths[side]).code) {
      ++number;
      if (code.empty()) continue;
      hashes[side].push_back(static_cast<std::uint64_t>(hash_bytes(code)));
      numbers[side].push_back(number);
    }
    if (hashes[side].empty()) return false;
  }
  const Alignment alignment = align(hashes[0], hashes[1]);
  for (const std::size_t side : {0U, 1U}) {
    file.edited[side].insert(numbers[side].begin(), numbers[side].end());
    has_source_from_git_ |= sides_[side]->map().source_text(file.paths[side]).is_from_git;
  }
  for (const auto& [in_a, in_b] : alignment) {
    file.anchors[0][numbers[0][in_a]] = numbers[1][in_b];
    file.edited[0].erase(numbers[0][in_a]);
    file.edited[1].erase(numbers[1][in_b]);
  }
  return true;
}

void LineMatch::match_by_code(File& file, bool have_one_compiler) const {
  for (const auto& [function, in_a] : file.function_lines[0]) {
    const auto in_b = file.function_lines[1].find(function);
    if (in_b == file.function_lines[1].end() || in_b->second.size() != in_a.size()) continue;
    auto other = in_b->second.begin();
    for (const std::uint32_t line : in_a) file.anchors[0][line] = *other++;
  }
  if (!have_one_compiler) return;
  // One compiler puts the code of an unchanged line at the same columns.
  BySide<std::vector<std::uint64_t>> hashes;
  BySide<std::vector<std::uint32_t>> numbers;
  for (const std::size_t side : {0U, 1U}) {
    const LinesWithCode* lines = sides_[side]->map().lines_with_code(file.paths[side]);
    if (lines == nullptr) return;
    for (const auto& [number, columns] : *lines) {
      numbers[side].push_back(number);
      std::uint64_t& hash = hashes[side].emplace_back();
      for (const int column : columns) hash = hash * 257 + static_cast<std::uint64_t>(column);
    }
  }
  for (const auto& [in_a, in_b] : align(hashes[0], hashes[1]))
    file.anchors[0].try_emplace(numbers[0][in_a], numbers[1][in_b]);
}

const LineMatch::Facts& LineMatch::facts(std::size_t side, const CodeLine& line) const {
  const auto [entry, is_new] = facts_[side].try_emplace(&line);
  Facts& facts = entry->second;
  if (!is_new) return facts;
  const SourceLine& place = line.place;
  if (place.line == 0) {
    facts.id = static_cast<std::uint64_t>(hash_bytes(place.function));
    return facts;
  }
  const std::string& name = names_[side].at(place.file);
  const File& file = files_.at(name);
  const std::uint32_t other = counterpart(file.anchors[side], place.line);
  // The top bit keeps a line that only a has apart from all of b's.
  const std::uint64_t number = side == 1    ? place.line
                               : other != 0 ? other
                                            : ~std::uint64_t{place.line};
  facts.id = static_cast<std::uint64_t>(chain(hash_bytes(name), Hash{number}));
  facts.is_edited = file.edited[side].contains(place.line);
  if (facts.is_edited && file.edited[1 - side].contains(other)) {
    const auto without_digits = [&](std::size_t of, std::uint32_t at) {
      std::string text = sides_[of]->map().source_text(file.paths[of]).code[at - 1];
      std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
      return text;
    };
    facts.has_other_number = without_digits(side, place.line) == without_digits(1 - side, other);
  }
  // The line of an inlined call need have no code of its own.
  const LinesWithCode* ours = sides_[side]->map().lines_with_code(place.file);
  const LinesWithCode* theirs = sides_[1 - side]->map().lines_with_code(file.paths[1 - side]);
  facts.is_unmatched = theirs != nullptr && ours != nullptr &&
                       (other == 0 || (ours->contains(place.line) && !theirs->contains(other)));
  return facts;
}

}  // namespace reprise
