#include <reprise/report/origin_text.hpp>

#include <reprise/base/format.hpp>
#include <reprise/report/source_text.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t most_frames_printed = 6;
constexpr std::size_t longest_path_or_note = 1000;

bool is_same_place(const SourceLine& a, const SourceLine& b) {
  return a.is_same_line(b) && a.function == b.function;
}

bool is_same_stack(const CallStack& a, const CallStack& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), is_same_place);
}

std::string file_and_line(const SourceLine& place) {
  const std::string file = one_line(path_from(report_folder(), place.file), longest_path_or_note);
  if (file.empty()) return "(unknown file)";
  return place.line == 0 ? file : formatted("{}:{}", file, place.line);
}

std::string caller_lines(const CallStack& stack, std::string_view indent) {
  std::string text;
  for (std::size_t i = 1; i < std::min(stack.size(), most_frames_printed); ++i) {
    const SourceLine& caller = stack[i];
    text += formatted(
        "{}{} {}{}\n", indent, stack[i - 1].is_inlined ? "inlined into" : "called from",
        caller.function.empty() ? "" : one_line(caller.function) + ", ", file_and_line(caller));
  }
  if (stack.size() <= most_frames_printed) return text;
  return text + formatted("{}and {}\n", indent,
                          counted(stack.size() - most_frames_printed, "more caller"));
}

std::string stack_lines(std::string_view side, const CallStack& stack, std::string_view if_empty) {
  if (stack.empty()) return if_empty.empty() ? "" : formatted("    {}  {}\n", side, if_empty);
  return formatted("    {}  {}\n", side, to_string(stack.front())) +
         caller_lines(stack, std::string(side.size() + 8, ' '));
}

std::string stack_pair_lines(std::string_view heading, const CallStack& a, const CallStack& b,
                             std::string_view if_empty) {
  if (a.empty() && b.empty()) return {};
  return formatted("  {}\n", heading) +
         (is_same_stack(a, b) ? stack_lines("both", a, if_empty)
                              : stack_lines("a", a, if_empty) + stack_lines("b", b, if_empty));
}

std::string operation_line(char side, const std::optional<Operation>& operation) {
  if (!operation) return formatted("    {}  did nothing like it\n", side);
  std::string text = operation->instruction;
  if (!operation->operands.empty()) text += ' ' + joined(operation->operands);
  if (!operation->result.empty()) text += " = " + operation->result;
  return formatted("    {}  {}\n", side, text.empty() ? "(not known)" : one_line(text));
}

// The operation's own place is left out where the heading has just given it.
std::string operation_stack_lines(const std::optional<Operation>& operation, const Origin& origin) {
  constexpr std::string_view indent = "         ";
  if (!operation || operation->stack.empty()) return {};
  const SourceLine& place = operation->stack.front();
  const bool is_named = origin.lines.size() == 1 && is_same_place(place, origin.lines[0].place);
  return (is_named ? "" : formatted("{}at {}\n", indent, to_string(place))) +
         caller_lines(operation->stack, indent);
}

std::string operation_lines(const Origin& origin) {
  if (!origin.a && !origin.b) return {};
  const bool share_a_stack =
      origin.a && origin.b && is_same_stack(origin.a->stack, origin.b->stack);
  return operation_line('a', origin.a) +
         (share_a_stack ? "" : operation_stack_lines(origin.a, origin)) +
         operation_line('b', origin.b) + operation_stack_lines(origin.b, origin);
}

std::string quoted_source_line(const OriginLine& line, std::string_view indent) {
  if (line.place.line < line.excerpt_start) return {};
  const std::size_t index = line.place.line - line.excerpt_start;
  if (index >= line.excerpt.size()) return {};
  std::string_view source = line.excerpt[index];
  source.remove_prefix(std::min(source.find_first_not_of(" \t"), source.size()));
  return formatted("{}{} | {}\n", indent, line.place.line, one_line(source));
}

