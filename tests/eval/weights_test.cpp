#include "ludolab/eval/linear/weights.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

class WeightsFile : public testing::Test {
 protected:
  Weights read(std::string_view bytes) {
    write_bytes("w.toml", bytes);
    return game_.weights("w.toml");
  }

  auto reading_with(const std::string& from, const std::string& to) {
    return [=, this] { read(std::string(text_).replace(text_.find(from), from.size(), to)); };
  }

  ScratchFolder folder_;
  const LoadedGame game_ = load("othello");
  const WeightsFormat format_ = game_.weights_format();
  const std::string text_ = bytes_of(source_path("tests/data/weights-v1.toml"));
};

TEST_F(WeightsFile, VersionOneOpensAndMissingFeaturesAreZero) {
  const Weights weights = read(text_);
  std::vector<double> expected(game_.features->declared().size());
  expected[format_.index_of("mobility")] = 0.25;
  expected[format_.index_of("corners")] = 2;
  expected[format_.index_of("x_cells")] = -0.15;
  EXPECT_EQ(weights.values, expected);
  EXPECT_EQ(weights.origin, "a test");
}

TEST_F(WeightsFile, WhatIsWrittenIsReadExactly) {
  Weights weights = format_.untuned();
  Random random(1);
  std::ranges::generate(weights.values, [&] { return (random.fraction() - 0.5) / 1000; });
  weights.origin = "\"Tâb\"\n[weights] \\ 'x'";
  const Weights back = read(format_.text(weights));
  EXPECT_EQ(back.values, weights.values);
  EXPECT_EQ(back.origin, weights.origin);
  EXPECT_EQ(format_.hash(back), format_.hash(weights));
  EXPECT_NE(format_.hash(back), format_.hash(format_.untuned()));
}

TEST_F(WeightsFile, VersionTwoOpensWithItsPhasesAndTables) {
  const LoadedGame tab = load("tab");
  const std::string text = bytes_of(source_path("tests/data/weights-v2.toml"));
  const std::vector<double> values = tab.weights_format().parse(text, "").values;
  const auto row = [&](std::string_view name) {
    return std::span(values).subspan(3 * tab.weights_format().rows_of(name).front(), 3);
  };
  EXPECT_THAT(row("pieces"), testing::ElementsAre(0.5, 0.25, 1));
  EXPECT_THAT(row("turn"), testing::Each(0.125));
  EXPECT_THAT(row("beyond"), testing::ElementsAre(1, 0.75, 0.75));
  EXPECT_EQ(std::ranges::count(values, 0), values.size() - 9);
  for (const auto& [from, to, words] :
       std::vector<std::array<std::string, 3>>{{"AU", "AT", "cut short"},
                                               {"AU", "AV", "more weights"},
                                               {"AU", "A?", "'?' is not a digit"},
                                               {"gg", "gggggggg", "too large"},
                                               {"beyond", "behind", "no table 'behind'"},
                                               {", 1]", "]", "has 3 phases"}}) {
    const std::string damaged = std::string(text).replace(text.find(from), from.size(), to);
    EXPECT_THAT([&] { std::ignore = tab.weights_format().parse(damaged, ""); }, refuses(words));
  }
}

TEST_F(WeightsFile, VersionThreeOpensWithItsBaseAndCalibration) {
  const std::string text = bytes_of(source_path("tests/data/weights-v3.toml"));
  const Weights weights = read(text);
  std::vector<double> expected = format_.untuned().values;
  expected[format_.index_of("corners")] = 2;
  EXPECT_EQ(weights.values, expected);
  // At the start, depth 15 doubles the slope of 2.
  EXPECT_NEAR(weights.calibration.apply(logistic(0.5), {.depth = 15}), logistic(2.25), 1e-12);
  EXPECT_EQ(read(format_.text(weights)).calibration, weights.calibration);
  EXPECT_NE(format_.hash(weights), format_.hash({.game = "othello", .values = expected}));

  for (const auto& [from, to, words] : std::vector<std::array<std::string, 3>>{
           {"[2, 2,", "[0, 2,", "line 8: slopes is a list of 5"},
           {"0, 0]", "0]", "offsets is a list of 5"},
           {"0.5", "nan", "growth is a number"},
           {"untuned", "w.toml", "line 5: base"}}) {
    const std::string damaged = std::string(text).replace(text.find(from), from.size(), to);
    EXPECT_THAT([&] { read(damaged); }, refuses(words));
  }
}

