#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/catalog/search_agent.hpp"
#include "ludolab/core/options.hpp"
#include "ludolab/engines/conventions.hpp"
#include "ludolab/records/conventions.hpp"

namespace ludolab {

struct GameSource;

struct GameKind {
  std::string name;
  std::string summary;
  std::string rules;  ///< in English
  std::vector<Option> options;
  /// May set defaults that depend on other options. Throws an InputError for a wrong combination.
  std::function<LoadedGame(Options&)> load;
  /// The text of the weights file that is shipped as `shipped:NAME`.
  std::string_view trained_weights;
  /// Returns the game whose shipped weights play a variant best, or "" if the untuned weights do.
  /// If this function is not set, `default` is the game's own shipped weights in every variant.
  std::function<std::string(const Options&)> best_weights;
  /// Games with the same features, whose shipped weights it can use as well as its own.
  std::vector<std::string> relatives;
  /// The bytes of the networks that are shipped as `shipped:NAME`, by name. Each is `default` in
  /// the variant that it was trained for.
  std::map<std::string, std::string_view> trained_networks;
  /// Whether a game that is added later, or a rule file, may take its name.
  bool is_replaceable = false;
  std::string caveat;                       ///< follows its name in headings
  records::Conventions record_conventions;  ///< its own file formats and notations
  engines::Conventions engine_conventions;  ///< the protocols that it speaks besides UGI
};

struct SearchKind : SearchInfo {
  /// Makes the search for any game, unless `LoadedGame::compiled_searches` has a faster one.
  std::function<std::unique_ptr<Agent>(const LoadedGame&, const Options&, const Model&)> make_agent;

  [[nodiscard]] bool suits(const AnyGame& game) const {
    return (handles_chance || !game.has_chance()) && game.seats() <= max_seats;
  }
};

/// The games and searches that a program offers, with the games' formats and protocols.
class Registry {
 public:
  Registry();

  void add_game(GameKind game);
  void add_search(SearchKind search);

  template <template <class, class> class S>
  void add_search() {
    add_search({S<AnyGame, AnyEvaluator>::info(),
                [](const LoadedGame& game, const Options& options, const Model& model) {
                  return std::make_unique<SearchAgent<S, AnyGame, AnyEvaluator>>(
                      game.rules, model.evaluator(), options);
                }});
  }

  [[nodiscard]] const std::vector<GameKind>& games() const { return games_; }
  [[nodiscard]] const std::vector<SearchKind>& searches() const { return searches_; }
  [[nodiscard]] std::span<const records::RegisteredFormat> formats() const { return formats_; }
  [[nodiscard]] std::span<const engines::RegisteredProtocol> protocols() const {
    return protocols_;
  }

  /// Returns null if no protocol has this name.
  [[nodiscard]] const engines::RegisteredProtocol* find_protocol(std::string_view name) const;

  /// Prepares a game for reading and writing records. The result refers to the game's rules and to
  /// this registry, which must both outlive it and stay unchanged.
  [[nodiscard]] records::GameBinding record_binding(const LoadedGame& game) const;

  /// Returns a game's spec for display, with its kind's caveat if there is one.
  [[nodiscard]] std::string heading(const std::string& spec) const;

  // These throw an InputError that names what is wrong.

  [[nodiscard]] const GameKind& game_kind(std::string_view spec) const;
  /// `spec` may also be the path of a rule file, or any game's `full_spec`.
  [[nodiscard]] LoadedGame load_game(std::string_view spec) const;
  [[nodiscard]] LoadedGame load_game(const GameSource& source) const;
  /// Prepares a game for a protocol, if it speaks that one.
  [[nodiscard]] engines::GameBinding engine_binding(
      const LoadedGame& game, const engines::RegisteredProtocol& protocol) const;

 private:
  /// Returns null for a game that a rule file composes.
  [[nodiscard]] const GameKind* kind_of(const LoadedGame& game) const;
  [[nodiscard]] LoadedGame load_rule_file(const GameSource& source) const;

  std::vector<GameKind> games_;
  std::vector<SearchKind> searches_;
  std::vector<records::RegisteredFormat> formats_;
  std::vector<engines::RegisteredProtocol> protocols_;
};

/// All of ludolab's own games and searches.
Registry builtin_registry();

}  // namespace ludolab
