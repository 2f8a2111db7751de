// Internal: the field paths that walks have met, as a tree, so that going from a path to one inside
// it costs no string work.
#pragma once

#include <reprise/state/hash_stream.hpp>
#include <reprise/state/path.hpp>
#include <reprise/state/visitor.hpp>

#include <deque>
#include <unordered_map>
#include <vector>

namespace reprise::detail {

struct PathNode;

/// What the hash keeps for a path while it takes in one state.
struct HashedColumn {
  std::uint64_t visits = 0;       ///< Counts the elements of the list that the field is in.
  std::uint64_t last_holder = 0;  ///< The last of those that gave this field a value.
  bool is_touched = false;
  std::uint8_t real_size = 0;  ///< 4 if it holds floats, and 8 if doubles.
  HashStream stream;
  std::uint64_t visits_before_list = 0;  ///< Of a list's elements, when that list began.
  Hash hash{};
  PathNode* presence = nullptr;
};

struct PathNode {
  HashedColumn column;
  PathNode* parent = nullptr;
  std::size_t index = 0;  ///< Nodes are numbered from 0, for tables beside the tree.
  std::string name;
  FieldPath path;
  Hash path_hash = hash_bytes({});
  bool is_left_out = false;  ///< The tree's selection has nothing of it.
  bool is_key = false;       ///< It tells the elements of its list apart.

 private:
  friend class PathTree;

  bool is_selected_whole = true;
  PathNode* elements = nullptr;
  PathNode* last_child = nullptr;        // The last that was asked for.
  PathNode* next_sibling = nullptr;      // The one that was asked for after this, last time.
  const shape::Field* record = nullptr;  // The record that `members` were looked up for.
  std::vector<PathNode*> members;
  VisitCall* calls = nullptr;
};

/// Nodes and calls stay where they are for as long as the tree lives.
class PathTree {
 public:
  /// With a selection, a walk leaves out the members that hold nothing of those paths.
  explicit PathTree(const FieldPaths* selection = nullptr);
  PathTree(const PathTree&) = delete;
  PathTree& operator=(const PathTree&) = delete;

  PathNode& root() { return nodes_.front(); }
  std::size_t size() const { return nodes_.size(); }

  PathNode& child(PathNode& parent, std::string_view name);
  PathNode& elements_of(PathNode& list) {
    return list.elements != nullptr ? *list.elements : add_elements(list);
  }
  /// A node for each field; null for a Derived one.
  PathNode* const* members_of(PathNode& node, const shape::Record& record) {
    if (node.record != record.fields.data()) look_up_members(node, record);
    return node.members.data();
  }
  PathNode& presence_of(PathNode& node);

  /// Stands before the first call of a visit.
  VisitCall& start_of_visit() { return calls_.front(); }
  /// The one call of this kind, at this node.
  VisitCall& call_at(PathNode& node, VisitCall::Kind kind, TypeRef type = nullptr);

 private:
  using ChildKey = std::pair<const PathNode*, std::string_view>;
  struct ChildKeyHash {
    std::size_t operator()(const ChildKey& key) const {
      return static_cast<std::size_t>(share_of_sum(key.first->path_hash, hash_bytes(key.second)));
    }
  };

  PathNode& add_node(PathNode& parent, FieldPath path);
  PathNode& add_elements(PathNode& list);
  void look_up_members(PathNode& node, const shape::Record& record);

  const FieldPaths* selection_;
  std::deque<PathNode> nodes_{1};
  std::deque<VisitCall> calls_{1};
  std::unordered_map<ChildKey, PathNode*, ChildKeyHash> children_;
};

}  // namespace reprise::detail
