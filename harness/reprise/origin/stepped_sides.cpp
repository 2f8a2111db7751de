#include <reprise/origin/stepped_sides.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/platform/jobs.hpp>

namespace reprise {
namespace {

constexpr unsigned char stepper_bytes[] = {
#include "reprise_stepper.inc"
};

template <class T>
std::string_view view_of_bytes(const T& object) {
  return {reinterpret_cast<const char*>(&object), sizeof object};
}

}  // namespace

SteppedSides::SteppedSides(const Side& a, const Side& b, TraceRequest request)
    : sides_{&a, &b}, request_(std::move(request)) {
  request_.stepping.emplace();
  for (const std::size_t side : {0U, 1U}) files_[side].kept_sources = sides_[side]->sources;
  for (const TemporaryFolder& folder : folders_)
    folder.write(execution::stepper_file, view_of_bytes(stepper_bytes));
}

void SteppedSides::replay(std::size_t side, const execution::Order& order) {
  const TemporaryFolder& folder = folders_[side];
  folder.write(execution::order_file, view_of_bytes(order));
  std::filesystem::remove(folder / execution::record_file);
  std::filesystem::remove(folder / execution::history_file);
  TraceRequest request = request_;
  request.stepping->folder = folder.path().string();
  const char name = side == 0 ? 'a' : 'b';
  std::optional<RunFailure> failure;
  try {
    failure = sides_[side]->trace(request).end.failure;
  } catch (const Error& error) {
    throw Error(formatted("{} cannot be stepped: {}", name, error.what()));
  }
  if (!failure) return;
  const std::string_view cause = failure->cause;
  throw Error(formatted("{} cannot be stepped: it {}", name, cause.substr(0, cause.find('\n'))));
}

std::unique_ptr<Recordings> SteppedSides::record(const BySide<execution::Order>& orders) {
  ++replays_;
  BySide<std::unique_ptr<Recording>> made;
  for_each_job(2, [&](std::size_t side) {
    replay(side, orders[side]);
    made[side] = std::make_unique<Recording>(folders_[side] / execution::record_file, files_[side]);
  });
  return std::make_unique<Recordings>(std::move(made[0]), std::move(made[1]));
}

BySide<Changes> SteppedSides::history(const BySide<execution::Location>& watched) {
  ++replays_;
  BySide<Changes> histories;
  for_each_job(2, [&](std::size_t side) {
    replay(side, {.watched = watched[side], .wants_history = true});
    const std::string bytes =
        read_file(folders_[side] / execution::history_file, limits::stored_file_bytes);
    histories[side].resize(bytes.size() / sizeof(execution::Change));
    std::memcpy(histories[side].data(), bytes.data(),
                histories[side].size() * sizeof(execution::Change));
  });
  return histories;
}

}  // namespace reprise
