#include <reprise/formats/trace.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/formats/framing.hpp>
#include <reprise/json/writer.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

#include <algorithm>

namespace reprise {

// The parts of a sample that may be large never pass through its tree, which has nulls for them.
template <>
struct Adapter<JsonText> {
  static Json to(const JsonText&) { return {}; }
};
template <>
struct Adapter<FieldTable> {
  static Json to(const FieldTable&) { return {}; }
};
BOOST_DESCRIBE_STRUCT(Step, (), (system, changed, draw_hash, draws, state))
BOOST_DESCRIBE_STRUCT(Sample, (),
                      (tick, since, label, hash, fields, between, thinned, draws, draw_hash, series,
                       steps, state))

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

FieldTable take_table(Json& line, std::string_view key, const FieldTable& like) {
  const std::optional<JsonView> json = JsonView(line).find(key);
  FieldTable table = json ? FieldTable::read(*json, like) : FieldTable();
  line.take(key);
  return table;
}

/// Keeps a trace's states as text. In the tree of its line, each has its number in its place.
class StateTexts {
 public:
  std::optional<Json> operator()(JsonReader& reader, std::size_t depth) {
    const bool is_of_sample_or_step = depth == 1 || depth == 3;
    if (!is_of_sample_or_step || reader.key() != "state" || reader.peek() == JsonKind::null) {
      return std::nullopt;
    }
    texts_.push_back(reader.take_text());
    return texts_.size() - 1;
  }

  JsonText take_from(Json& sample_or_step) {
    const Json number = sample_or_step.take("state");
    const std::uint64_t* index = number.if_unsigned();
    return index != nullptr ? std::move(texts_.at(static_cast<std::size_t>(*index))) : JsonText();
  }

 private:
  std::vector<JsonText> texts_;
};

Sample read_sample(Json line, const Trace& trace, StateTexts& states) {
  JsonText state = states.take_from(line);
  std::vector<JsonText> step_states;
  if (Json* steps = line.find("steps"); steps != nullptr && steps->if_array() != nullptr) {
    for (Json& step : *steps->if_array()) step_states.push_back(states.take_from(step));
  }
  const FieldTable none;
  FieldTable fields =
      take_table(line, "fields", trace.samples.empty() ? none : trace.samples.back().fields);
  FieldTable between = take_table(line, "between", fields);
  const JsonView view = line;
  auto sample = from_json<Sample>(view, Missing::keeps_its_default);
  sample.state = std::move(state);
  for (std::size_t i = 0; i < step_states.size(); ++i) {
    sample.steps[i].state = std::move(step_states[i]);
  }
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

void read_lines(const JsonText& text, Trace& trace) {
  StateTexts states;
  parse_framed(
      text, "trace",
      [&](JsonView header) {
        expect_format(header, "trace", format_version(FileKind::trace));
        trace.header = from_json<TraceHeader>(header);
      },
      [&](Json&& line) { trace.samples.push_back(read_sample(std::move(line), trace, states)); },
      [&](JsonView end) { trace.end = from_json<TraceEnd>(end, Missing::keeps_its_default); },
      MemberTaker(states));
}

void write_state(const JsonText& state, JsonWriter& out) {
  if (state.empty()) return;
  out.key("state");
  out.verbatim(state.text);
}

void write_steps(const std::vector<Step>& steps, const Json::Array& trees, JsonWriter& out) {
  out.open_list(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    out.open_object();
    for (const auto& [key, value] : *trees[i].if_object()) {
      if (value.is_null()) continue;
      out.key(key);
      send_json(value, out);
    }
    write_state(steps[i].state, out);
    out.close_object();
  }
  out.close_list();
}

}  // namespace

const Sample* Trace::find(std::uint64_t tick) const {
  const auto found = std::partition_point(samples.begin(), samples.end(),
                                          [&](const Sample& each) { return each.tick < tick; });
  return found != samples.end() && found->tick == tick ? &*found : nullptr;
}

std::string to_line(const TraceHeader& header) { return framed_line(to_json(header)); }

void write_line(const Sample& sample, ByteSink sink) {
  JsonWriter out(sink);
  out.open_object();
  const Json tree = to_json(sample);
  for (const auto& [key, value] : *tree.if_object()) {
    const FieldTable* table = key == "fields"    ? &sample.fields
                              : key == "between" ? &sample.between
                                                 : nullptr;
    if (table != nullptr ? table->empty() : is_empty(value)) continue;
    out.key(key);
    if (table != nullptr) {
      table->write(out);
    } else {
      key == "steps" ? write_steps(sample.steps, *value.if_array(), out) : send_json(value, out);
    }
  }
  write_state(sample.state, out);
  out.close_object();
  out.flush();
  sink("\n");
}

std::string to_line(const TraceEnd& end) {
  return framed_end_line(without_empty_members(to_json(end)));
}

Trace parse_trace(const JsonText& text) {
  Trace trace;
  read_lines(text, trace);
  return trace;
}

Trace parse_unfinished_trace(const JsonText& text) {
  JsonText whole_lines = text;
  whole_lines.text = text.text.part(0, text.text.rfind("\n").value_or(0));
  Trace trace;
  try {
    read_lines(whole_lines, trace);
  } catch (const NoEndLine&) {  // NOLINT(bugprone-empty-catch): the caller expects that.
  }
  return trace;
}

Trace read_trace(const std::filesystem::path& file) {
  return parse_trace({open_text(file, FileKind::trace), file.string()});
}

Hash hash_without_presence(const Sample& sample) {
  auto sum = static_cast<std::uint64_t>(sample.hash);
  for (std::size_t i = 0; i < sample.fields.paths().size(); ++i) {
    const FieldPath& path = sample.fields.paths()[i];
    if (path.is_presence()) sum -= share_of_state_hash(path, sample.fields.hashes()[i]);
  }
  return Hash{sum};
}

}  // namespace reprise
