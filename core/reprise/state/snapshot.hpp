// A copy of any state that is quick to make. Only the process that made it can read it, and only
// while the PathTree of its visit lives.
#pragma once

#include <reprise/base/tape.hpp>
#include <reprise/json/sink.hpp>
#include <reprise/state/visitor.hpp>

#include <optional>

namespace reprise {

/// Writes one state to a tape, as a sink of the visit that hashes it.
class SnapshotWriter final : public detail::StateSink {
 public:
  explicit SnapshotWriter(Tape& tape) : tape_(tape), begin_(tape.position()) {}

  void take_calls(std::span<const detail::MadeCall> calls) override;
  void take_value(detail::PathNode& node, const void* object, const Type& type) override;

  /// Where the snapshot is. Nothing if the tape is too short for it: the writer stops before the
  /// first part that would not fit.
  std::optional<Extent> extent() const;

 private:
  class Values;

  bool has_room_for(std::uint64_t size);

  Tape& tape_;
  std::uint64_t begin_;
  bool is_too_long_ = false;
};

/// Sends the JSON that state_text would have given.
void send_snapshot(std::string_view bytes, JsonSink& out);

}  // namespace reprise