TEST_F(WeightsFile, ChangesOneWeightOfTheDefault) {
  const Weights changed = read(
      "format = 'ludolab-weights'\nversion = 3\ngame = 'othello'\nbase = "
      "'default'\n[weights]\ncorners = 7");
  Weights expected = game_.weights("default:linear");
  const int phases = game_.features->weight_layout().phases;
  std::ranges::fill(
      std::span(expected.values).subspan(format_.index_of("corners") * phases, phases), 7);
  EXPECT_EQ(format_.hash(changed), format_.hash(expected));
}

TEST(Calibration, IsUndoneAndIsRecoveredFromSimulatedResults) {
  const Calibration truth{
      .slopes = {0.5, 0.8, 1.2, 2, 3}, .offsets = {-0.2, -0.2, -0.2, -0.2, -0.2}, .growth = 0.7};
  Random random(1);
  std::vector<ScoredPosition> positions;
  for (int sample = 0; sample < 30'000; ++sample) {
    const double score = 0.01 + 0.98 * random.fraction();
    const ScoreSource source{random.fraction(), static_cast<int>(random.below(9)), 4};
    const double expected = truth.apply(score, source);
    ASSERT_NEAR(truth.undo(expected, source), score, 1e-9);
    positions.push_back({static_cast<float>(score), static_cast<float>(source.progress),
                         source.depth, random.fraction() < expected ? 1.0F : 0.0F});
  }
  const Calibration fitted = fit_calibration(positions, 4, 30'000);
  EXPECT_THAT(fitted.slopes, testing::Pointwise(testing::DoubleNear(0.25), truth.slopes));
  EXPECT_THAT(fitted.offsets, testing::Pointwise(testing::DoubleNear(0.12), truth.offsets));
  EXPECT_NEAR(fitted.growth, truth.growth, 0.08);
}

TEST_F(WeightsFile, RoundedTablesAreReadExactly) {
  Weights weights = format_.untuned();
  const std::vector<double> start = game_.features->weight_layout().full(weights.values);
  weights.values = start;
  Random random(1);
  for (int change = 0; change < 10'000; ++change) {
    weights.values[random.below(random.below(start.size()))] = std::tan(random.fraction() * 3);
  }
  weights.values = format_.rounded(weights.values, start);
  EXPECT_TRUE(read(format_.text(weights)).values == weights.values);
  const std::uint64_t fingerprint = format_.hash(weights);
  weights.values.back() += 1;
  EXPECT_NE(format_.hash(weights), fingerprint);
}

TEST_F(WeightsFile, OpensAsWindowsSavesIt) {
  std::string crlf;
  std::string utf16 = "\xff\xfe";
  for (const char letter : text_) {
    crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
    utf16 += {letter, '\0'};
  }
  EXPECT_EQ(read("\xef\xbb\xbf" + crlf).values, read(text_).values);
  EXPECT_EQ(read(utf16).values, read(text_).values);
}

TEST_F(WeightsFile, FaultsAreNamed) {
  EXPECT_THAT(reading_with("othello", "tab"), refuses("for the game 'tab', not othello"));
  EXPECT_THAT(reading_with("version = 1", "version = 99"), refuses("version 99"));
  EXPECT_THAT(reading_with("ludolab-weights", "other"), refuses("format ="));
  EXPECT_THAT(reading_with("corners =", "corner ="),
              refuses("line 8: othello has no feature 'corner'"));
  EXPECT_THAT(reading_with("0.25", "nan"), refuses("line 7: the weight of mobility"));
  EXPECT_THAT(reading_with("0.25", "\"0.25\""), refuses("line 7"));
  EXPECT_THAT(reading_with("0.25", "0,25"), refuses("line 7"));
  EXPECT_THAT(reading_with("[weights]", ""), refuses("is not a key here"));
  EXPECT_THAT([&] { std::ignore = game_.weights("absent.toml"); }, refuses("'absent.toml'"));
}

TEST_F(WeightsFile, HugeOrDeepFilesAreRefused) {
  EXPECT_THAT([&] { read(std::string(17 << 20, '#')); }, refuses("limit"));
  EXPECT_THAT([&] { read("a = " + std::string(100'000, '[')); }, refuses("line 1"));
  std::string dotted = "a";
  while (dotted.size() < 500'000) {
    dotted += ".a";
  }
  EXPECT_THAT([&] { read(dotted + " = 1"); }, refuses("dots"));
}

TEST_F(WeightsFile, ServesEveryVariantOfItsGameAndNoOther) {
  const LoadedGame small = load("halma:size=8,pieces=10");
  write_bytes("w.toml", small.weights_format().text(small.weights("untuned")));
  EXPECT_EQ(load("halma").weights("w.toml").game, "halma:size=8,pieces=10");
  EXPECT_THAT([] { std::ignore = load("super-halma").weights("w.toml"); },
              refuses("not super-halma"));
}

}  // namespace
}  // namespace ludolab::test
