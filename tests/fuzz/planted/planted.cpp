#include <reprise/harness.hpp>

struct Shelf {
  std::uint32_t cursor = 0;
  std::vector<std::uint32_t> slots{0, 0, 0};
};
BOOST_DESCRIBE_STRUCT(Shelf, (), (cursor, slots))

struct Stack {
  std::uint32_t count;
};
BOOST_DESCRIBE_STRUCT(Stack, (), (count))

// Trusts the cursor in a save, which only an input with a good checksum can show.
struct ShelfSim {
  static constexpr std::string_view name = "shelf";
  using State = Shelf;
  using Input = Stack;

  static Shelf create(std::uint64_t /*seed*/) { return {}; }
  static void apply(Shelf& shelf, const Stack& stack) { shelf.slots[0] = stack.count; }
  static void tick(Shelf& shelf, reprise::Tick& /*tick*/) { shelf.slots[shelf.cursor] |= 1; }
};

// Has a parser of its own, with a fault behind each of four words.
struct NoteSim {
  static constexpr std::string_view name = "note";
  using State = std::string;

  static State create(std::uint64_t /*seed*/) { return "blank"; }
  static void tick(State& /*note*/, reprise::Tick& /*tick*/) {}
  static std::string save(const State& note) { return note == "lossy" ? "" : note; }
  static State load(std::string_view bytes) {
    for (volatile bool waits = bytes == "hang"; waits;) {
    }
    if (bytes == "hoard") return State(std::size_t{1} << 32, ' ');
    if (bytes.starts_with("overrun")) read_past(std::vector<char>(bytes.size()));
    return State(bytes);
  }
  static void read_past(const std::vector<char>& bytes) {
    [[maybe_unused]] const volatile char last = *(bytes.data() + bytes.size());
  }
};

int main(int argc, char** argv) { return reprise::main<ShelfSim, NoteSim>(argc, argv); }
