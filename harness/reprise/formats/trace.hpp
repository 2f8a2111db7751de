// A trace is the record of one run: a header, a sample for some of its ticks, and a last line.
// Builds, machines and players' bundles are all compared through traces. docs/formats.md specifies
// the file.
#pragma once

#include <reprise/base/draw.hpp>
#include <reprise/base/file_kind.hpp>
#include <reprise/formats/step_name.hpp>
#include <reprise/json/reader.hpp>
#include <reprise/state/field_table.hpp>
#include <reprise/state/hash.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

BOOST_DESCRIBE_ENUM(DrawCall, next, unit, below, chance, keyed)

/// The place in the source that made a random draw.
struct DrawSite {
  std::string file;
  std::uint32_t line = 0;
  DrawCall call = DrawCall::next;
};
BOOST_DESCRIBE_STRUCT(DrawSite, (), (file, line, call))

/// Draws in the order they were made, as three columns of equal length.
struct DrawList {
  std::vector<DrawSite> sites;
  std::vector<std::uint32_t> site;    ///< An index into `sites`.
  std::vector<std::uint64_t> stream;  ///< The key, where the site's call is `keyed`.
  std::vector<std::uint64_t> value;
};
BOOST_DESCRIBE_STRUCT(DrawList, (), (sites, site, stream, value))

/// What one system, or one step of the harness, did in a tick.
struct Step {
  StepName system;
  FieldHashes changed;  ///< New hashes of the fields that it changed; zero for one that went.
  Hash draw_hash{};     ///< Zero for a frame, whose draws are listed but never compared.
  DrawList draws;
  JsonText state;  ///< Empty unless it was asked for.
};

using DrawCounts = std::map<std::string, std::uint64_t>;

/// The state after a tick, and what happened since the sample before.
struct Sample {
  std::uint64_t tick = 0;
  std::uint64_t since = 0;  ///< `between`, `draws` and `draw_hash` cover the ticks after this one.
  std::string label;
  Hash hash{};
  FieldTable fields;
  FieldTable between;  ///< Running hashes over ticks that were hashed but not sampled.
  /// If that left some ticks out, a hash of which it has. Two samples' `between` can be compared
  /// only if this is the same.
  std::optional<Hash> thinned;
  DrawCounts draws;  ///< By system.
  Hash draw_hash{};
  std::map<std::string, double> series;
  std::vector<Step> steps;
  JsonText state;  ///< Empty unless it was asked for. A large one stays in the trace's file.
};

struct TraceHeader {
  std::uint32_t reprise_trace = format_version(FileKind::trace);
  std::string sim;
  Hash log{};  ///< The digest of the log's values; zero where it is not known.
  std::string build;
};
BOOST_DESCRIBE_STRUCT(TraceHeader, (), (reprise_trace, sim, log, build))

/// A crash, an exception or a hang.
struct RunFailure {
  std::uint64_t tick = 0;
  StepName system;
  std::string cause;
};
BOOST_DESCRIBE_STRUCT(RunFailure, (), (tick, system, cause))

/// What a check that needs only one run found wrong.
struct ProbeFault {
  std::uint64_t tick = 0;
  std::uint64_t since = 0;  ///< The last tick at which all was seen to be well.
  std::string label;
  StepName system;
  std::string cause;
  std::vector<std::string> fields;
};
BOOST_DESCRIBE_STRUCT(ProbeFault, (), (tick, since, label, system, cause, fields))

/// What a probe found for one check.
struct ProbeResult {
  std::uint64_t looks = 0;  ///< How many times it tested. The name is the file's key.
  std::string note;
  std::optional<ProbeFault> fault;
};
BOOST_DESCRIBE_STRUCT(ProbeResult, (), (looks, note, fault))

/// The last line: what is known only once the run is over.
struct TraceEnd {
  std::optional<RunFailure> failure;
  FieldPaths floats;                   ///< The paths that hold floats.
  FieldPaths keys;                     ///< Those that tell the elements of their lists apart.
  std::vector<std::string> disturbed;  ///< The disturbances that were proved to take.
  std::map<std::string, ProbeResult> probes;     ///< By check.
  std::string refused;                           ///< Ranges of inputs, counted from 0.
  std::map<std::uint64_t, std::string> reasons;  ///< For the first of those.
  std::vector<std::string> libraries;  ///< Those that were loaded, after the bot has played.
  /// The most bytes that one hash took in. A build that gives this can also give chosen columns.
  std::optional<std::uint64_t> state_bytes;
  FieldPaths columns;  ///< If there are any, the trace's states hold only these.
  std::optional<std::uint64_t> ticks_hashed;  ///< How many, if the bound on bytes left some out.
  FieldPaths lost;  ///< The paths that any save and load did not bring back as they were.
  std::vector<std::uint64_t> rare_ticks;  ///< Where a field did what it seldom does, rarest first.
  std::map<std::uint64_t, Hash> earlier_hashes;  ///< By tick, of the first earlier run.
  std::map<std::string, double> times;  ///< Seconds by activity, on the replay's own clock.
};
BOOST_DESCRIBE_STRUCT(TraceEnd, (),
                      (failure, floats, keys, disturbed, probes, refused, reasons, libraries,
                       state_bytes, columns, ticks_hashed, lost, rare_ticks, earlier_hashes, times))

struct Trace {
  TraceHeader header;
  std::vector<Sample> samples;  ///< In ascending order of tick.
  TraceEnd end;
  double seconds = 0;  ///< How long the replay took, if we ran it. A file does not hold this.

  const Sample* find(std::uint64_t tick) const;
};

// Each is one line of the file, with its newline.
std::string to_line(const TraceHeader& header);
std::string to_line(const TraceEnd& end);
void write_line(const Sample& sample, ByteSink sink);

/// Both throw Error, also for a trace that was cut short.
Trace parse_trace(const JsonText& text);
Trace read_trace(const std::filesystem::path& file);
/// For the output of a replay that may have been killed, which has no end line then.
Trace parse_unfinished_trace(const JsonText& text);

/// The state hash as traces and goldens of version 1 have it: with no presence paths.
Hash hash_without_presence(const Sample& sample);

}  // namespace reprise
