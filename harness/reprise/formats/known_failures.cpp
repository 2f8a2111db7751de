#include <reprise/formats/known_failures.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/formats/framing.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

#include <algorithm>

namespace reprise {
namespace {

bool lies_in(const std::string& path, const std::string& field) {
  return FieldPath(path).without_presence().is_within(FieldPath(field));
}

bool any_lies_in(const std::vector<std::string>& paths, const std::string& field) {
  return std::any_of(paths.begin(), paths.end(),
                     [&](const std::string& path) { return lies_in(path, field); });
}

// How a summary calls an entry, or one field of it.
std::string name_of(const KnownFailure& entry, const std::string& field) {
  std::string name = entry.check;
  if (!entry.log.empty()) name += ", on " + entry.log;
  if (!entry.system.empty()) name += ", in system " + entry.system;
  if (!entry.cause.empty()) name += ", " + in_quotes(entry.cause);
  return field.empty() ? name : formatted("{}, field {}", name, field);
}

}  // namespace

KnownFailures::KnownFailures(const std::filesystem::path& file,
                             std::span<const std::string_view> checks)
    : file_(file.string()) {
  const Json json =
      parse_json_object(read_file(file, limits::data_file_bytes), file_, JsonSyntax::hand_written);
  const JsonView root = json;
  root.allow_keys({"reprise_known_failures", "failures"});
  root["reprise_known_failures"].integer(1, format_version(FileKind::known_failures));
  for (const Json& each : root["failures"].array()) {
    const JsonView entry = root.view_of(each);
    const std::string& check = entry["check"].string();
    if (std::find(checks.begin(), checks.end(), check) == checks.end()) {
      entry["check"].fail(formatted("{} is no check whose failure can be accepted; {}",
                                    in_quotes(check), suggestion(check, checks)));
    }
    entries_.push_back(from_json<KnownFailure>(entry, Missing::keeps_its_default));
    const std::vector<std::string>& fields = entries_.back().fields;
    // Either would accept every field, which is not what it seems to say.
    if (entry.find("fields") && (fields.empty() || std::count(fields.begin(), fields.end(), ""))) {
      entry["fields"].fail("name each field, or leave this key out to accept any");
    }
  }
}

KnownFailures KnownFailures::for_log(const std::filesystem::path& log) const {
  const std::string path = std::filesystem::absolute(log).lexically_normal().generic_string();
  KnownFailures chosen = *this;
  std::erase_if(chosen.entries_, [&](const KnownFailure& entry) {
    return !entry.log.empty() && !path.ends_with('/' + entry.log);
  });
  return chosen;
}

KnownFailures KnownFailures::for_build(const std::string& build) const {
  KnownFailures chosen = *this;
  std::erase_if(chosen.entries_, [&](const KnownFailure& entry) {
    return std::count(entry.builds.begin(), entry.builds.end(), build) == 0;
  });
  for (KnownFailure& entry : chosen.entries_) entry.check = build;
  return chosen;
}

Hash KnownFailures::digest() const { return hash_of(entries_); }

bool KnownFailures::names(std::string_view check) const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [&](const KnownFailure& entry) { return entry.check == check; });
}

std::vector<const KnownFailure*> KnownFailures::entries_for(std::string_view check,
                                                            const Finding& finding) const {
  std::vector<const KnownFailure*> found;
  for (const KnownFailure& entry : entries_) {
    if (entry.check == check && (entry.system.empty() || entry.system == finding.system.text) &&
        finding.cause.text.find(entry.cause) != std::string::npos) {
      found.push_back(&entry);
    }
  }
  return found;
}

bool KnownFailures::accepts(std::string_view check, const Finding& finding) const {
  std::vector<std::string> unaccepted = finding.paths;
  for (const KnownFailure* entry : entries_for(check, finding)) {
    if (entry->fields.empty()) return true;
    for (const std::string& field : entry->fields) {
      std::erase_if(unaccepted, [&](const std::string& path) { return lies_in(path, field); });
    }
  }
  return !finding.paths.empty() && unaccepted.empty();
}

void KnownFailures::apply(CheckResult& result, Verdict& verdict) const {
  const bool is_accepted = result.finding && accepts(result.check, *result.finding);
  // A skipped check, or a new failure, says nothing about whether an old one is still there.
  if (result.outcome != Outcome::passed && !is_accepted) return;
  std::vector<const KnownFailure*> matching;
  if (is_accepted) matching = entries_for(result.check, *result.finding);
  std::vector<std::string> reasons;
  for (const KnownFailure& entry : entries_) {
    if (entry.check != result.check) continue;
    const bool matches = std::count(matching.begin(), matching.end(), &entry) > 0;
    if (matches && !entry.why.empty()) reasons.push_back(entry.why);
    for (const std::string& field :
         entry.fields.empty() ? std::vector<std::string>(1) : entry.fields) {
      verdict.known_failures[name_of(entry, field)] |=
          matches && (field.empty() || any_lies_in(result.finding->paths, field));
    }
  }
  if (!is_accepted) return;
  result.outcome = Outcome::known;
  result.note =
      formatted("accepted by {}{}{}", file_, reasons.empty() ? "" : ": ", joined(reasons, "; "));
}

std::optional<std::filesystem::path> find_known_failures(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::error_code error;
  for (fs::path at = fs::weakly_canonical(fs::absolute(folder / "."), error);;
       at = at.parent_path()) {
    if (fs::exists(at / known_failures_name, error)) return fs::proximate(at / known_failures_name);
    if (at == at.parent_path() || fs::exists(at / ".git", error)) return std::nullopt;
  }
}

std::string entry_that_accepts(std::string_view check, const Finding& finding) {
  Json entry;
  entry.set("check", check);
  if (finding.system.kind == StepKind::reload && !finding.paths.empty()) {
    FieldPaths fields;
    for (const std::string& path : finding.paths) fields.insert(FieldPath(path).without_presence());
    entry.set("fields", to_json(texts_of(outermost_paths(fields))));
  } else if (!finding.system.empty()) {
    entry.set("system", finding.system.text);
  }
  return to_text(entry);
}

}  // namespace reprise
