#include <reprise/formats/step_name.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>

#include <algorithm>
#include <array>

namespace reprise {
namespace {

struct FixedStep {
  StepKind kind;
  std::string_view text;
};

constexpr std::array fixed_steps{
    FixedStep{StepKind::create, step_name::create},
    FixedStep{StepKind::inputs, step_name::inputs},
    FixedStep{StepKind::tick, step_name::tick},
    FixedStep{StepKind::frame, step_name::frame},
    FixedStep{StepKind::reload, step_name::reload},
    FixedStep{StepKind::autosave, step_name::autosave},
    FixedStep{StepKind::rollback, step_name::rollback},
    FixedStep{StepKind::advance, step_name::advance},
    FixedStep{StepKind::destroy, step_name::destroy},
};

constexpr std::string_view after_prefix = "(after ";

}  // namespace

StepName StepName::of(StepKind kind) {
  const auto step = std::find_if(fixed_steps.begin(), fixed_steps.end(),
                                 [&](const FixedStep& each) { return each.kind == kind; });
  REPRISE_ASSERT(step != fixed_steps.end());
  return {kind, std::string(step->text)};
}

StepName StepName::after(const StepName& system) {
  REPRISE_ASSERT(system.is_system());
  return {StepKind::after_system, formatted("{}{})", after_prefix, system.text)};
}

StepName StepName::parse(std::string_view text) {
  for (const FixedStep& step : fixed_steps) {
    if (step.text == text) return of(step.kind);
  }
  const bool follows_a_system = text.starts_with(after_prefix) && text.ends_with(')');
  return {follows_a_system ? StepKind::after_system : StepKind::system, std::string(text)};
}

}  // namespace reprise
