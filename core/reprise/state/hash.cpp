// Each field path has its own XXH3 stream, which takes that field's values in visiting order. So a
// vector of structs can be hashed a column at a time, and two runs compared field by field.
#include <reprise/state/hash.hpp>

#include <reprise/base/real_bits.hpp>
#include <reprise/json/view.hpp>
#include <reprise/state/field_table.hpp>
#include <reprise/state/path_stream.hpp>

#include <bit>
#include <cstring>
#include <deque>

namespace reprise {
namespace {

using detail::block_size;

struct PathNode : detail::PathStream {
  struct Member {
    PathNode* node;
    const Type* type;
    const shape::Field* field;
  };

  std::string name;
  std::string path;
  Hash path_hash = hash_bytes({});
  std::vector<PathNode*> children;
  std::size_t next_child = 0;  // Fields come in the same order each time, so this is tried first.
  PathNode* elements = nullptr;
  const shape::Field* record = nullptr;  // The record that `members` were looked up for.
  std::vector<Member> members;
  std::uint64_t visits = 0;       // Counts the elements of the list that the field is in.
  std::uint64_t last_holder = 0;  // The last of those that gave this field a value.
  PathNode* presence = nullptr;
  Hash hash{};
  bool holds_floats = false;
  bool was_used = false;
};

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

class Hasher::Walk final : public Visitor {
 public:
  std::deque<PathNode> nodes{1};
  bool* found_nan = nullptr;

  Hash run(StateView state) {
    for (PathNode& node : nodes) {
      node.restart();
      node.visits = node.last_holder = 0;
    }
    open_.assign(1, &nodes.front());
    list_starts_.clear();
    nodes.front().visits = 1;
    state(*this);
    std::uint64_t sum = 0;
    for (PathNode& node : nodes) {
      if (std::exchange(node.was_used, node.is_used()) != node.is_used()) sorted_paths_ = nullptr;
      if (!node.is_used()) continue;
      node.hash = Hash{node.finish()};
      sum += share_of_state_hash(node.path_hash, node.hash);
    }
    return Hash{sum};
  }

  FieldTable fields() {
    if (!sorted_paths_) sort_paths();
    std::vector<Hash> hashes;
    hashes.reserve(sorted_nodes_.size());
    for (const PathNode* node : sorted_nodes_) hashes.push_back(node->hash);
    return {sorted_paths_, std::move(hashes)};
  }

  void visit_value(const void* object, const Type& type) override {
    PathNode& node = *open_.back();
    note_holder(node, type, node.visits);
    add(node, type, {object, type.size, 1});
  }

 private:
  static constexpr std::string_view element_name = "[]";

  void sort_paths() {
    std::map<std::string_view, const PathNode*> by_path;
    for (const PathNode& node : nodes) {
      if (node.is_used()) by_path.emplace(node.path, &node);
    }
    sorted_paths_ = std::make_shared<Json::Keys>();
    sorted_nodes_.clear();
    for (const auto& [path, node] : by_path) {
      sorted_paths_->names.emplace_back(path);
      sorted_nodes_.push_back(node);
    }
  }

  void enter_field(std::string_view name) override {
    PathNode& parent = *open_.back();
    PathNode& node = child(parent, name);
    // Marks the elements that lacked this field. A value can hash like the mark, so note_holder
    // records absence too; the mark stays because goldens of version 1 hold it.
    if (++node.visits != parent.visits) {
      node.visits = parent.visits;
      node.add_word(~node.visits);
    }
    open_.push_back(&node);
  }

  void begin_list() override { list_starts_.push_back(elements_of(*open_.back()).visits); }

  void enter_element() override {
    open_.push_back(&elements_of(*open_.back()));
    ++open_.back()->visits;
  }

  void end_list() override {
    note_holder(*open_.back(), open_.back()->visits);
    open_.back()->add_word(elements_of(*open_.back()).visits - list_starts_.back());
    list_starts_.pop_back();
  }

  void leave() override { open_.pop_back(); }

  // A field that only some elements have must record which, or their values could swap unseen.
  // That goes in a stream of its own, which a field that every element has does not get.
  void note_holder(PathNode& node, std::uint64_t element) {
    if (++node.last_holder == element) return;
    node.last_holder = element;
    if (node.presence == nullptr)
      node.presence = &new_node(node.path + std::string(presence_suffix));
    node.presence->add_word(element);
  }

