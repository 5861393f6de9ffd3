#include "ludolab/eval/nnue/train/network_fit.hpp"

#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "ludolab/eval/nnue/train/sampler.hpp"
#include "ludolab/eval/nnue/train/trainable_model.hpp"

#include "support/files.hpp"
#include "support/networks.hpp"

namespace ludolab::test {
namespace {

/// Random games, whose targets are a teacher's expected results.
GameShard taught_by(const LoadedGame& game, const Weights& teacher, int games, std::uint64_t seed) {
  const AnyGame& rules = *game.rules;
  const auto evaluator = game.features->evaluator(teacher);
  GameShard shard(rules.seats());
  Random random(seed);
  for (int played = 0; played < games; ++played) {
    std::vector<AnyMove> moves;
    std::vector<std::optional<SeatValues>> targets;
    for (AnyState state = rules.start(); moves.size() < 40 && rules.to_move(state) != kNobody;
         rules.play(state, moves.back())) {
      SeatValues results{};
      for (Seat seat = 0; seat < rules.seats(); ++seat) {
        results[seat] = expected_result(rules, *evaluator, state, seat);
      }
      targets.push_back(moves.empty() ? std::nullopt : std::optional(results));
      moves.push_back(rules.draw_move(state, random));
    }
    shard.add("", moves, targets);
  }
  return shard;
}

TEST(NetworkFit, TheGradientIsThatOfFiniteDifferences) {
  for (const char* spec : {"othello", "chinese-checkers:players=3", "pig"}) {
    const LoadedGame game = load(spec);
    const GameShard shard = taught_by(game, random_network(game, 32, 5), 2, 1);
    Weights weights = random_network(game, 64);
    const WeightLayout layout = game.features->weight_layout();
    weights.values = layout.full(weights.values);
    MinibatchSampler sampler(*game.rules, {&shard}, Minibatch(*game.features, layout.rows()), 1, 1);
    const Minibatch& batch = sampler.minibatch(0, 1);
    TrainableModel model(*game.features, weights, batch, 1);
    model.forward(batch);
    model.backward(batch);

    for (Term* const term : model.terms()) {
      Term::Parameters& parameters = term->parameters();
      std::vector<std::size_t> used;
      for (std::size_t index = 0; index < parameters.values.size(); ++index) {
        if (std::abs(parameters.gradient[index]) > 1e-3) {
          used.push_back(index);
        }
      }
      ASSERT_FALSE(used.empty()) << spec;
      // The last parameters are the output layer's.
      for (std::size_t left = used.size(); left > 0;
           left = left > used.size() - 40 ? left - 1 : left * 9 / 10) {
        const std::size_t index = used[left - 1];
        constexpr float kStep = 1.0F / 1024;
        const auto loss_at = [&](float change) {
          const float kept =
              std::exchange(parameters.values[index], parameters.values[index] + change);
          const double loss = model.forward(batch) / static_cast<double>(batch.positions());
          parameters.values[index] = kept;
          return loss;
        };
        const double gradient = parameters.gradient[index];
        EXPECT_NEAR((loss_at(kStep) - loss_at(-kStep)) / (2 * kStep), gradient,
                    5e-4 + 0.01 * std::abs(gradient))
            << spec << ", parameter " << index;
      }
    }
  }
}

TEST(NetworkFit, AnEpochHasEveryLabelledPositionOnce) {
  const LoadedGame game = load("othello");
  const GameShard shard = taught_by(game, game.weights("untuned"), 150, 1);
  MinibatchSampler sampler(*game.rules, {&shard, &shard}, Minibatch(*game.features, 0), 8, 1);
  std::map<std::uint64_t, int> expected;
  for (std::size_t index = 0; index < shard.games(); ++index) {
    AnyState state = game.rules->start();
    for (const AnyMove move : shard.moves(index).first(shard.moves(index).size() - 1)) {
      game.rules->play(state, move);
      expected[game.rules->hash(state)] += 2;
    }
  }
  std::map<std::uint64_t, int> seen;
  std::map<std::size_t, int> images;
  for (std::int64_t number = 0; number < sampler.batches_in_an_epoch(); ++number) {
    sampler.for_each_position(sampler.batches_in_an_epoch() + number,
                              [&](const AnyState& state, const SeatValues&, std::size_t image) {
                                ++seen[game.rules->hash(state)];
                                ++images[image];
                              });
  }
  EXPECT_EQ(seen, expected);
  EXPECT_THAT(images, testing::SizeIs(8));
}

class FitToATeacher : public testing::Test {
 protected:
  [[nodiscard]] NetworkFit fit(const NetworkFitSettings& settings) const {
    return fit_network(*game_.rules, *game_.features, {&fitted_}, {&held_out_}, start_, settings);
  }

  [[nodiscard]] double loss_of(const Weights& weights) const {
    return sampled_loss(*game_.rules, *game_.features, {&held_out_}, weights);
  }

  ScratchFolder folder_;
  const LoadedGame game_ = load("halma:size=6,pieces=6");
  const Weights teacher_ = random_network(game_, 8);
  const GameShard fitted_ = taught_by(game_, teacher_, 300, 1);
  const GameShard held_out_ = taught_by(game_, teacher_, 30, 2);
  const Weights start_ = with_units(*game_.features, game_.weights("untuned"), 64, 1);
};

TEST_F(FitToATeacher, ClosesMostOfTheGapAndQuantisesFinely) {
  const NetworkFit result = fit({.epochs = 10});
  EXPECT_LT(result.held_out_loss - loss_of(teacher_), (loss_of(start_) - loss_of(teacher_)) / 3);
  EXPECT_THAT(result.quantisation_error, testing::AllOf(testing::Gt(0), testing::Lt(0.02)));
}

TEST_F(FitToATeacher, NewUnitsChangeNoEvaluation) {
  EXPECT_DOUBLE_EQ(loss_of(start_), loss_of(game_.weights("untuned")));
  const Weights grown = with_units(*game_.features, teacher_, 70, 1);
  EXPECT_EQ(grown.network->parameters().units, 96);
  EXPECT_DOUBLE_EQ(loss_of(grown), loss_of(teacher_));
}

TEST_F(FitToATeacher, IsTheSameOnAnyThreadsAndAfterAStop) {
  const NetworkFit whole = fit({.epochs = 4, .threads = 1});
  const std::stop_source stop;
  std::int64_t first_report = 0;
  NetworkFitSettings settings{.epochs = 4,
                              .threads = 3,
                              .checkpoint = "state",
                              .stop = stop.get_token(),
                              .progress = [&](std::int64_t step, std::int64_t, double) {
                                stop.request_stop();
                                first_report = first_report == 0 ? step : first_report;
                              }};
  EXPECT_EQ(fit(settings).weights.network, nullptr);
  const std::int64_t stopped_at = std::exchange(first_report, 0);
  ASSERT_LT(stopped_at, whole.steps);

  settings.stop = {};
  settings.threads = 2;
  EXPECT_TRUE(fit(settings).weights.plays_as(whole.weights));
  EXPECT_NE(first_report, stopped_at);
}

}  // namespace
}  // namespace ludolab::test
