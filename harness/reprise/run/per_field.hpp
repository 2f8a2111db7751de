#pragma once

#include <reprise/state/field_table.hpp>

#include <map>
#include <vector>

namespace reprise {

/// A value for each field path, updated from one state's hashes after another. Paths are looked up
/// only when they change, which in most games is seldom.
template <class Value>
class PerField {
 public:
  /// Calls `update(Value&, Hash)` for each field of the table.
  template <class Update>
  void update(const FieldTable& fields, Update update) {
    if (!fields.has_paths_of(seen_)) {
      slots_.clear();
      auto next = values_.begin();
      for (const FieldPath& path : fields.paths()) {
        next = values_.try_emplace(next, path);  // Both are in order, which spares most searches.
        slots_.push_back(&next++->second);
      }
      seen_ = fields;
    }
    for (std::size_t i = 0; i < slots_.size(); ++i) update(*slots_[i], fields.hashes()[i]);
  }

  std::size_t size() const { return values_.size(); }

  /// Gives all the values, and starts afresh.
  std::map<FieldPath, Value> take() { return std::exchange(*this, {}).values_; }

 private:
  std::map<FieldPath, Value> values_;
  FieldTable seen_;
  std::vector<Value*> slots_;  // One for each path of seen_.
};

}  // namespace reprise
