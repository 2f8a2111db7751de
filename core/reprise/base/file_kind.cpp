#include <reprise/base/file_kind.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace reprise {
namespace {

struct FileFormat {
  std::string_view name;
  std::uint32_t version;
  std::string_view key{};  ///< In the file's first JSON object, with the version for its value.
  std::string_view suffix{};
};

// In the order of FileKind.
constexpr std::array file_formats{
    FileFormat{"a log", 1, "reprise", ".replay.jsonl"},
    FileFormat{"a golden", 3, "reprise_golden", ".golden"},
    FileFormat{"a save", 1, "reprise_save", ".save.json"},
    FileFormat{"a trace", 3, "reprise_trace", ".trace"},
    FileFormat{"a bundle", 1, "reprise_bundle", ".bundle"},
    FileFormat{"a JSON report", 3, "reprise_results"},
    FileFormat{"a sweep's progress", 2, "reprise_sweep"},
    FileFormat{"a list of known failures", 1, "reprise_known_failures", "known-failures.json"},
    FileFormat{"a JUnit report", 1},
    FileFormat{"an HTML report", 1},
    FileFormat{"a table of series", 1},
};

const FileFormat& format_of(FileKind kind) { return file_formats[static_cast<std::size_t>(kind)]; }

// Keys may come in any order, so these may stand before a format's own, with a long value.
constexpr std::array<std::string_view, 16> keys_of_headers{
    "assets", "checksum", "config", "cpu", "error", "game", "hashes_systems", "live",
    "log",    "save",     "seed",   "sim", "state", "tick", "ticks",          "version"};

std::string_view without_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

// Past a byte-order mark, and the first line of a merge conflict.
std::string_view first_json_of(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.starts_with("<<<<<<< ")) text.remove_prefix(std::min(text.find('\n'), text.size()));
  return without_blanks(text);
}

struct HeaderScan {
  std::optional<FileIdentity> identity;
  bool needs_more = false;  ///< The text ends inside an object that may yet prove to be ours.
};

std::optional<FileIdentity> identity_by_key(std::string_view key, std::string_view value) {
  for (std::size_t i = 0; i < file_formats.size(); ++i) {
    if (key.empty() || file_formats[i].key != key) continue;
    FileIdentity identity{static_cast<FileKind>(i), 0};
    const auto read = std::from_chars(value.data(), value.data() + value.size(), identity.version);
    if (read.ec != std::errc::invalid_argument) return identity;
  }
  return std::nullopt;
}

// Looks at the first object's own keys. It is no parser, since the text may stop anywhere.
HeaderScan scan_header(std::string_view text) {
  text = first_json_of(text);
  if (!text.starts_with('{')) return {};
  std::optional<bool> is_plausible;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{' || text[at] == '[') ++depth;
    if ((text[at] == '}' || text[at] == ']') && --depth == 0) return {};
    if (text[at] != '"') continue;
    const std::size_t start = ++at;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    if (depth != 1 || at >= text.size()) continue;
    const std::string_view rest = without_blanks(text.substr(at + 1));
    if (!rest.starts_with(':')) continue;
    const std::string_view key = text.substr(start, at - start);
    if (const auto identity = identity_by_key(key, without_blanks(rest.substr(1))))
      return {identity};
    is_plausible = is_plausible.value_or(true) &&
                   std::count(keys_of_headers.begin(), keys_of_headers.end(), key) > 0;
  }
  return {std::nullopt, is_plausible.value_or(false)};
}

// A CSV has no place for a mark, so this goes by its form. A table that a spreadsheet has saved, or
// that has gained a column of notes, is the user's own.
bool is_series_table(std::string_view text) {
  const std::string_view header = text.substr(0, text.find('\n'));
  if (header != "tick" && !header.starts_with("tick,")) return false;
  if (text.find('\r') != std::string_view::npos) return false;
  const bool has_labels = header == "tick,label" || header.starts_with("tick,label,");
  text.remove_prefix(std::min(header.size() + 1, text.size()));
  for (std::size_t end = 0; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1)) {
    std::string_view row = text.substr(0, end);
    if (row.empty() || row[0] < '0' || row[0] > '9') return false;
    if (has_labels) row = header == "tick,label" ? "" : row.substr(row.rfind(',') + 1);
    if (row.find_first_not_of("0123456789,.+-einfa") != std::string_view::npos) return false;
  }
  return true;
}

