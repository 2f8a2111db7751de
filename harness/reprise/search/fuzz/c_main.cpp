#include <reprise/run/c_simulation.hpp>
#include <reprise/search/fuzz/simulation_targets.hpp>

int reprise_fuzzing_main_of(int argc, char** argv, const reprise_sim* sims, size_t count,
                            const char* compiler, const char* arithmetic) {
  using namespace reprise;
  std::vector<fuzz::Subject> subjects;
  try {
    for (const reprise_sim& sim : std::span(sims, count))
      subjects.push_back({simulation_from_c(sim, {compiler, arithmetic}),
                          sim.apply != nullptr ? &type_of<Bytes>() : nullptr});
  } catch (const Error&) {
    subjects.clear();  // The harness says what is wrong.
  }
  if (subjects.empty() || !fuzz::is_asked_for(argc, argv))
    return reprise_main_of(argc, argv, sims, count, compiler, arithmetic);
  return fuzz::main(fuzz::targets_of(subjects), argc, argv);
}
