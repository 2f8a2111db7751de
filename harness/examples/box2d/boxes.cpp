// Box2D 2.4 under the harness, unedited. docs/adopting.md says what the checks find.
#include <reprise/harness.hpp>
#include <reprise/state/json_parse.hpp>

#include <box2d/box2d.h>

BOOST_DESCRIBE_STRUCT(b2Vec2, (), (x, y))

struct Pile {
  b2World world{{0, -10}};
  std::vector<b2Body*> boxes;
};

struct Kick {
  std::uint32_t box;
  b2Vec2 impulse;
};
BOOST_DESCRIBE_STRUCT(Kick, (), (box, impulse))

// All that Box2D lets a game both read and set of a body's motion.
struct Motion {
  b2Vec2 position;
  float angle;
  b2Vec2 velocity;
  float spin;
  bool awake;
};
BOOST_DESCRIBE_STRUCT(Motion, (), (position, angle, velocity, spin, awake))

std::vector<Motion> motions_of(const Pile& pile) {
  std::vector<Motion> motions;
  motions.reserve(pile.boxes.size());
  for (const b2Body* box : pile.boxes) {
    motions.push_back({box->GetPosition(), box->GetAngle(), box->GetLinearVelocity(),
                       box->GetAngularVelocity(), box->IsAwake()});
  }
  return motions;
}

struct PileSim {
  static constexpr std::string_view name = "pile";
  using State = Pile;
  using Input = Kick;

  std::unique_ptr<Pile> create(std::uint64_t seed) {
    auto pile = std::make_unique<Pile>();
    b2BodyDef body;
    b2PolygonShape shape;
    shape.SetAsBox(1000, 1);
    pile->world.CreateBody(&body)->CreateFixture(&shape, 0);
    shape.SetAsBox(0.5F, 0.5F);
    body.type = b2_dynamicBody;
    reprise::Rng rng(seed);
    for (int i = 0; i < 40; ++i) {
      body.position.Set(static_cast<float>(3 * rng.unit()), static_cast<float>(2 + 1.1 * i));
      pile->boxes.push_back(pile->world.CreateBody(&body));
      pile->boxes.back()->CreateFixture(&shape, 1);
    }
    return pile;
  }

  bool apply(Pile& pile, const Kick& kick) {
    if (kick.box >= pile.boxes.size()) return false;
    pile.boxes[kick.box]->ApplyLinearImpulseToCenter(kick.impulse, true);
    return true;
  }

  void tick(Pile& pile, reprise::Tick& tick) {
    tick.system("step", [&] { pile.world.Step(1.0F / 60, 8, 3); });
  }

  void visit(const Pile& pile, reprise::Visitor& state) { state.field("boxes", motions_of(pile)); }

  std::optional<Kick> bot(const Pile& pile, reprise::Rng& rng) {
    if (!rng.chance(0.05)) return std::nullopt;
    const auto box = static_cast<std::uint32_t>(rng.below(pile.boxes.size()));
    return Kick{box, {static_cast<float>(rng.below(9) - 4), 6}};
  }
};

// The same, with the save that most games would write. The reload check shows what it loses.
struct SavedPileSim : PileSim {
  static constexpr std::string_view name = "saved-pile";

  std::string save(const Pile& pile) { return to_text(reprise::to_json(motions_of(pile))); }

  void load(Pile& pile, std::string_view bytes) {
    const auto motions = reprise::from_json<std::vector<Motion>>(reprise::parse_json(bytes, name));
    if (motions.size() != pile.boxes.size()) throw reprise::Error("not a save of this pile");
    for (std::size_t i = 0; i < motions.size(); ++i) {
      pile.boxes[i]->SetTransform(motions[i].position, motions[i].angle);
      pile.boxes[i]->SetLinearVelocity(motions[i].velocity);
      pile.boxes[i]->SetAngularVelocity(motions[i].spin);
      pile.boxes[i]->SetAwake(motions[i].awake);
    }
  }
};

int main(int argc, char** argv) { return reprise::main<PileSim, SavedPileSim>(argc, argv); }
