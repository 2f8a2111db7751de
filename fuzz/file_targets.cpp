#include "fuzz/targets.hpp"

#include <reprise/formats/bundle.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/formats/ticks.hpp>
#include <reprise/state/diff.hpp>

namespace reprise::fuzz {
namespace {

std::string trace_text(const Trace& trace) {
  std::string text = to_line(trace.header);
  for (const Sample& sample : trace.samples)
    write_line(sample, [&](std::string_view part) { text += part; });
  return text + to_line(trace.end);
}

void expect_round_trip(const Golden& golden) {
  const std::string text = to_text(golden);
  expect(to_text(parse_golden(text, "golden")) == text, "writing and reading changed a golden");
  const std::optional<FileIdentity> identity = identify(text);
  expect(identity && identity->kind == FileKind::golden, "a golden was not known for one");
}

}  // namespace

void fuzz_golden(std::string_view input) {
  identify(input);  // Every file that a command reads or replaces goes through this first.
  const auto golden = unless_refused([&] { return parse_golden(input, "golden"); });
  if (!golden) return;
  expect_round_trip(*golden);
  expect(golden->checkpoints.size() == golden->end.checkpoints, "a cut golden was accepted");
  const Ranges refused = Ranges::parse(golden->end.refused);
  expect(to_string(Ranges::parse(to_string(refused))) == to_string(refused),
         "writing and reading changed the refused inputs");
}

void fuzz_trace(std::string_view input) {
  const auto trace = unless_refused([&] {
    // A bundle is a trace after one more line.
    return input.find("reprise_bundle") == std::string_view::npos
               ? parse_trace({StoredText::borrowing(input), "trace"})
               : parse_bundle({StoredText::borrowing(input), "bundle"}).trace;
  });
  if (!trace) return;
  const std::string text = trace_text(*trace);
  expect(trace_text(parse_trace({text, "trace"})) == text, "writing and reading changed a trace");
  for (const Sample& sample : trace->samples) {
    expect(trace->find(sample.tick) == &sample, "a sample cannot be found by its tick");
    // States are kept as text, and read only when they are compared.
    const JsonText& first = trace->samples.front().state;
    if (!sample.state.empty() && !first.empty()) {
      unless_refused([&] {
        each_difference(first, sample.state, {}, {.lines_up = true},
                        [](const Difference& each) { each.place(); });
        return true;
      });
    }
    for (const Step& step : sample.steps) {
      for (const std::uint32_t site : step.draws.site) {
        expect(site < step.draws.sites.size(), "a draw has no site");
      }
    }
  }
  if (!trace->samples.empty()) expect_round_trip(golden_of(*trace));
}

}  // namespace reprise::fuzz
