#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/state/describe.hpp>

#include <string_view>

namespace reprise {

/// Receives a state's named fields. A simulation whose state cannot be described calls these from
/// its own `visit`. Names must be unique within a group.
class Visitor {
 public:
  /// One value of any type that Reprise knows.
  template <class T>
  void field(std::string_view name, const T& value) {
    enter_field(name);
    whole(value);
    leave();
  }

  /// Fields under a common name: `body()` visits them.
  template <class Body>
  void group(std::string_view name, Body&& body) {
    enter_field(name);
    body();
    leave();
  }

  /// A list of records: `each(element)` visits the fields of one.
  template <class Range, class Each>
  void list(std::string_view name, const Range& elements, Each&& each) {
    enter_field(name);
    begin_list();
    for (const auto& element : elements) {
      enter_element();
      each(element);
      leave();
    }
    end_list();
    leave();
  }

  /// Makes `value` the whole of the current group or element, or of the state.
  template <class T>
  void whole(const T& value) {
    visit_value(std::addressof(value), type_of<T>());
  }

 protected:
  ~Visitor() = default;

  virtual void enter_field(std::string_view name) = 0;
  virtual void begin_list() = 0;
  virtual void enter_element() = 0;
  virtual void end_list() = 0;
  virtual void leave() = 0;
  virtual void visit_value(const void* object, const Type& type) = 0;
};

/// A state of any kind, as something that shows its fields to a visitor.
using StateView = FunctionRef<void(Visitor&)>;

}  // namespace reprise
