#include <reprise/trace/trace.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/json_parse.hpp>
#include <reprise/state/to_json.hpp>
#include <reprise/trace/ticks.hpp>

#include <boost/predef/architecture.h>
#include <boost/config.hpp>

#include <algorithm>

namespace reprise {
namespace {

Json without_empty_members(Json record) {
  std::erase_if(record.if_object()->members, [](const Json::Member& member) {
    const Json& value = member.value;
    return value.is_null() || (value.if_string() && value.if_string()->empty()) ||
           (value.if_array() && value.if_array()->empty()) ||
           (value.if_object() && value.if_object()->members.empty());
  });
  return record;
}

Sample read_sample(Json line, const Trace& trace) {
  Json state = line.take("state");  // Spares a copy of what may be very large.
  const JsonView view = line;
  auto sample = from_json<Sample>(view, Missing::keeps_its_default);
  sample.state = std::move(state);
  view["hash"];  // Must be there.
  view["tick"].natural(limits::ticks);
  if (!trace.samples.empty() && sample.tick <= trace.samples.back().tick) {
    view["tick"].fail("ticks must ascend");
  }
  if (sample.since > sample.tick) view["since"].fail("must not be after the tick");
  for (const Step& step : sample.steps) {
    const DrawList& draws = step.draws;
    const auto is_listed = [&](std::uint32_t site) { return site < draws.sites.size(); };
    if (draws.stream.size() != draws.site.size() || draws.value.size() != draws.site.size() ||
        !std::all_of(draws.site.begin(), draws.site.end(), is_listed)) {
      view["steps"].fail("a step's draws need columns of one length, and sites that are listed");
    }
  }
  return sample;
}

TraceHeader read_trace_header(JsonView line) {
  if (!line.find("reprise_trace")) line.fail("not a trace: the key \"reprise_trace\" is missing");
  if (line["reprise_trace"].natural() != TraceHeader{}.reprise_trace) {
    line["reprise_trace"].fail("this version of the trace format needs a later Reprise");
  }
  return from_json<TraceHeader>(line);
}

TraceEnd read_trace_end(JsonView json) {
  auto end = from_json<TraceEnd>(json, Missing::keeps_its_default);
  try {
    Ranges::parse(end.refused);
  } catch (const Error& error) {
    json["refused"].fail(error.what());
  }
  return end;
}

std::string_view architecture() {
  if (BOOST_ARCH_X86_64) return "x86-64";
  if (BOOST_ARCH_X86_32) return "x86";
  if (BOOST_ARCH_ARM) return sizeof(void*) == 8 ? "aarch64" : "32-bit ARM";
  if (BOOST_ARCH_SYS390) return "s390x";
  if (BOOST_ARCH_RISCV) return "RISC-V";
  return sizeof(void*) == 8 ? "64-bit" : "32-bit";
}

}  // namespace

const Sample* Trace::find(std::uint64_t tick) const {
  const auto found = std::partition_point(samples.begin(), samples.end(),
                                          [&](const Sample& each) { return each.tick < tick; });
  return found != samples.end() && found->tick == tick ? &*found : nullptr;
}

std::string to_line(const TraceHeader& header) { return to_text(to_json(header)) + '\n'; }

std::string to_line(Sample sample) {
  Json state = std::exchange(sample.state, {});
  Json line = without_empty_members(to_json(sample));
  if (!state.is_null()) line.set("state", std::move(state));
  return to_text(line) + '\n';
}

std::string to_line(const TraceEnd& end) {
  return "{\"end\":" + to_text(without_empty_members(to_json(end))) + "}\n";
}

Trace parse_trace(std::string_view text, std::string_view file) {
  Trace trace;
  bool has_header = false;
  bool has_end = false;
  parse_json_lines(text, file, [&](Json&& line) {
    const JsonView view = line;
    if (has_end) view.fail("there is more after the end of the trace");
    if (!std::exchange(has_header, true)) {
      trace.header = read_trace_header(view);
    } else if (const std::optional<JsonView> end = view.find("end")) {
      view.allow_keys({"end"});
      trace.end = read_trace_end(*end);
      has_end = true;
    } else {
      trace.samples.push_back(read_sample(std::move(line), trace));
    }
  });
  if (!has_end) throw Error(formatted("{}: the trace is cut short: it has no end line", file));
  return trace;
}

std::string describe_build() {
  return formatted("{}, {}, {} {}", BOOST_COMPILER, BOOST_STDLIB, BOOST_PLATFORM, architecture());
}

}  // namespace reprise
