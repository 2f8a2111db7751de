// Replays both sides under the stepper, and reads what it leaves.
#pragma once

#include <reprise/origin/counterparts.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/side.hpp>

namespace reprise {

struct Recordings {
  Recordings(std::unique_ptr<Recording> of_a, std::unique_ptr<Recording> of_b)
      : a(std::move(of_a)), b(std::move(of_b)), sides(*a, *b) {}

  std::unique_ptr<Recording> a;
  std::unique_ptr<Recording> b;
  Counterparts sides;
};

using Changes = std::vector<execution::Change>;

/// Every replay has the same arguments, so that each has its memory at the same addresses.
class SteppedSides {
 public:
  SteppedSides(const Side& a, const Side& b, TraceRequest request);

  /// Each throws Error if a side cannot be stepped.
  std::unique_ptr<Recordings> record(const BySide<execution::Order>& orders);
  BySide<Changes> history(const BySide<execution::Location>& watched);

  /// For a fault that needs addresses to differ.
  void let_addresses_vary() { request_.stepping->fixes_addresses = false; }
  bool fixes_addresses() const { return request_.stepping->fixes_addresses; }
  std::uint64_t replays() const { return replays_; }

 private:
  void replay(std::size_t side, const execution::Order& order);

  BySide<const Side*> sides_;
  TraceRequest request_;
  BySide<TemporaryFolder> folders_;
  BySide<BuildFiles> files_;
  std::uint64_t replays_ = 0;
};

}  // namespace reprise
