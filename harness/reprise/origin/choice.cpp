#include <reprise/origin/choice.hpp>

#include <algorithm>

namespace reprise {
namespace {

bool is_proof(Grounds grounds) {
  return grounds == Grounds::same_inputs || grounds >= Grounds::shows_the_cause;
}

bool has_run(const OriginLine& edit) { return !edit.place.function.empty(); }

// Among several edits, the one at the trail's end may be harmless, and only pass the fault on.
bool is_beyond_doubt(const Suspect& suspect, const Edits& edits) {
  if (suspect.grounds == Grounds::shows_the_cause) return true;
  if (suspect.is_sharp) return is_proof(suspect.grounds);
  return suspect.grounds == Grounds::edited_at_end && edits.is_complete &&
         std::ranges::none_of(edits.lines, [&](const OriginLine& edit) {
           return has_run(edit) && !edit.place.is_same_line(suspect.line);
         });
}

bool runs_in(const Suspect& suspect, const std::string& function) {
  return suspect.line.function == function ||
         std::ranges::any_of(suspect.operations, [&](const std::optional<Operation>& each) {
           return each && std::ranges::count(each->stack, function, &SourceLine::function) > 0;
         });
}

// Whether it is a row of this table, or this variable's first value.
bool defines(const OriginLine& edit, const std::string& variable) {
  const std::string name = variable.substr(variable.rfind(':') + 1);
  for (std::size_t i = edit.excerpt.empty() ? 0 : edit.place.line - edit.excerpt_start + 1;
       i-- > 0;) {
    const std::string& text = edit.excerpt[i];
    if (i + edit.excerpt_start < edit.place.line && text.find(';') != std::string::npos) break;
    if (!name.empty() && text.find(name) != std::string::npos) return true;
  }
  return false;
}

// An optimiser may leave an edited line with no code of its own. So an edit outranks an unedited
// line of its own function, and so does one of very few.
std::vector<OriginLine> edits_ahead_of(const std::vector<PlacedSuspect>& suspects,
                                       const std::vector<OriginLine>& edits) {
  const Grounds best = suspects.empty() ? Grounds::reads_it : suspects[0].suspect.grounds;
  std::vector<OriginLine> ahead;
  if (best >= Grounds::edited_on_trail) return ahead;
  for (const PlacedSuspect& each : suspects) {
    std::ranges::copy_if(edits, std::back_inserter(ahead), [&](const OriginLine& edit) {
      return has_run(edit) ? runs_in(each.suspect, edit.place.function)
                           : defines(edit, each.suspect.variable);
    });
    if (is_proof(best)) break;
  }
  if (std::ranges::count_if(edits, has_run) < std::ptrdiff_t{most_lines_named})
    std::ranges::copy_if(edits, std::back_inserter(ahead), has_run);
  if (!is_proof(best) && edits.size() < most_lines_named)
    ahead.insert(ahead.end(), edits.begin(), edits.end());
  return ahead;
}

}  // namespace

void choose_lines(std::vector<PlacedSuspect> suspects, const Edits& edits, Origin& origin) {
  std::ranges::stable_sort(suspects, std::greater{},
                           [](const PlacedSuspect& each) { return each.suspect.grounds; });
  const auto add = [&](const OriginLine& line, std::size_t room) {
    const auto is_it = [&](const OriginLine& each) { return each.place.is_same_line(line.place); };
    if (origin.lines.size() < room && std::ranges::none_of(origin.lines, is_it))
      origin.lines.push_back(line);
  };
  for (const OriginLine& edit : edits_ahead_of(suspects, edits.lines))
    add(edit, most_lines_named - 1);
  if (suspects.empty()) return;

  const auto& [best, line, tick, system] = suspects.front();
  const bool is_proved = is_beyond_doubt(best, edits);
  const Grounds least = is_proof(best.grounds)                     ? best.grounds
                        : best.grounds >= Grounds::edited_on_trail ? Grounds::edited_and_ran
                                                                   : Grounds::reads_it;
  for (const PlacedSuspect& each : suspects) {
    // If the runs parted before the suspect, it may only follow from that.
    const Grounds of_rivals = is_proved ? Grounds::first_of_all : Grounds::in_changed_code;
    const bool is_a_rival =
        best.grounds == Grounds::same_inputs && each.suspect.grounds >= of_rivals;
    if (each.suspect.grounds >= least || is_a_rival) add(each.line, most_lines_named);
  }
  for (const OriginLine& edit : edits.lines) {
    if (!is_proved && has_run(edit) && edit.place.function == best.line.function)
      add(edit, most_lines_named);
  }
  origin.is_certain = is_proved && origin.lines.size() == 1 && best.line.line != 0;
  origin.tick = tick;
  origin.system = system;
  origin.variable = best.variable;
  if (!origin.lines[0].place.is_same_line(best.line) && !defines(origin.lines[0], best.variable))
    return;
  origin.a = best.operations[0];
  origin.b = best.operations[1];
  origin.cause = best.cause;
}

}  // namespace reprise
