#include "support/games.hpp"

#include <algorithm>
#include <cctype>

#include "ludolab/util/text.hpp"

#include "examples/pig.hpp"
#include "support/files.hpp"

namespace ludolab::test {

const Registry& registry() {
  static const Registry all = [] {
    Registry extended = builtin_registry();
    extended.add_game(pig());
    return extended;
  }();
  return all;
}

LoadedGame load(std::string_view spec) { return registry().load_game(spec); }

std::vector<std::string> variants() {
  std::vector<std::string> specs = names_of(registry().games());
  specs.insert(specs.end(), {"tab:columns=7,pool=true,reenter=true",
                             "tab:columns=29",
                             "tab:rows=3,invade=occupied",
                             "tab:rows=3,columns=8,reenter=true",
                             "halma:players=4,limit=30",
                             "halma:size=5,pieces=6,limit=60",
                             "halma:size=6,pieces=6,players=4,goal=all,limit=60",
                             "halma:size=6,pieces=10,goal=closest,limit=60",
                             "halma:size=8,pieces=15,jump=symmetric,trapping=allowed,limit=40",
                             "halma:size=11,jump=symmetric,limit=30",
                             "halma:jump=free,limit=5",
                             "chinese-checkers:players=5,trapping=forbidden,limit=30",
                             "chinese-checkers:pieces=15,jump=free,goal=all,limit=20",
                             "salto-lungo:players=6,limit=20",
                             "salta:handicap=-4,limit=30",
                             "chelma:deadline=200,limit=60",
                             "entropy:size=5",
                             ("carcassonne-finale:map=2,meeples=3,plebs=players,start=any,first=1,"
                              "roads=ends,tie=defender,alone=true"),
                             "high-voltage:players=4,size=5,match=false,token=1",
                             "high-voltage:players=3,size=8,secret=false"});
  for (const char* file : {"cavalry.toml", "honeycomb.toml", "lakes.toml"}) {
    specs.push_back(source_path("experiments/rules") / file);
  }
  specs.push_back("carcassonne-finale:map=" + source_path("tiles/village.txt").string());
  return specs;
}

std::string identifier(std::string_view spec) {
  std::string name(spec.substr(spec.rfind('/') + 1));
  std::ranges::replace_if(
      name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

Line line_of(const LoadedGame& game, std::string_view position, std::string_view moves) {
  const AnyGame& rules = *game.rules;
  Line line(rules, position.empty() ? rules.start() : rules.parse_position(position));
  for (const std::string_view move : split_words(moves)) {
    line.play_text(move);
  }
  return line;
}

std::vector<std::string> legal_texts(const LoadedGame& game, const AnyState& state) {
  std::vector<std::string> texts = move_texts(*game.rules, game.rules->legal_moves(state));
  std::ranges::sort(texts);
  return texts;
}

double feature_at(std::string_view spec, std::string_view position, std::string_view name) {
  const LoadedGame game = load(spec);
  const std::span<const Feature> declared = game.features->declared();
  std::vector<double> values(declared.size());
  game.features->accumulate(line_of(game, position).state(), 0, 1, values);
  return values.at(std::ranges::find(declared, name, &Feature::name) - declared.begin());
}

std::vector<std::string> legal_at(std::string_view spec, std::string_view position) {
  const LoadedGame game = load(spec);
  return legal_texts(game, line_of(game, position).state());
}

std::vector<AnyState> random_states(const LoadedGame& game, std::uint64_t seed, int max_plies) {
  const AnyGame& rules = *game.rules;
  Random random(seed);
  RandomPlay<AnyGame> play(rules);
  std::vector<AnyState> states = {rules.start()};
  while (std::ssize(states) <= max_plies && rules.to_move(states.back()) != kNobody) {
    states.push_back(after(rules, states.back(), play.draw(states.back(), random)));
  }
  return states;
}

Choice<AnyMove> ask(Agent& agent, const Limits& limits, const Line& line, int lines) {
  Random random(1);
  const Turn<AnyGame> turn{line.state(), line.start(), line.moves(), random, limits, {}, lines};
  agent.prepare(turn);
  return agent.choose(turn);
}

Choice<AnyMove> ask(const LoadedGame& game, std::string_view agent, const Line& line, int lines) {
  const Player player = make_player(registry(), game, agent);
  return ask(*player.make_agent(), player.limits, line, lines);
}

}  // namespace ludolab::test
