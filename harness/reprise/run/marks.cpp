#include <reprise/run/marks.hpp>

#include <reprise/state/walk.hpp>

#include <algorithm>

namespace reprise {
namespace {

using detail::PathNode;
using execution::NodeKind;

class Marker final : public detail::StateSink, public detail::WalkSink {
 public:
  Marker(const execution::Order& order, const execution::Stepper& stepper)
      : order_(order), stepper_(stepper) {}

  void run(StateView state) {
    stepper_.start_visit();  // A game whose state is its save writes all of it now.
    detail::visit_state(state, paths_, *this);
    stepper_.stop();
    end_block();
  }

  void take_calls(std::span<const detail::MadeCall> calls) override {
    stepper_.stop();
    for (const auto& [call, bits] : calls) {
      if (call->kind == detail::VisitCall::Kind::scalar) mark(call->node, &bits, call->type().size);
    }
    step();
  }

  void take_value(PathNode& node, const void* object, const Type& type) override {
    stepper_.stop();
    detail::Walk(*this, &paths_, SteppedObjects{{}, *this}).value(&node, type, object);
    step();
  }

  template <class Shape>
  void scalars(PathNode* node, const Shape&, std::size_t size, const Column& column) {
    for (std::size_t i = 0; i < column.count; ++i) mark(node, column[i], size);
  }
  void text(PathNode* node, std::string_view bytes) {
    for (const char& byte : bytes) mark(node, &byte, 1);
  }
  static void raw(PathNode*, const Json&) {}
  void open_list(PathNode* node, std::size_t, const ElementNames*) { mark_size(node); }
  void open_map(PathNode* node, std::size_t, bool) { mark_size(node); }

 private:
  // The walk is ours, but a container's size and an adapted value are worked out by the game.
  struct SteppedObjects : detail::LiveObjects {
    Marker& marker;

    template <class Container>
    std::size_t size(const Container& container, const void* object) const {
      marker.step();
      marker.size_ = container.size(object);
      marker.stepper_.stop();
      return marker.size_;
    }
    void convert(const shape::Adapted& adapted, Column objects,
                 FunctionRef<void(Column)> visit) const {
      marker.step();
      adapted.convert(objects, [&](Column stored) {
        marker.stepper_.stop();
        visit(stored);
      });
    }
  };

  // Of a large state, only the part that is marked.
  void step() {
    constexpr std::uint64_t most_starts = 20'000;
    const bool is_near = count_ + execution::marks_per_block >= order_.first_mark &&
                         count_ < order_.first_mark + execution::most_marks;
    if (is_near && ++starts_ < most_starts) stepper_.start_visit();
  }

  void mark_size(PathNode* node) { mark(node, &size_, sizeof size_); }

  void mark(const PathNode* node, const void* value, std::size_t size) {
    if (node == nullptr || size > 8) return;
    const auto column = static_cast<std::uint64_t>(node->path_hash);
    const auto wanted = std::ranges::find_if(
        order_.columns, [&](std::uint64_t each) { return each == column || each == 0; });
    if (wanted == order_.columns.end() || *wanted == 0) return;
    if (count_ - order_.first_mark < execution::most_marks)
      stepper_.note(NodeKind::mark, column, value, static_cast<unsigned>(size));
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, size);
    block_ = chain(block_, Hash{bits});
    if (++count_ % execution::marks_per_block == 0) end_block();
  }

  void end_block() {
    stepper_.note(NodeKind::block, 0, &block_, sizeof block_);
    block_ = {};
  }

  const execution::Order& order_;
  const execution::Stepper& stepper_;
  detail::PathTree paths_;
  std::size_t size_ = 0;
  std::uint64_t count_ = 0;
  std::uint64_t starts_ = 0;
  Hash block_{};
};

}  // namespace

void mark_fields(StateView state, const execution::Order& order,
                 const execution::Stepper& stepper) {
  Marker(order, stepper).run(state);
}

}  // namespace reprise
