#include <algorithm>

#include "ludolab/rl/search/batched_search.hpp"

#include "arrays.hpp"
#include "game.hpp"

namespace ludolab::python {
namespace {

constexpr std::int64_t kMostRepeats = 1'000'000;

/// Copies and checks the fields of Python's `_Settings`.
rl::SearchSettings search_settings(const py::object& given, bool root_noise) {
  const auto integer = [&](const char* name, std::int64_t least) {
    return static_cast<int>(
        checked({name, {least, kMostRepeats}}, given.attr(name).cast<std::int64_t>()));
  };
  const auto real = [&](const char* name, double least, double most) {
    return static_cast<float>(checked({name, {least, most}}, given.attr(name).cast<double>()));
  };
  const std::string algorithm = Option::choice("algorithm", {"gumbel", "puct"}, "gumbel", "")
                                    .canonical(std::string(py::str(given.attr("algorithm"))));
  return {.algorithm = algorithm == "puct" ? rl::Algorithm::kPuct : rl::Algorithm::kGumbel,
          .simulations = integer("simulations", 1),
          .root_noise = root_noise,
          .c_puct = real("c_puct", 0, 100),
          .dirichlet_fraction = real("dirichlet_fraction", 0, 1),
          .dirichlet_alpha = given.attr("dirichlet_alpha").is_none()
                                 ? std::nullopt
                                 : std::optional(real("dirichlet_alpha", 0.001, 1000)),
          .sampled_plies = integer("sampled_plies", 0),
          .considered_moves = integer("considered_moves", 1),
          .q_scale = real("q_scale", 0, 100)};
}

/// Calls Python with the GIL, and does its own work without.
rl::Network network_calling(const py::function& predict, SharedGame& game) {
  return [&predict, &game](const rl::Leaves& leaves) {
    const py::gil_scoped_acquire acquire;
    check_signals();
    const auto observations = Array<float>::empty(game.observation_shape(leaves.size()));
    {
      const py::gil_scoped_release release;
      leaves.observe(observations.items());
    }
    const py::tuple answer = predict(observations.object());
    const auto logits = Array<float>::borrow(answer[0], leaves.size() * game.encoding()->actions());
    const auto values = Array<float>::borrow(answer[1], leaves.size() * game.rules().seats());
    const py::gil_scoped_release release;
    leaves.back_up(logits.items(), values.items());
  };
}

/// The result refers to `game` and `predict`.
rl::BatchedSearch batched_search(SharedGame& game, const py::function& predict,
                                 const py::object& settings, bool root_noise, std::uint64_t seed) {
  return {.encoding = *game.encoding(),
          .network = network_calling(predict, game),
          .settings = search_settings(settings, root_noise),
          .batch_size = game.checked_batch_size("batch_size",
                                                settings.attr("batch_size").cast<std::int64_t>()),
          .threads = checked_threads(settings.attr("threads").cast<std::int64_t>()),
          .seed = seed};
}

py::tuple arrays_of(std::span<const rl::SearchResult> results, const rl::Encoding& encoding) {
  const std::size_t width = encoding.actions();
  const auto actions = Array<std::int64_t>::empty(py::make_tuple(results.size()));
  const auto policies = Array<float>::empty(py::make_tuple(results.size(), width));
  const auto visits = Array<std::int32_t>::empty(py::make_tuple(results.size(), width));
  const auto values = Array<float>::empty(py::make_tuple(results.size(), encoding.seats()));
  std::ranges::fill(policies.items(), 0.0F);
  std::ranges::fill(visits.items(), 0);
  for (std::size_t row = 0; row < results.size(); ++row) {
    const rl::SearchResult& result = results[row];
    actions.items()[row] = result.chosen.action;
    for (std::size_t index = 0; index < result.actions.size(); ++index) {
      const std::size_t place = row * width + result.actions[index];
      policies.items()[place] = result.policy[index];
      visits.items()[place] = static_cast<std::int32_t>(result.visits[index]);
    }
    rl::write_from_mover(result.values, result.mover,
                         values.items().subspan(row * encoding.seats(), encoding.seats()));
  }
  return py::make_tuple(actions.object(), policies.object(), visits.object(), values.object());
}

}  // namespace

py::dict arrays_of(const rl::Positions& positions) {
  using namespace py::literals;
  return py::dict("observations"_a = to_array(positions.observations),
                  "to_move"_a = to_array(positions.to_move),
                  "actions"_a = to_array(positions.actions), "games"_a = to_array(positions.games),
                  "plies"_a = to_array(positions.plies), "values"_a = to_array(positions.values),
                  "results"_a = to_array(positions.results),
                  "legal_counts"_a = to_array(positions.legal_counts),
                  "legal_actions"_a = to_array(positions.legal_actions),
                  "legal_policies"_a = to_array(positions.legal_policies));
}

void bind_search(py::module_& module) {
  module.def("check_search",
             [](SharedGame& game, const py::function& predict, const py::object& settings) {
               batched_search(game, predict, settings, false, 0);
             });
  module.def("search", [](SharedGame& game, const py::function& predict, const py::object& settings,
                          const std::vector<GameState>& states, bool root_noise, std::uint64_t seed,
                          std::optional<double> seconds) {
    const LongCall call;
    const rl::BatchedSearch search = batched_search(game, predict, settings, root_noise, seed);
    std::vector<Line> lines;
    for (const GameState& state : states) {
      state.check_game(game);
      lines.push_back(state.line);
    }
    std::vector<rl::SearchResult> results;
    {
      const py::gil_scoped_release release;
      results = search.search(lines, seconds);
    }
    return arrays_of(results, search.encoding);
  });
  module.def("self_play", [](SharedGame& game, const py::function& predict,
                             const py::object& settings, std::int64_t games, std::int64_t max_plies,
                             std::int64_t opening_plies, std::uint64_t seed) {
    const LongCall call;
    const rl::BatchedSearch search = batched_search(game, predict, settings, true, seed);
    const rl::SelfPlaySettings play{
        .games = static_cast<std::size_t>(checked({"games", {1, kMostRepeats}}, games)),
        .max_plies = checked_max_plies(max_plies),
        .opening_plies = static_cast<int>(
            checked({"opening_plies", setting::kOpeningPlies.range}, opening_plies))};
    rl::Positions positions;
    {
      const py::gil_scoped_release release;
      positions = search.self_play(play);
    }
    return arrays_of(positions);
  });
}

}  // namespace ludolab::python
