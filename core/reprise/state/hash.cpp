// Each field path has its own XXH3 stream, which takes that field's values in visiting order. So a
// vector of structs can be hashed a column at a time, and hashes as a visit of its fields does.
#include <reprise/state/hash.hpp>

#include <reprise/base/real_bits.hpp>
#include <reprise/state/field_table.hpp>
#include <reprise/state/walk.hpp>

#include <cstring>

namespace reprise {
namespace {

using detail::HashedColumn;
using detail::MadeCall;
using detail::PathNode;
using detail::VisitCall;

template <class Real>
bool holds_nan(const Column& column) {
  using Bits = RealBits<Real>;
  // With no comparison, so that the loop is vectorised: only a NaN is above infinity, and borrows.
  const auto scan = [&](std::size_t stride) REPRISE_INLINE_LAMBDA {
    typename Bits::Word borrows = 0;
    for (std::size_t i = 0; i < column.count; ++i) {
      typename Bits::Word bits;
      std::memcpy(&bits, static_cast<const std::byte*>(column.first) + i * stride, sizeof bits);
      borrows |= Bits::infinity - (bits & ~Bits::sign);
    }
    return (borrows & Bits::sign) != 0;
  };
  return column.stride == sizeof(Real) ? scan(sizeof(Real)) : scan(column.stride);
}

}  // namespace

class Hasher::Sink final : public detail::StateSink, public detail::WalkSink {
 public:
  std::shared_ptr<detail::PathTree> paths = std::make_shared<detail::PathTree>();
  std::vector<PathNode*> used;  // Those that hold values.
  std::uint64_t bytes_hashed = 0;
  bool found_nan = false;

  Hash run(StateView state, bool looks_for_nan, detail::StateSink* other) {
    restart();
    looks_for_nan_ = looks_for_nan;
    other_ = other;
    detail::visit_state(state, *paths, *this);
    std::uint64_t sum = 0;
    for (PathNode* node : touched_) {
      HashedColumn& column = node->column;
      if (column.stream.size() == 0) continue;
      bytes_hashed += column.stream.size();
      column.hash = column.stream.finish();
      sum += share_of_sum(node->path_hash, column.hash);
      used.push_back(node);
    }
    return Hash{sum};
  }

  FieldTable fields() {
    if (!sorted_paths_ || used != used_when_sorted_) sort_paths();
    std::vector<Hash> hashes;
    hashes.reserve(sorted_nodes_.size());
    for (const PathNode* node : sorted_nodes_) hashes.push_back(node->column.hash);
    return {sorted_paths_, std::move(hashes)};
  }

  void take_calls(std::span<const MadeCall> calls) override {
    for (std::size_t i = 0; i < calls.size(); ++i) {
      const VisitCall& call = *calls[i].call;
      if (call.kind == VisitCall::Kind::scalar) [[likely]] {
        take_scalar(call, calls[i].bits);
      } else if (call.kind == VisitCall::Kind::element) {
        i += take_elements(calls.subspan(i)) - 1;
      } else {
        take_structure(call);
      }
    }
    if (other_ != nullptr) other_->take_calls(calls);
  }

  void take_value(PathNode& node, const void* object, const Type& type) override {
    note_holder(node, type, node.column.visits);
    detail::Walk(*this, paths.get()).value(&node, type, object);
    if (other_ != nullptr) other_->take_value(node, object, type);
  }

  // The rest of the public members are for the walk.
  static constexpr std::size_t rows_at_once = detail::block_size;

  void scalars(PathNode* node, shape::Boolean, std::size_t, const Column& column) {
    touch(*node).stream.add_column<std::uint8_t, std::uint64_t>(column);
  }

  void scalars(PathNode* node, const shape::Integer& integer, std::size_t size,
               const Column& column) {
    detail::HashStream& stream = touch(*node).stream;
    with_integer_type(size, integer.is_signed,
                      [&](auto zero) { stream.add_column<decltype(zero), std::uint64_t>(column); });
  }

  void scalars(PathNode* node, shape::Real, std::size_t size, const Column& column) {
    HashedColumn& hashed = touch(*node);
    hashed.real_size = static_cast<std::uint8_t>(size);
    if (size == sizeof(float)) {
      hashed.stream.add_column<std::uint32_t, std::uint32_t>(column);
      if (looks_for_nan_) found_nan |= holds_nan<float>(column);
    } else {
      hashed.stream.add_column<std::uint64_t, std::uint64_t>(column);
      if (looks_for_nan_) found_nan |= holds_nan<double>(column);
    }
  }

