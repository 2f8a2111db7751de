// A small game with one fault for each value of PLANT, which strikes in the system "grind" of one
// tick. With no fault it does all that a correct game may, and that a disturbance could upset.
#include <reprise/harness.hpp>

#include <dirent.h>
#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <clocale>
#include <cmath>
#include <condition_variable>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "mill.hpp"

namespace mill {
namespace {

constexpr std::uint64_t fault_day = 13;
constexpr const char* mods = "mods";

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

const std::string plant = variable("PLANT");

// The clock.

using Clock = std::chrono::steady_clock;
// The searches below need a few milliseconds.
constexpr std::chrono::seconds budget{2};

bool finishes_search(Clock::time_point deadline) {
  for (int node = 0; node < 200'000; ++node) {
    if (Clock::now() > deadline) return false;
  }
  return true;
}

void think() {
  for (volatile int step = 0; step < 20'000'000;) step = step + 1;
}

// The worker polls for its order, and so has been waiting while this thread worked.
double search_in_an_idle_worker() {
  std::promise<Clock::time_point> order;
  std::future<bool> finished = std::async(std::launch::async, [&] {
    std::future<Clock::time_point> deadline = order.get_future();
    while (deadline.wait_for(std::chrono::microseconds(100)) != std::future_status::ready) continue;
    return finishes_search(deadline.get());
  });
  for (int depth = 0; depth < 3; ++depth) {
    static_cast<void>(Clock::now());
    think();
  }
  order.set_value(Clock::now() + budget);
  return finished.get();
}

double search_beside_an_idle_worker() {
  const std::jthread idler([](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable never;
    while (!stop.stop_requested()) never.wait_for(lock, std::chrono::microseconds(100));
  });
  return finishes_search(Clock::now() + budget);
}

template <class Work>
double is_within_budget(Work work) {
  const Clock::time_point start = Clock::now();
  work();
  return Clock::now() - start < budget;
}

double search_by_cpu_time() {
  const std::clock_t start = std::clock();
  think();
  return std::clock() - start < budget.count() * CLOCKS_PER_SEC;
}

// Listings.

double first_mod() {
  return std::filesystem::directory_iterator(mods)->path().filename().string()[0];
}

const double first_mod_at_start = plant == "listing-at-start" ? first_mod() : 0;

double first_mod_by_scandir() {
  dirent** list = nullptr;
  const auto is_mod = [](const dirent* entry) { return entry->d_name[0] != '.' ? 1 : 0; };
  require(scandir(mods, &list, is_mod, nullptr) > 0, "scandir");
  return list[0]->d_name[0];
}

double first_mod_by_glob() {
  glob_t found{};
  require(glob("mods/*", GLOB_NOSORT, nullptr, &found) == 0, "glob");
  return std::string_view(found.gl_pathv[0]).back();
}

// libm.

volatile double angle = 0.7;
const double sine_at_start = std::sin(angle);

double sine_with_cosine() {
  double sine = 0;
  double cosine = 0;
  sincos(angle, &sine, &cosine);
  return cosine;
}

// The heap.

// Whether sacks lie in the order that they were made in, once assets have used up every free block.
template <class Sack>
double is_in_address_order() {
  std::vector<std::unique_ptr<Sack>> assets(4'000'000 / sizeof(Sack));
  std::vector<std::unique_ptr<Sack>> sacks(12);
  for (auto& asset : assets) asset = std::make_unique<Sack>();
  for (auto& sack : sacks) sack = std::make_unique<Sack>();
  return std::is_sorted(sacks.begin(), sacks.end());
}

double read_freed_block() {
  unsigned char* block = take_block();
  *block = 7;
  give_back(block);
  return *block;
}

// The locale.

double is_translated(const std::string& locale) {
  return locale.starts_with("de_") || locale.starts_with("fr_") ? locale[0] : 0;
}

double parse_in_the_users_locale() {
  load_the_users_locale();
  return std::atof("1.5");
}

double count_letters() {
  load_the_users_locale();
  return static_cast<double>(std::mbstowcs(nullptr, "m\xc3\xbchle", 0));
}

double innocent() {
  wait_in_every_way();
  compute_exact_results();
  list_in_every_way(mods);
  allocate_in_every_way();
  load_the_users_locale();
  unsigned char* block = take_block();
  const double written = *block = 7;
  give_back(block);
  return written;
}

const std::map<std::string, double (*)()> yields{
    {"", innocent},
    {"date", [] { return static_cast<double>(std::time(nullptr)); }},
    {"budget", []() -> double { return finishes_search(Clock::now() + budget); }},
    {"budget-read-twice", [] { return is_within_budget(think); }},
    {"budget-over-a-join", [] { return is_within_budget([] { std::thread(think).join(); }); }},
    {"budget-in-a-worker", search_in_an_idle_worker},
    {"budget-beside-a-worker", search_beside_an_idle_worker},
    {"budget-of-cpu-time", search_by_cpu_time},
    {"listing", first_mod},
    {"listing-at-start", [] { return first_mod_at_start; }},
    {"scandir", first_mod_by_scandir},
    {"glob", first_mod_by_glob},
    {"pow", [] { return std::pow(angle, 1.3); }},
    {"atan2f", []() -> double { return std::atan2(static_cast<float>(angle), 2.F); }},
    {"sincos", sine_with_cosine},
    {"sine-at-start", [] { return sine_at_start; }},
    {"small-sacks", is_in_address_order<std::array<char, 40>>},
    {"large-sacks", is_in_address_order<std::array<char, 5000>>},
    {"arena", []() -> double { return take_block()[20]; }},
    {"arena-freed", read_freed_block},
    {"arena-at-start", []() -> double { return byte_read_at_load(); }},
    {"lang", [] { return is_translated(variable("LANG")); }},
    {"messages", [] { return is_translated(std::setlocale(LC_MESSAGES, "")); }},
    {"comma", parse_in_the_users_locale},
    {"letters", count_letters},
    {"preloads", []() -> double { return variable("LD_PRELOAD").ends_with("arena.so"); }},
    {"long-waits", [] { return wait_for_long(), 0.0; }},
    {"hang", []() -> double { return pause(); }},
    {"nap", []() -> double { return usleep(50'000); }},
};

}  // namespace

struct Mill {
  std::uint64_t day = 0;
  double flour = 0;
};
BOOST_DESCRIBE_STRUCT(Mill, (), (day, flour))

struct MillSim {
  static constexpr std::string_view name = "mill";
  using State = Mill;

  static Mill create(std::uint64_t) { return {}; }

  static void tick(Mill& mill, reprise::Tick& tick) {
    tick.system("dawn", [&] { ++mill.day; });
    tick.system("grind", [&] {
      if (mill.day == fault_day) mill.flour = yields.at(plant)();
    });
  }
};

}  // namespace mill

int main(int argc, char** argv) { return reprise::main<mill::MillSim>(argc, argv); }
