#include "python_agent.hpp"

#include <chrono>

#include "ludolab/catalog/players.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/stopwatch.hpp"
#include "ludolab/util/text.hpp"

#include "game.hpp"

namespace ludolab::python {
namespace {

class PythonAgent final : public Agent {
 public:
  PythonAgent(std::shared_ptr<SharedGame> game, py::handle entrant, BackgroundWork& work)
      : game_(std::move(game)), entrant_(entrant), work_(work) {}

  void reset() override {
    work_.call_python([&] { entrant_.attr("reset")(); });
  }

  Choice<AnyMove> choose(const Turn<AnyGame>& turn) override {
    GameState state{game_, Line(game_->rules(), turn.start)};
    for (const AnyMove move : turn.history) {
      state.line.play(move);
    }
    // After an exception the work is stopping, and discards this move with its game.
    Choice<AnyMove> choice{.move = game_->rules().legal_moves(turn.state).front()};
    const Stopwatch stopwatch;
    work_.call_python([&] {
      waited_ = Seconds(stopwatch.seconds());
      choice = ask(state, turn);
    });
    return choice;
  }

  [[nodiscard]] Seconds uncharged_time() const override { return waited_; }

 private:
  [[nodiscard]] Choice<AnyMove> ask(const GameState& state, const Turn<AnyGame>& turn) const {
    const std::optional<Seconds> time = turn.limits.search_time();
    const py::object answer = entrant_.attr("choose")(
        state, turn.random.next() >> 1, time ? std::optional(time->count()) : std::nullopt,
        turn.limits.nodes);
    Choice<AnyMove> choice{.move = state.move_of(answer.attr("action").cast<std::int64_t>()),
                           .score = answer.attr("score").cast<std::optional<double>>(),
                           .nodes = answer.attr("nodes").cast<std::uint64_t>()};
    for (const auto& [action, visits] :
         answer.attr("visits").cast<std::map<std::int64_t, std::uint32_t>>()) {
      choice.visits.emplace_back(state.move_of(action), visits);
    }
    if (choice.score && turn.lines == 1) {
      choice.lines.push_back({*choice.score, {choice.move}});
    }
    return choice;
  }

  std::shared_ptr<SharedGame> game_;
  py::handle entrant_;
  BackgroundWork& work_;
  Seconds waited_{};  ///< for other games' calls into Python
};

}  // namespace

SearchKind python_agent_kind(const py::dict& agents, BackgroundWork& work) {
  struct Entrant {
    py::handle agent;
    std::shared_ptr<SharedGame> game;  ///< shared by its agents, so that one encoding is made
  };
  struct Entrants {
    std::mutex mutex;
    std::map<std::string, Entrant, std::less<>> by_name;
  };
  const auto entrants = std::make_shared<Entrants>();
  for (const auto& [name, agent] : agents) {
    entrants->by_name[name.cast<std::string>()].agent = agent;
  }
  return {
      {.name = std::string(kPythonAgent),
       .summary = "a function or an Agent in Python",
       .evaluates = false,
       .handles_secrets = true},
      [entrants, &work](const LoadedGame& game, const Options& options, const Model& /*model*/) {
        const std::string name(options.has("name") ? options.text("name") : "");
        const std::scoped_lock lock(entrants->mutex);
        const auto found = entrants->by_name.find(name);
        if (found == entrants->by_name.end()) {
          throw InputError("the Python agent " + quote(name) + " is not among the agents given");
        }
        auto& [agent, shared] = found->second;
        if (!shared || shared->loaded().full_spec != game.full_spec) {
          shared = std::make_shared<SharedGame>(game);
        }
        return std::make_unique<PythonAgent>(shared, agent, work);
      }};
}

}  // namespace ludolab::python