  void text(PathNode* node, std::string_view bytes) {
    add_word(*node, bytes.size());
    node->column.stream.add_bytes(bytes.data(), bytes.size());
  }

  void raw(PathNode* node, const Json& json) {
    add_word(*node, static_cast<std::uint64_t>(digest(json)));
  }

  void open_list(PathNode* node, std::size_t size, const ElementNames*) { add_word(*node, size); }
  void open_map(PathNode* node, std::size_t size, bool) { add_word(*node, size); }
  void open_optional(PathNode* node, const shape::Optional&, bool has_value) {
    add_word(*node, has_value ? 1 : 0);
  }

  // By name and not by index, so that a new alternative leaves old hashes as they were.
  void open_variant(PathNode* node, const shape::Variant& variant, std::size_t index) {
    add_word(*node, static_cast<std::uint64_t>(hash_bytes(variant.alternatives[index].name)));
  }

 private:
  // Only the paths of the last state are reset, so that the cost does not grow with those that have
  // gone, as when fields are named by ids. Nor does the memory, for long.
  void restart() {
    constexpr std::size_t most_spare_nodes = 4096;
    if (paths->size() > 4 * touched_.size() + most_spare_nodes) {
      paths = std::make_shared<detail::PathTree>();
      touched_.clear();
      sorted_paths_ = nullptr;
    }
    for (PathNode* node : touched_) {
      HashedColumn& column = node->column;
      column.stream.restart();
      column.visits = column.last_holder = 0;
      column.is_touched = false;
    }
    touched_.clear();
    used.clear();
    bytes_hashed = 0;
    found_nan = false;
    touch(paths->root()).visits = 1;
  }

  REPRISE_ALWAYS_INLINE HashedColumn& touch(PathNode& node) {
    if (!node.column.is_touched) [[unlikely]] {
      touched_.push_back(&node);
      node.column.is_touched = true;
    }
    return node.column;
  }

  void add_word(PathNode& node, std::uint64_t word) { touch(node).stream.add_word(word); }

  // Gives the number of the element that the field is in.
  REPRISE_ALWAYS_INLINE std::uint64_t enter_field(PathNode& node) {
    const std::uint64_t element = node.parent->column.visits;
    // Marks the elements that lacked this field. A value can hash like the mark, so note_holder
    // records absence too; the mark stays because goldens of version 1 hold it.
    if (touch(node).visits + 1 != element) [[unlikely]] {
      ++gaps_;
      add_word(node, ~element);
    }
    return node.column.visits = element;
  }

  REPRISE_ALWAYS_INLINE void take_scalar(const VisitCall& call, std::uint64_t bits) {
    PathNode& node = *call.node;
    const std::size_t size = call.hashed_size;
    if (looks_for_nan_) found_nan |= (bits & call.magnitude_bits) > call.infinity;
    note_holder(node, enter_field(node));
    node.column.real_size = call.real_size;
    node.column.stream.add_word(bits, size);
  }

  // Takes the element that `calls` start with, as far as it has scalars. Most lists have the same
  // scalars in every element, so those that follow and are alike are taken a column at a time.
  // Gives the count of calls that it has taken.
  std::size_t take_elements(std::span<const MadeCall> calls) {
    HashedColumn& elements = calls[0].call->node->column;
    ++elements.visits;
    const std::uint64_t gaps_before = gaps_;
    std::size_t width = 1;
    for (; width < calls.size() && calls[width].call->kind == VisitCall::Kind::scalar; ++width) {
      take_scalar(*calls[width].call, calls[width].bits);
    }
    if (gaps_ != gaps_before) return width;  // A field was missing before this, or came twice.
    std::size_t end = width;
    while (end < calls.size() && calls[end].call == calls[end - width].call) ++end;
    const std::size_t rows = end / width - 1;
    if (rows == 0) return width;
    elements.visits += rows;
    for (std::size_t i = 1; i < width; ++i) {
      const VisitCall& call = *calls[i].call;
      const MadeCall* const first = &calls[width + i];
      HashedColumn& column = call.node->column;
      column.visits = column.last_holder = elements.visits;
      const Column values{&first->bits, width * sizeof(MadeCall), rows};
      call.hashed_size == 4 ? column.stream.add_column<std::uint64_t, std::uint32_t>(values)
                            : column.stream.add_column<std::uint64_t, std::uint64_t>(values);
      for (std::size_t row = 0; looks_for_nan_ && row < rows; ++row) {
        found_nan |= (first[row * width].bits & call.magnitude_bits) > call.infinity;
      }
    }
    return (rows + 1) * width;
  }

