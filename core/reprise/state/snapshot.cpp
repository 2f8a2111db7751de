// A visit's calls are kept as they came. A value is kept as its Type and its bare contents, in the
// walk's order, so the same walk can read it back.
#include <reprise/state/snapshot.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/json_form.hpp>

namespace reprise {
namespace {

using detail::JsonForm;
using detail::PathNode;

enum class SnapshotPart : std::uint8_t { calls, value };

// A struct that is mostly padding is kept a member at a time.
bool is_copied_whole(const Type& type) { return 2 * type.plain_bytes >= type.size; }

/// The walk's source of values for a snapshot. It has no objects, and ignores their addresses.
class SnapshotValues {
 public:
  SnapshotValues(TapeReader& tape, JsonForm& form) : tape_(tape), form_(form) {}

  bool give_plain(PathNode*, const Type& type, std::size_t count) {
    if (!is_copied_whole(type)) return false;
    // An object's alignment divides its size.
    const std::size_t alignment = std::size_t{1} << std::countr_zero(type.size);
    room_.resize(type.size + alignment);
    void* object = room_.data();
    std::size_t space = room_.size();
    std::align(alignment, type.size, object, space);
    for (std::size_t i = 0; i < count; ++i) {
      std::memcpy(object, tape_.take(type.size).data(), type.size);
      detail::Walk(form_, nullptr).value(nullptr, type, object);
    }
    return true;
  }

  std::string_view text(const shape::Text&, const void*) { return tape_.get_text(); }
  Json raw(const void*) { return parse_json(tape_.get_text(), "the state"); }
  static const void* member(const shape::Field&, const void* nowhere) { return nowhere; }
  std::size_t size(const auto&, const void*) { return tape_.get<std::size_t>(); }
  static const ElementNames* names(const shape::Sequence&, const void*) { return nullptr; }
  bool is_object(const shape::Map&, const void*) { return tape_.get<bool>(); }

  static void each(const shape::Sequence&, const void* nowhere, std::size_t size, auto visit) {
    visit(Column{nowhere, 0, size});
  }
  static void each(const shape::Map&, const void* nowhere, std::size_t size, auto visit) {
    for (std::size_t i = 0; i < size; ++i) visit(nowhere, nowhere);
  }
  const void* value(const shape::Optional&, const void* nowhere) {
    return tape_.get<bool>() ? nowhere : nullptr;
  }
  std::pair<std::size_t, const void*> held(const shape::Variant&, const void* nowhere) {
    return {tape_.get<std::size_t>(), nowhere};
  }
  static void convert(const shape::Adapted&, Column objects, FunctionRef<void(Column)> visit) {
    visit(objects);
  }

 private:
  TapeReader& tape_;
  JsonForm& form_;
  std::vector<std::byte> room_;
};

}  // namespace

class SnapshotWriter::Values : public detail::WalkSink {
 public:
  explicit Values(SnapshotWriter& writer) : writer_(writer) {}

  bool take_plain(const Type& type, Column objects) {
    if (!is_copied_whole(type)) return false;
    REPRISE_ASSERT(objects.count == 1 || objects.stride == type.size);
    const std::size_t size = objects.count * type.size;
    if (writer_.has_room_for(size)) writer_.tape_.write(objects.first, size);
    return true;
  }

  static void scalars(PathNode*, const auto&, std::size_t, const Column&) {}  // All are plain.

  void text(PathNode*, std::string_view bytes) {
    if (writer_.has_room_for(sizeof(std::uint32_t) + bytes.size())) writer_.tape_.put_text(bytes);
  }
  void raw(PathNode*, const Json& json) { text(nullptr, to_text(json)); }
  void open_list(PathNode*, std::size_t size, const ElementNames*) { put(size); }
  void open_map(PathNode*, std::size_t size, bool is_object) { put(size, is_object); }
  void open_optional(PathNode*, const shape::Optional&, bool has_value) { put(has_value); }
  void open_variant(PathNode*, const shape::Variant&, std::size_t index) { put(index); }

  template <class... Plain>
  void put(Plain... values) {
    if (writer_.has_room_for((size_on_tape<Plain> + ...))) writer_.tape_.put(values...);
  }

 private:
  SnapshotWriter& writer_;
};

inline bool SnapshotWriter::has_room_for(std::uint64_t size) {
  is_too_long_ |= tape_.position() - begin_ + size > tape_.size();
  return !is_too_long_;
}

void SnapshotWriter::take_calls(std::span<const detail::MadeCall> calls) {
  Values(*this).put(SnapshotPart::calls, static_cast<std::uint16_t>(calls.size()));
  if (has_room_for(calls.size_bytes())) tape_.write(calls.data(), calls.size_bytes());
}

void SnapshotWriter::take_value(PathNode&, const void* object, const Type& type) {
  Values values(*this);
  values.put(SnapshotPart::value, &type);
  if (!is_too_long_) detail::Walk(values, nullptr).value(nullptr, type, object);
}

std::optional<Extent> SnapshotWriter::extent() const {
  return is_too_long_ ? std::nullopt : std::optional(Extent{begin_, tape_.position()});
}

void send_snapshot(std::string_view bytes, JsonSink& out) {
  detail::VisitedJson json(out, nullptr);
  for (TapeReader tape(bytes); !tape.at_end();) {
    if (tape.get<SnapshotPart>() == SnapshotPart::calls) {
      for (auto count = tape.get<std::uint16_t>(); count > 0; --count) {
        const auto made = tape.get<detail::MadeCall>();
        json.take_calls({&made, 1});
      }
      continue;
    }
    const Type& type = *tape.get<const Type*>();
    json.take_value(type, [&](JsonForm& form) {
      detail::Walk(form, nullptr, SnapshotValues(tape, form)).column(nullptr, type, {&tape, 0, 1});
    });
  }
  json.finish();
}

}  // namespace reprise
