#include "ludolab/rl/vector_env.hpp"

#include "arrays.hpp"
#include "game.hpp"

namespace ludolab::python {
namespace {

struct SharedEnv {
  std::shared_ptr<SharedGame> game;
  rl::VectorEnv env;
  bool is_in_use = false;

  /// Has `fill` write new arrays without the GIL, and returns them.
  template <class Fill>
  py::tuple fill_arrays(Fill fill) {
    const ExclusiveUse use(is_in_use);
    const std::size_t size = env.size();
    const auto observations = Array<float>::empty(game->observation_shape(size));
    const auto masks = Array<bool>::empty(py::make_tuple(size, game->encoding()->actions()));
    const auto to_move = Array<std::int32_t>::empty(py::make_tuple(size));
    const auto rewards = Array<float>::empty(py::make_tuple(size, game->rules().seats()));
    const auto done = Array<bool>::empty(py::make_tuple(size));
    const auto truncated = Array<bool>::empty(py::make_tuple(size));
    {
      const py::gil_scoped_release release;
      fill(rl::StepArrays{observations.items(), masks.items(), to_move.items(), rewards.items(),
                          done.items(), truncated.items()});
    }
    return py::make_tuple(observations.object(), masks.object(), to_move.object(), rewards.object(),
                          done.object(), truncated.object());
  }
};

}  // namespace

void bind_vector_env(py::module_& module) {
  sealed_class<SharedEnv>(module, "VectorEnv", "The games behind `ludolab.VectorEnv`.")
      .def("reset",
           [](SharedEnv& shared) {
             const LongCall call;
             return shared.fill_arrays([&](const rl::StepArrays& out) { shared.env.reset(out); });
           })
      .def("step",
           [](SharedEnv& shared, const py::object& given) {
             const LongCall call;
             const auto actions = Array<std::int64_t>::borrow(given, shared.env.size());
             return shared.fill_arrays(
                 [&](const rl::StepArrays& out) { shared.env.step(actions.items(), out); });
           })
      .def("random_actions",
           [](SharedEnv& shared) {
             const ExclusiveUse use(shared.is_in_use);
             const auto actions = Array<std::int64_t>::empty(py::make_tuple(shared.env.size()));
             shared.env.random_actions(actions.items());
             return actions.object();
           })
      .def("state", [](SharedEnv& shared, std::int64_t index) {
        const ExclusiveUse use(shared.is_in_use);
        const auto last = static_cast<std::int64_t>(shared.env.size()) - 1;
        return GameState{shared.game, shared.env.line(checked({"index", {0, last}}, index))};
      });
  module.def("make_vector_env", [](SharedGame& game, std::int64_t size, std::uint64_t seed,
                                   std::int64_t threads, std::int64_t max_plies) {
    return SharedEnv{game.shared_from_this(),
                     {game.encoding(),
                      {.games = game.checked_batch_size("size", size),
                       .seed = seed,
                       .threads = checked_threads(threads),
                       .max_plies = checked_max_plies(max_plies)}}};
  });
}

}  // namespace ludolab::python