bool is_marked_report(std::string_view text, std::string_view start, std::string_view mark) {
  constexpr std::size_t longest_head = 4096;
  return text.starts_with(start) && text.substr(0, longest_head).find(mark) != text.npos;
}

void refuse_utf16(const std::filesystem::path& path, std::string_view start) {
  const std::string_view complaint = utf16_complaint(start);
  if (!complaint.empty()) throw FileError(formatted("{}:1: {}", path.string(), complaint));
}

}  // namespace

std::string_view to_string(FileKind kind) { return format_of(kind).name; }

std::uint32_t format_version(FileKind kind) { return format_of(kind).version; }

std::uint64_t size_limit(FileKind kind) {
  return kind == FileKind::golden ? limits::data_file_bytes : limits::stored_file_bytes;
}

std::optional<FileIdentity> identify(std::string_view start) {
  if (is_marked_report(start, "<?xml", "\n<testsuites name=\"reprise ")) {
    return {{FileKind::junit, 1}};
  }
  if (is_marked_report(start, "<!doctype html>", "</style>\n<title>reprise ")) {
    return {{FileKind::html, 1}};
  }
  if (is_series_table(start)) return {{FileKind::csv, 1}};
  return scan_header(start).identity;
}

std::optional<FileIdentity> identify_file(const std::filesystem::path& path) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return std::nullopt;
  const std::string start = read_file_start(path);
  return identify(scan_header(start).needs_more ? read_file(path, limits::stored_file_bytes)
                                                : start);
}

std::optional<FileKind> kind_of_file(const std::filesystem::path& path) {
  if (const std::optional<FileIdentity> identity = identify_file(path)) return identity->kind;
  if (std::error_code error; std::filesystem::is_regular_file(path, error)) {
    refuse_utf16(path, read_file_start(path));
  }
  for (std::size_t i = 0; i < file_formats.size(); ++i) {
    const std::string_view suffix = file_formats[i].suffix;
    if (!suffix.empty() && path.string().ends_with(suffix)) return static_cast<FileKind>(i);
  }
  return std::nullopt;
}

std::string read_file(const std::filesystem::path& path, FileKind kind) {
  return open_text(path, kind).whole();
}

StoredText open_text(const std::filesystem::path& path, FileKind kind) {
  return open_text(path, [&](std::string_view start) {
    const auto refuse = [&](std::string_view cause) {
      throw FileError(formatted("{}:1: not {}: {}", path.string(), to_string(kind), cause));
    };
    refuse_utf16(path, start);
    if (const std::optional<FileIdentity> identity = identify(start)) {
      if (identity->kind != kind) refuse(formatted("it is {}", to_string(identity->kind)));
    } else if (const std::string_view json = first_json_of(start); !json.empty()) {
      if (!json.starts_with('{')) refuse("it does not start with a JSON object, in { }");
      // Of a short file, the parser can say more.
      if (start.size() == file_start_bytes && !scan_header(start).needs_more) {
        refuse(formatted("the key \"{}\" is missing", format_of(kind).key));
      }
    }
    return size_limit(kind);
  });
}

bool may_be_json(std::string_view start) {
  const std::string_view json = first_json_of(start);
  return json.empty() || json.find_first_of("{[/") == 0;
}

std::string_view utf16_complaint(std::string_view start) {
  using namespace std::string_view_literals;
  for (const std::string_view mark : {"\xff\xfe"sv, "\xfe\xff"sv, "{\0\"\0"sv, "\0{\0\""sv}) {
    if (!start.starts_with(mark)) continue;
    return "this is UTF-16 text, as PowerShell's > writes; save the file as UTF-8, or write a "
           "trace with -o";
  }
  return {};
}

}  // namespace reprise