// The cause is that of the likeliest line.
std::string candidate_name(const Origin& origin, std::size_t index) {
  const bool with_cause = index == 0 && !origin.cause.empty();
  return to_string(origin.lines[index].place) + (with_cause ? ", " + one_line(origin.cause) : "");
}

std::string candidate_lines(const Origin& origin) {
  if (origin.lines.empty()) {
    if (origin.cause.empty() && !origin.a && !origin.b) return {};
    return formatted("  origin, line not known{}\n",
                     origin.cause.empty() ? "" : ": " + one_line(origin.cause));
  }
  if (origin.lines.size() == 1) {
    return formatted("  {}\n{}", origin_headline(origin),
                     quoted_source_line(origin.lines.front(), "    "));
  }
  std::string text = "  origin, not certain: one of these, the likeliest first\n";
  for (std::size_t i = 0; i < candidates_of(origin).size(); ++i) {
    text += formatted("    {}\n{}", candidate_name(origin, i),
                      quoted_source_line(origin.lines[i], "      "));
  }
  return text;
}

std::string origin_step_line(const Origin& origin, const Finding& finding) {
  std::vector<std::string> parts;
  const bool knows_tick = origin.tick != 0 || !origin.system.empty();
  if (knows_tick && origin.tick != finding.tick) parts.push_back(formatted("tick {}", origin.tick));
  if (!origin.system.empty() && origin.system != finding.system) {
    parts.push_back("system " + one_line(origin.system.text));
  }
  return parts.empty() ? "" : formatted("    it ran in {}\n", joined(parts));
}

}  // namespace

bool has_certain_line(const Origin& origin) {
  return origin.is_certain && origin.lines.size() == 1;
}

std::span<const OriginLine> candidates_of(const Origin& origin) {
  return std::span(origin.lines).first(std::min<std::size_t>(origin.lines.size(), 3));
}

std::string to_string(const SourceLine& place) {
  return file_and_line(place) + (place.function.empty() ? "" : " in " + one_line(place.function));
}

std::string origin_headline(const Origin& origin) {
  if (origin.lines.empty()) return {};
  if (has_certain_line(origin)) return "origin: " + candidate_name(origin, 0);
  if (origin.lines.size() == 1) return "origin, not certain: probably " + candidate_name(origin, 0);
  std::vector<std::string> places;
  for (const OriginLine& line : candidates_of(origin)) places.push_back(file_and_line(line.place));
  return "origin, not certain: one of " + joined(places);
}

std::string origin_lines(const Finding& finding) {
  if (!finding.origin) return {};
  const Origin& origin = *finding.origin;
  std::string text = candidate_lines(origin);
  if (!text.empty()) text += operation_lines(origin) + origin_step_line(origin, finding);
  if (!origin.variable.empty()) {
    text += formatted("  the wrong value was held in the global {}\n", one_line(origin.variable));
  }
  text += stack_pair_lines(
      origin.field.empty() ? "written at" : formatted("written at ({})", one_line(origin.field)),
      origin.written_a, origin.written_b, "not stored in this step");
  if (const std::optional<SavedAt>& saved = origin.saved)
    text += stack_pair_lines("the first differing byte was saved at", saved->a, saved->b, {});
  if (!origin.objects.empty()) {
    text += "  a gives b's result once it is linked with b's object code for\n";
    for (const std::string& source : origin.objects) {
      text += formatted("    {}\n", file_and_line({source}));
    }
  }
  for (const std::string& note : origin.notes) {
    text += formatted("  {}\n", one_line(note, longest_path_or_note));
  }
  return text;
}

std::string draw_stack_lines(const Finding& finding) {
  if (!finding.origin) return {};
  return stack_pair_lines("drawn at", finding.origin->draw_a, finding.origin->draw_b, {});
}

std::string symptom_remark(const Finding& finding) {
  const bool is_symptom = finding.origin && finding.origin->is_draw_a_symptom;
  return is_symptom ? ", only a symptom of an earlier wrong value" : "";
}

}  // namespace reprise
