#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "ludolab/lab/report/board_painter.hpp"
#include "ludolab/util/text.hpp"

#include "arrays.hpp"
#include "game.hpp"

namespace ludolab::python {
namespace {

constexpr int kPickleVersion = 1;

py::object pickling_function(const char* name) {
  return py::module_::import("ludolab.pickling").attr(name);
}

Seat seat_or_mover(const GameState& state, std::optional<std::int64_t> seat) {
  if (!seat && state.line.to_move() < 0) {
    throw InputError("no seat is to move, so name one");
  }
  return static_cast<Seat>(
      checked({"seat", {0, state.line.game().seats() - 1}}, seat.value_or(state.line.to_move())));
}

py::object observation_of(const GameState& state, std::optional<std::int64_t> seat) {
  const auto observation = Array<float>::empty(state.game->observation_shape());
  state.game->encoding()->observe(state.line.state(), seat_or_mover(state, seat),
                                  observation.items());
  return observation.object();
}

py::object mask_of(const GameState& state) {
  const auto mask = Array<bool>::empty(py::make_tuple(state.game->encoding()->actions()));
  std::ranges::fill(mask.items(), false);
  for (const rl::LegalMove& legal : state.legal()) {
    mask.items()[legal.action] = true;
  }
  return mask.object();
}

std::vector<int> actions_of(const GameState& state) {
  const std::vector<rl::LegalMove> legal = state.legal();
  std::vector<int> actions(legal.size());
  std::ranges::transform(legal, actions.begin(), &rl::LegalMove::action);
  return actions;
}

std::vector<std::pair<int, double>> chance_outcomes_of(const GameState& state) {
  std::vector<std::pair<int, double>> outcomes;
  if (state.line.to_move() == kChance) {
    double total = 0;
    for (const auto& [move, action] : state.legal()) {
      outcomes.emplace_back(action, state.line.game().chance_weight(state.line.state(), move));
      total += outcomes.back().second;
    }
    for (auto& [action, weight] : outcomes) {
      weight /= total;
    }
  }
  return outcomes;
}

Outcome outcome_of(const GameState& state) {
  if (state.line.to_move() != kNobody) {
    throw InputError("the game is not over, so it has no result");
  }
  return state.line.outcome();
}

py::object results_of(const GameState& state) {
  const SeatValues shares = outcome_of(state).shares(state.line.game().seats());
  return to_array(std::vector(shares.begin(), shares.begin() + state.line.game().seats()));
}

py::object features_of(const GameState& state, std::optional<std::int64_t> given) {
  const Seat seat = seat_or_mover(state, given);
  const AnyFeatures& features = *state.game->loaded().features;
  std::vector<double> values(features.declared().size());
  features.accumulate(state.line.game().view(state.line.state(), seat), seat, 1, values);
  return to_array(values);
}

std::string position_of(const GameState& state) {
  return state.line.game().position_text(state.line.state());
}

std::uint64_t hash_of(const GameState& state) {
  return combine(state.line.game().hash(state.line.state()), state.line.to_move() - kNobody);
}

void bind_state_rules(py::class_<GameState>& type) {
  type.def_property_readonly("game", [](const GameState& state) { return state.game; })
      .def_property_readonly(
          "to_move", [](const GameState& state) { return state.line.to_move(); },
          "A seat, CHANCE, or NOBODY once the game is over.")
      .def_property_readonly("is_over",
                             [](const GameState& state) { return state.line.to_move() == kNobody; })
      .def_property_readonly("is_chance",
                             [](const GameState& state) { return state.line.to_move() == kChance; })
      .def("legal_actions", actions_of, "The actions of the seat to move or of chance, sorted.")
      .def("legal_mask", mask_of, "By action, whether it is legal.")
      .def("chance_outcomes", chance_outcomes_of, "Pairs of an action and its probability.")
      .def(
          "apply",
          [](GameState& state, const MoveName& action) { state.line.play(state.move_of(action)); },
          py::arg("action").noconvert(), "Plays an action, or a move given as text.")
      .def(
          "child",
          [](GameState state, const MoveName& action) {
            state.line.play(state.move_of(action));
            return state;
          },
          py::arg("action").noconvert(), "The state after an action. This one stays as it is.")
      .def("results", results_of, "By seat, its share of the point. The game must be over.")
      .def(
          "reason", [](const GameState& state) { return outcome_of(state).reason; },
          "Why the game has ended.")
      .def("observation", observation_of, py::arg("seat").noconvert() = py::none(),
           "The planes that a seat sees. By default it is the seat to move.")
      .def("features", features_of, py::arg("seat").noconvert() = py::none(),
           "A seat's values of the game's `feature_names`.")
      .def(
          "view",
          [](const GameState& state, std::int64_t seat) {
            return GameState{state.game, state.line.view(seat_or_mover(state, seat))};
          },
          py::arg("seat").noconvert(), "The state without what is secret from this seat.");
}

void bind_state_text(py::class_<GameState>& type) {
  type.def_property_readonly("position", position_of, "The text that `Game.start` reads.")
      .def_property_readonly(
          "start_position",
          [](const GameState& state) { return set_up_text(state.line.game(), state.line.start()); },
          "Where the `moves` began. It is empty for the game's own start.")
      .def_property_readonly(
          "moves",
          [](const GameState& state) { return move_texts(state.line.game(), state.line.moves()); },
          "The texts of the moves and chance outcomes so far.")
      .def_property_readonly("ply",
                             [](const GameState& state) { return state.line.moves().size(); })
      .def(
          "legal_moves",
          [](const GameState& state) {
            return move_texts(state.line.game(), state.line.legal_moves());
          },
          "The texts of the legal moves, in the game's own order.")
      .def(
          "move_text",
          [](const GameState& state, std::int64_t action) {
            return state.line.game().move_text(state.move_of(action));
          },
          py::arg("action").noconvert(), "The text of a legal action.")
      .def(
          "parse_move",
          [](const GameState& state, const std::string& text) {
            const AnyMove move = state.move_of(text);
            const std::vector<rl::LegalMove> legal = state.legal();
            const auto found = std::ranges::find(legal, move, &rl::LegalMove::move);
            if (found == legal.end()) {
              throw InputError(quote(text) + " hides which move was made, so it has no action");
            }
            return found->action;
          },
          py::arg("text"), "The action of a legal move's text.")
      .def("__str__",
           [](const GameState& state) { return state.line.game().diagram(state.line.state()); })
      .def("__repr__",
           [](const GameState& state) {
             return fmt::format("<State of {}: {}>", state.game->loaded().spec, position_of(state));
           })
      .def("_repr_svg_", [](const GameState& state) {
        return lab::position_svg(state.line, position_of(state)).text();
      });
}

void bind_state_identity(py::class_<GameState>& type) {
  const auto copy = [](const GameState& state) { return state; };
  type.def("copy", copy)
      .def("__copy__", copy)
      .def("__deepcopy__", [](const GameState& state, const py::object& /*memo*/) { return state; })
      .def("__hash__", hash_of)
      .def("__eq__",
           [](const GameState& state, const py::object& other) {
             if (!py::isinstance<GameState>(other)) {
               return false;
             }
             const auto& theirs = other.cast<const GameState&>();
             return *state.game == *theirs.game && hash_of(state) == hash_of(theirs);
           })
      .def("__reduce_ex__", [](const GameState& state, int /*protocol*/) {
        const AnyGame& rules = state.line.game();
        return py::make_tuple(
            pickling_function("restore_state"),
            py::make_tuple(kPickleVersion, state.game, set_up_text(rules, state.line.start()),
                           move_texts(rules, state.line.moves())));
      });
}

using GameClass = py::class_<SharedGame, std::shared_ptr<SharedGame>>;

GameState start_of(SharedGame& game, const std::string& position,
                   const std::variant<std::string, std::vector<MoveName>>& moves) {
  GameState state{game.shared_from_this(), line_at(game.rules(), position)};
  if (const auto* const text = std::get_if<std::string>(&moves)) {
    for (const std::string_view move : split_words(*text)) {
      state.line.play_text(move);
    }
  } else {
    for (const MoveName& move : std::get<std::vector<MoveName>>(moves)) {
      state.line.play(state.move_of(move));
    }
  }
  return state;
}

void bind_game_arrays(GameClass& type) {
  type.def_property_readonly("num_actions",
                             [](SharedGame& game) { return game.encoding()->actions(); })
      .def_property_readonly(
          "observation_shape", [](SharedGame& game) { return game.observation_shape(); },
          "Planes, rows and columns.")
      .def_property_readonly("plane_names",
                             [](SharedGame& game) { return game.encoding()->plane_names(); })
      .def_property_readonly(
          "feature_names",
          [](const SharedGame& game) { return names_of(game.loaded().features->declared()); })
      .def(
          "symmetries",
          [](SharedGame& game) {
            const py::object symmetry = py::module_::import("ludolab.symmetry").attr("Symmetry");
            py::list all;
            for (const auto& [squares, actions] : game.encoding()->symmetries()) {
              all.append(symmetry(to_array(squares), to_array(actions), game.observation_shape()));
            }
            return all;
          },
          "The rotations and reflections that keep the rules. The first is the identity.");
}

void bind_game_rules(GameClass& type) {
  type.def_property_readonly("spec", [](const SharedGame& game) { return game.loaded().spec; })
      .def_property_readonly(
          "full_spec", [](const SharedGame& game) { return game.loaded().full_spec; },
          "A text from which `load_game` makes this game again without any file.")
      .def_property_readonly("seats", [](const SharedGame& game) { return game.rules().seats(); })
      .def_property_readonly("has_chance",
                             [](const SharedGame& game) { return game.rules().has_chance(); })
      .def_property_readonly("has_secrets",
                             [](const SharedGame& game) { return game.rules().has_secrets(); })
      .def("start", start_of, py::arg("position") = "", py::arg("moves").noconvert() = py::tuple(),
           "The game's start or a position's text, after any moves.")
      .def("__repr__",
           [](const SharedGame& game) { return fmt::format("<Game {}>", game.loaded().spec); })
      .def("__hash__", [](const SharedGame& game) { return hash_text(game.loaded().full_spec); })
      .def("__eq__",
           [](const SharedGame& game, const py::object& other) {
             return py::isinstance<SharedGame>(other) && game == other.cast<const SharedGame&>();
           })
      .def("__reduce_ex__", [](const SharedGame& game, int /*protocol*/) {
        return py::make_tuple(pickling_function("restore_game"),
                              py::make_tuple(kPickleVersion, game.loaded().full_spec));
      });
}

}  // namespace

void bind_games(py::module_& module) {
  auto game = sealed_class<SharedGame, std::shared_ptr<SharedGame>>(
      module, "Game", "One variant of a game, from `load_game`.");
  auto state = sealed_class<GameState>(module, "State", "A game so far, from `Game.start`.");
  bind_game_rules(game);
  bind_game_arrays(game);
  bind_state_rules(state);
  bind_state_text(state);
  bind_state_identity(state);
  module.attr("PICKLE_VERSION") = kPickleVersion;
  module.def("load_game", [](const std::string& spec) {
    return std::make_shared<SharedGame>(registry().load_game(spec));
  });
  module.def("game_names", [] { return names_of(registry().games()); });
}

}  // namespace ludolab::python
