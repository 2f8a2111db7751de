// A finding's origin as text. Each function gives nothing for a part that is empty.
#pragma once

#include <reprise/formats/finding.hpp>

#include <span>
#include <string>

namespace reprise {

/// Whether the origin may be stated as a fact.
bool has_certain_line(const Origin& origin);

/// The lines that a report shows: at most three.
std::span<const OriginLine> candidates_of(const Origin& origin);

/// "src/solver.c:412 in solve".
std::string to_string(const SourceLine& place);

/// "origin: src/solver.c:412 in solve, a changed constant", or the candidates, named as such.
std::string origin_headline(const Origin& origin);

/// The origin, what each side did there, where the value was stored, the objects and the notes.
std::string origin_lines(const Finding& finding);

/// The call stacks of the first draw that differs.
std::string draw_stack_lines(const Finding& finding);

/// What follows the name of the first draw that differs, if it is only a symptom.
std::string symptom_remark(const Finding& finding);

}  // namespace reprise