  void note_holder(PathNode& node, const Type& type, std::uint64_t element) {
    if (const auto* record = std::get_if<shape::Record>(&type.shape)) {
      for (const PathNode::Member& member : members_of(node, *record)) {
        note_holder(*member.node, *member.type, element);
      }
    } else if (const auto* adapted = std::get_if<shape::Adapted>(&type.shape)) {
      note_holder(node, adapted->stored(), element);
    } else {
      note_holder(node, element);
    }
  }

  PathNode& new_node(std::string path) {
    PathNode& node = nodes.emplace_back();
    node.path_hash = hash_bytes(path);
    node.path = std::move(path);
    return node;
  }

  PathNode& child(PathNode& parent, std::string_view name) {
    const std::size_t count = parent.children.size();
    for (std::size_t tried = 0; tried < count; ++tried) {
      if (parent.next_child >= count) parent.next_child = 0;
      PathNode& node = *parent.children[parent.next_child++];
      if (node.name == name) return node;
    }
    std::string path = parent.path;
    if (name == element_name) {
      path += name;
    } else {
      append_path_key(path, name);
    }
    PathNode& node = new_node(std::move(path));
    node.name = name;
    parent.children.push_back(&node);
    return node;
  }

  PathNode& elements_of(PathNode& node) {
    if (node.elements == nullptr) node.elements = &child(node, element_name);
    return *node.elements;
  }

  std::span<const PathNode::Member> members_of(PathNode& node, const shape::Record& record) {
    if (std::exchange(node.record, record.fields.data()) != record.fields.data()) {
      node.members.clear();
      for (const shape::Field& field : record.fields) {
        if (field.type == nullptr) continue;
        node.members.push_back({&child(node, field.name), &field.type(), &field});
      }
    }
    return node.members;
  }

  void add(PathNode& node, const Type& type, const Column& column) {
    if (column.count == 0) return;
    std::visit([&](const auto& shape) { this->add(node, shape, type.size, column); }, type.shape);
  }

  void add_one(PathNode& node, const Type& type, const void* object) {
    add(node, type, {object, type.size, 1});
  }

  static void add(PathNode& node, shape::Boolean, std::size_t, const Column& column) {
    node.add_column<std::uint8_t, std::uint64_t>(column);
  }

  static void add(PathNode& node, const shape::Integer& integer, std::size_t size,
                  const Column& column) {
    with_integer_type(size, integer.is_signed,
                      [&](auto zero) { node.add_column<decltype(zero), std::uint64_t>(column); });
  }

  void add(PathNode& node, shape::Real, std::size_t size, const Column& column) const {
    node.holds_floats = size == sizeof(float);
    if (node.holds_floats) {
      node.add_column<std::uint32_t, std::uint32_t>(column);
      if (found_nan) *found_nan |= holds_nan<float>(column);
    } else {
      node.add_column<std::uint64_t, std::uint64_t>(column);
      if (found_nan) *found_nan |= holds_nan<double>(column);
    }
  }

  static void add(PathNode& node, const shape::Text& text, std::size_t, const Column& column) {
    for (std::size_t i = 0; i < column.count; ++i) {
      const std::string_view bytes = text.get(column[i]);
      node.add_word(bytes.size());
      node.add_bytes(bytes.data(), bytes.size());
    }
  }

  void add(PathNode& node, const shape::Record& record, std::size_t, const Column& column) {
    const std::size_t block = record.holds_references ? 1 : block_size;
    for (std::size_t start = 0; start < column.count; start += block) {
      const std::size_t count = std::min(block, column.count - start);
      for (const PathNode::Member& member : members_of(node, record)) {
        add(*member.node, *member.type, {member.field->get(column[start]), column.stride, count});
      }
    }
  }

  void add(PathNode& node, const shape::Sequence& sequence, std::size_t, const Column& column) {
    PathNode& elements = elements_of(node);
    const Type& element = sequence.element();
    if (column.count > 1 && sequence.data != nullptr && plain_bytes(element) > 0) {
      return add_end_to_end(node, sequence, column);
    }
    for (std::size_t i = 0; i < column.count; ++i) {
      node.add_word(sequence.size(column[i]));
      sequence.each(column[i], [&](const Column& part) { add(elements, element, part); });
    }
  }

