#include <reprise/formats/trace.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/formats/framing.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

#include <algorithm>

namespace reprise {
namespace {

bool is_empty(const Json& value) {
  return value.is_null() || (value.if_string() && value.if_string()->empty()) ||
         (value.if_array() && value.if_array()->empty()) ||
         (value.if_object() && value.if_object()->empty());
}

Json without_empty_members(Json record) {
  Json::Object& object = *record.if_object();
  Json::Members kept;
  for (std::size_t i = 0; i < object.size(); ++i) {
    if (!is_empty(object[i].value)) kept.emplace_back(object[i].key, std::move(object.values()[i]));
  }
  return Json::object(std::move(kept));
}

FieldTable take_table(Json& line, std::string_view key) {
  const std::optional<JsonView> json = JsonView(line).find(key);
  FieldTable table = json ? FieldTable::read(*json) : FieldTable();
  line.take(key);
  return table;
}

Sample read_sample(Json line, const Trace& trace) {
  // The large parts are taken out first, since from_json would copy them.
  Json state = line.take("state");
  FieldTable fields = take_table(line, "fields");
  FieldTable between = take_table(line, "between");
  const JsonView view = line;
  auto sample = from_json<Sample>(view, Missing::keeps_its_default);
  sample.state = std::move(state);
  sample.fields = std::move(fields);
  sample.between = std::move(between);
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

}  // namespace

const Sample* Trace::find(std::uint64_t tick) const {
  const auto found = std::partition_point(samples.begin(), samples.end(),
                                          [&](const Sample& each) { return each.tick < tick; });
  return found != samples.end() && found->tick == tick ? &*found : nullptr;
}

std::string to_line(const TraceHeader& header) { return framed_line(to_json(header)); }

std::string to_line(Sample sample) {
  // The large parts are put in last, since to_json would copy them.
  Json state = std::exchange(sample.state, {});
  const FieldTable fields = std::exchange(sample.fields, {});
  const FieldTable between = std::exchange(sample.between, {});
  Json line = to_json(sample);
  line.set("fields", fields.to_json());
  line.set("between", between.to_json());
  line = without_empty_members(std::move(line));
  if (!state.is_null()) line.set("state", std::move(state));
  return framed_line(line);
}

std::string to_line(const TraceEnd& end) {
  return framed_end_line(without_empty_members(to_json(end)));
}

Trace parse_trace(std::string_view text, std::string_view file) {
  Trace trace;
  parse_framed(
      text, file, "trace",
      [&](JsonView header) {
        expect_format(header, "trace", format_version(FileKind::trace));
        trace.header = from_json<TraceHeader>(header);
      },
      [&](Json&& line) { trace.samples.push_back(read_sample(std::move(line), trace)); },
      [&](JsonView end) { trace.end = from_json<TraceEnd>(end, Missing::keeps_its_default); });
  return trace;
}

Trace read_trace(const std::filesystem::path& file) {
  return parse_trace(read_file(file, FileKind::trace), file.string());
}

Hash hash_without_presence(const Sample& sample) {
  auto sum = static_cast<std::uint64_t>(sample.hash);
  for (std::size_t i = 0; i < sample.fields.paths().size(); ++i) {
    const std::string& path = sample.fields.paths()[i];
    if (is_presence(path)) sum -= share_of_state_hash(path, sample.fields.hashes()[i]);
  }
  return Hash{sum};
}

}  // namespace reprise
