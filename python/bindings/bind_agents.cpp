#include "ludolab/catalog/players.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

#include "background_work.hpp"
#include "game.hpp"

namespace ludolab::python {
namespace {

/// A built-in agent or an engine, for Python to ask.
struct SharedAgent {
  std::shared_ptr<SharedGame> game;
  Player player;
  std::unique_ptr<Agent> agent;
  bool is_in_use = false;

  void reset() {
    const ExclusiveUse use(is_in_use);
    agent->reset();
  }

  py::tuple choose(const GameState& given, std::uint64_t seed, std::optional<double> seconds) {
    const ExclusiveUse use(is_in_use);
    const GameState state = given;  // another thread may change the original
    const Line& line = state.line;
    check_turn(state);
    Limits limits = player.limits;
    if (seconds) {
      const Seconds most(checked({"seconds", {0, setting::kTime.range.max}}, *seconds));
      limits.time = std::min(limits.time.value_or(most), most);
    }
    Random random(seed);
    Choice<AnyMove> choice;
    BackgroundWork work;
    work.run([&] {
      const Turn<AnyGame> turn{line.state(), line.start(), line.moves(),
                               random,       limits,       work.stop()};
      agent->prepare(turn);
      choice = agent->choose(turn);
    });
    const auto action_of = [&](AnyMove move) {
      return game->encoding()->action_of(line.to_move(), move);
    };
    std::map<int, std::uint32_t> visits;
    for (const auto& [move, count] : choice.visits) {
      visits[action_of(move)] = count;
    }
    return py::make_tuple(action_of(choice.move), choice.score, choice.nodes, visits);
  }

  void check_turn(const GameState& state) const {
    state.check_game(*game);
    if (state.line.to_move() < 0) {
      throw InputError("no seat is to move in this state");
    }
    check_can_set_up(player, state.line, "give it moves");
  }
};

}  // namespace

void bind_agents(py::module_& module) {
  sealed_class<SharedAgent>(module, "Player", "The agent behind `ludolab.BuiltinAgent`.")
      .def("reset", [](SharedAgent& agent) { agent.reset(); })
      .def("choose",
           [](SharedAgent& agent, const GameState& state, std::uint64_t seed,
              std::optional<double> seconds) { return agent.choose(state, seed, seconds); });
  module.def("make_player", [](SharedGame& game, const std::string& spec) {
    auto shared = std::make_unique<SharedAgent>(
        SharedAgent{game.shared_from_this(), make_player(registry(), game.loaded(), spec)});
    shared->agent = make_ready_agent(shared->player);
    shared->agent->reset();
    return shared;
  });
  module.attr("PYTHON_AGENT") = kPythonAgent;
  module.def("named_spec", [](const std::string& text, const std::string& name) {
    Spec spec = Spec::parse(text);
    spec.set({"name", name});
    return spec.text();
  });
}

}  // namespace ludolab::python