  // Many short lists of plain elements are copied into one, and hashed a column at a time.
  void add_end_to_end(PathNode& node, const shape::Sequence& sequence, const Column& lists) {
    PathNode& elements = elements_of(node);
    const Type& element = sequence.element();
    std::size_t gathered = 0;
    const auto add_gathered = [&] {
      add(elements, element, {gathering_.data(), element.size, std::exchange(gathered, 0)});
    };
    for (std::size_t i = 0; i < lists.count; ++i) {
      const std::size_t count = sequence.size(lists[i]);
      node.add_word(count);
      if (count == 0) continue;
      const void* first = sequence.data(lists[i]);
      if ((gathered + count) * element.size > gathering_.size()) add_gathered();
      if (count * element.size > gathering_.size()) {
        add(elements, element, {first, element.size, count});
      } else {
        std::memcpy(gathering_.data() + gathered * element.size, first, count * element.size);
        gathered += count;
      }
    }
    add_gathered();
  }

  void add(PathNode& node, const shape::Map& map, std::size_t, const Column& column) {
    PathNode& entries = elements_of(node);
    PathNode& keys = child(entries, "key");
    PathNode& values = child(entries, "value");
    for (std::size_t i = 0; i < column.count; ++i) {
      node.add_word(map.size(column[i]));
      map.each(column[i], [&](const void* key, const void* value) {
        add_one(keys, map.key(), key);
        add_one(values, map.value(), value);
      });
    }
  }

  void add(PathNode& node, const shape::Optional& optional, std::size_t, const Column& column) {
    for (std::size_t i = 0; i < column.count; ++i) {
      const void* value = optional.get(column[i]);
      node.add_word(value != nullptr ? 1 : 0);
      if (value != nullptr) add_one(node, optional.value(), value);
    }
  }

  // By name and not by index, so that a new alternative leaves old hashes as they were.
  void add(PathNode& node, const shape::Variant& variant, std::size_t, const Column& column) {
    for (std::size_t i = 0; i < column.count; ++i) {
      const shape::Alternative& held = variant.alternatives[variant.index(column[i])];
      node.add_word(static_cast<std::uint64_t>(hash_bytes(held.name)));
      add_one(child(node, held.name), held.type(), held.get(column[i]));
    }
  }

  void add(PathNode& node, const shape::Adapted& adapted, std::size_t, const Column& column) {
    for (std::size_t start = 0; start < column.count; start += block_size) {
      adapted.convert({column[start], column.stride, std::min(block_size, column.count - start)},
                      [&](Column stored) { add(node, adapted.stored(), stored); });
    }
  }

  static void add(PathNode& node, shape::Raw, std::size_t, const Column& column) {
    for (std::size_t i = 0; i < column.count; ++i) {
      node.add_word(static_cast<std::uint64_t>(digest(detail::as<Json>(column[i]))));
    }
  }

  alignas(64) std::array<std::byte, 16384> gathering_;
  std::vector<PathNode*> open_;
  std::vector<std::uint64_t> list_starts_;
  Json::SharedKeys sorted_paths_;  // Of the nodes in use; null once those have changed.
  std::vector<const PathNode*> sorted_nodes_;
};

Hasher::Hasher() : walk_(std::make_unique<Walk>()) {}
Hasher::~Hasher() = default;
Hasher::Hasher(Hasher&&) noexcept = default;
Hasher& Hasher::operator=(Hasher&&) noexcept = default;

Hash Hasher::hash(StateView state) {
  walk_->found_nan = nullptr;
  return walk_->run(state);
}

Hash Hasher::hash(StateView state, bool& found_nan) {
  found_nan = false;
  walk_->found_nan = &found_nan;
  return walk_->run(state);
}

FieldTable Hasher::fields() const { return walk_->fields(); }

void Hasher::each_field(FunctionRef<void(const std::string&, Hash)> visit) const {
  for (const PathNode& node : walk_->nodes) {
    if (node.is_used()) visit(node.path, node.hash);
  }
}

std::vector<std::string> Hasher::float_paths() const {
  std::vector<std::string> paths;
  for (const PathNode& node : walk_->nodes) {
    if (node.is_used() && node.holds_floats) paths.push_back(node.path);
  }
  return paths;
}

std::uint64_t Hasher::bytes_hashed() const {
  std::uint64_t bytes = 0;
  for (const PathNode& node : walk_->nodes) bytes += node.size();
  return bytes;
}

std::uint64_t detail::order_key(const void* object, const Type& type) {
  Hasher hasher;
  return static_cast<std::uint64_t>(
      hasher.hash([&](Visitor&) { hasher.walk_->visit_value(object, type); }));
}

}  // namespace reprise
