#include <reprise/report/line_at_fault.hpp>

#include <reprise/report/origin_text.hpp>
#include <reprise/report/source_text.hpp>

namespace reprise {
namespace {

std::optional<SourceLine> line_of_origin(const Origin& origin,
                                         const std::filesystem::path& folder) {
  if (origin.lines.empty()) return std::nullopt;
  CallStack frames{origin.lines.front().place};
  if (const std::optional<Operation>& operation = origin.b ? origin.b : origin.a) {
    frames.insert(frames.end(), operation->stack.begin(), operation->stack.end());
  }
  for (SourceLine& frame : frames) {
    frame.file = path_from(folder, frame.file);
    if (frame.line != 0 && !std::filesystem::path(frame.file).has_root_directory()) return frame;
  }
  return frames.front().line != 0 ? std::optional(frames.front()) : std::nullopt;
}

}  // namespace

std::optional<SourceLine> line_at_fault(const CheckResult& result,
                                        const std::filesystem::path& folder) {
  if (!result.finding || result.outcome != Outcome::failed) return std::nullopt;
  const DrawSite* site = result.finding->site();
  if (const std::optional<Origin>& origin = result.finding->origin) {
    std::optional<SourceLine> line = line_of_origin(*origin, folder);
    if (site == nullptr || origin->is_draw_a_symptom || (line && has_certain_line(*origin))) {
      return line;
    }
  }
  if (site == nullptr) return std::nullopt;
  return SourceLine{path_from(folder, site->file), site->line};
}

}  // namespace reprise