  void take_structure(const VisitCall& call) {
    PathNode& node = *call.node;
    if (call.kind == VisitCall::Kind::end_of_group) return;
    if (call.kind != VisitCall::Kind::end_of_list) enter_field(node);
    if (call.kind == VisitCall::Kind::group) return;
    HashedColumn& elements = touch(paths->elements_of(node));
    if (call.kind == VisitCall::Kind::list) {
      elements.visits_before_list = elements.visits;
    } else {
      note_holder(node, node.column.visits);
      add_word(node, elements.visits - elements.visits_before_list);
    }
  }

  // A field that only some elements have must record which, or their values could swap unseen.
  // That goes in a column of its own, which a field that every element has does not get.
  REPRISE_ALWAYS_INLINE void note_holder(PathNode& node, std::uint64_t element) {
    if (std::exchange(node.column.last_holder, element) + 1 != element) [[unlikely]]
      add_word(paths->presence_of(node), element);
  }

  // A struct has no column of its own, so its members note it.
  void note_holder(PathNode& node, const Type& type, std::uint64_t element) {
    if (const auto* record = std::get_if<shape::Record>(&type.shape)) {
      PathNode* const* members = paths->members_of(node, *record);
      for (const shape::Field& field : record->fields) {
        if (PathNode* member = *members++) note_holder(*member, *field.type, element);
      }
    } else if (const auto* adapted = std::get_if<shape::Adapted>(&type.shape)) {
      note_holder(node, adapted->stored(), element);
    } else {
      touch(node);
      note_holder(node, element);
    }
  }

  void sort_paths() {
    // Two long names may be cut to one path. The first of them stands for it.
    const auto key = [](const PathNode* node) { return std::tie(node->path, node->index); };
    const auto has_same_path = [](const auto* a, const auto* b) { return a->path == b->path; };
    sorted_nodes_ = used_when_sorted_ = used;
    std::sort(sorted_nodes_.begin(), sorted_nodes_.end(),
              [&](const PathNode* a, const PathNode* b) { return key(a) < key(b); });
    sorted_nodes_.erase(std::unique(sorted_nodes_.begin(), sorted_nodes_.end(), has_same_path),
                        sorted_nodes_.end());
    auto sorted = std::make_shared<std::vector<FieldPath>>();
    sorted->reserve(sorted_nodes_.size());
    for (const PathNode* node : sorted_nodes_) sorted->push_back(node->path);
    sorted_paths_ = std::move(sorted);
  }

  bool looks_for_nan_ = false;
  detail::StateSink* other_ = nullptr;
  std::uint64_t gaps_ = 0;  // Counts the times that a field was out of step with its list.
  std::vector<PathNode*> touched_;
  std::vector<PathNode*> used_when_sorted_;
  std::vector<PathNode*> sorted_nodes_;
  FieldTable::SharedPaths sorted_paths_;
};

Hasher::Hasher() : sink_(std::make_unique<Sink>()) {}
Hasher::~Hasher() = default;
Hasher::Hasher(Hasher&&) noexcept = default;
Hasher& Hasher::operator=(Hasher&&) noexcept = default;

Hash Hasher::hash(StateView state) { return sink_->run(state, false, nullptr); }

Hash Hasher::hash(StateView state, bool& found_nan) {
  const Hash hash = sink_->run(state, true, nullptr);
  found_nan = sink_->found_nan;
  return hash;
}

Hash Hasher::hash(StateView state, detail::StateSink& other) {
  return sink_->run(state, false, &other);
}

FieldTable Hasher::fields() const { return sink_->fields(); }

void Hasher::each_field(FunctionRef<void(const FieldPath&, Hash)> visit) const {
  for (const PathNode* node : sink_->used) visit(node->path, node->column.hash);
}

FieldPaths Hasher::paths_of_reals(std::size_t size) const {
  FieldPaths paths;
  for (const PathNode* node : sink_->used) {
    if (node->column.real_size == size) paths.insert(node->path);
  }
  return paths;
}

FieldPaths Hasher::key_paths() const {
  FieldPaths paths;
  for (const PathNode* node : sink_->used) {
    if (node->is_key) paths.insert(node->path);
  }
  return paths;
}

std::uint64_t Hasher::bytes_hashed() const { return sink_->bytes_hashed; }

const std::shared_ptr<detail::PathTree>& Hasher::paths() const { return sink_->paths; }

std::uint64_t detail::order_key(const void* object, const Type& type) {
  return static_cast<std::uint64_t>(
      Hasher().hash([&](Visitor& visitor) { visitor.add_value(object, type); }));
}

}  // namespace reprise
