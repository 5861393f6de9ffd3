#include "ludolab/lab/mechanisms/mechanisms.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/lab/mechanisms/inventor.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab::cli {
namespace {

struct CataloguedGame {
  std::string name;
  lab::Mechanisms mechanisms;
};

using Catalogue = std::vector<CataloguedGame>;

CataloguedGame catalogued(const Registry& registry, const std::string& spec) {
  const LoadedGame game = registry.load_game(spec);
  return {game.spec, lab::mechanisms_of(game)};
}

std::string catalogue_text(const Catalogue& games, Json& result) {
  Table meanings("<<", {"mechanism", "meaning, and the games that use it"});
  result["mechanisms"] = Json::array();
  for (const lab::Mechanism& mechanism : lab::all_mechanisms()) {
    Catalogue users = games;
    std::erase_if(users, [&](const CataloguedGame& game) {
      return std::ranges::count(game.mechanisms, mechanism.name) == 0;
    });
    result["mechanisms"].push_back(
        {{"name", mechanism.name}, {"meaning", mechanism.meaning}, {"games", names_of(users)}});
    if (!users.empty()) {
      meanings.add({std::string(mechanism.name), std::string(mechanism.meaning)});
      for_each_line(wrap(join(names_of(users), ", "), kTextWidth - 20),
                    [&](std::string_view line, int /*number*/) {
                      meanings.add({"", "  " + std::string(line)});
                    });
    }
  }
  std::string text;
  for (const CataloguedGame& game : games) {
    text +=
        wrap(fmt::format("{}: {}", game.name, join(game.mechanisms, ", ")), kTextWidth, "    ") +
        '\n';
  }
  return games.empty() ? "No game has all of these mechanisms; --unused tries to invent one\n"
                       : text + '\n' + meanings.text();
}

/// Sorts `games` by similarity to `centre`, the most similar first, and lists them.
std::string relatives_text(const CataloguedGame& centre, Catalogue& games, Json& result) {
  const auto similarity = [&](const CataloguedGame& game) {
    return lab::similarity(game.mechanisms, centre.mechanisms);
  };
  const auto without = [](lab::Mechanisms names, const lab::Mechanisms& others) {
    std::erase_if(names,
                  [&](const std::string& name) { return std::ranges::count(others, name) > 0; });
    return names;
  };
  const auto line = [](std::string_view label, const lab::Mechanisms& names) {
    return names.empty() ? ""
                         : "      " +
                               wrap(fmt::format("{} {}", label, join(names, ", ")), kTextWidth - 6,
                                    "        ") +
                               '\n';
  };
  std::erase_if(games, [&](const CataloguedGame& game) { return game.name == centre.name; });
  std::ranges::stable_sort(games, std::greater(), similarity);
  std::string text = fmt::format(
      "Games by similarity to {} (the Jaccard index of their mechanisms):\n", centre.name);
  result["relatives"] = Json::array();
  for (const CataloguedGame& game : games) {
    const lab::Mechanisms adds = without(game.mechanisms, centre.mechanisms);
    const lab::Mechanisms lacks = without(centre.mechanisms, game.mechanisms);
    result["relatives"].push_back(
        {{"name", game.name}, {"similarity", similarity(game)}, {"adds", adds}, {"lacks", lacks}});
    text += fmt::format("{:3.0f}%  {}\n{}{}", 100 * similarity(game), game.name, line("adds", adds),
                        line("lacks", lacks));
  }
  return text;
}

struct ListMechanisms {
  std::vector<std::string> specs;
  std::vector<std::string> with;
  std::optional<std::string> near;
  bool unused = false;
  std::optional<std::string> folder;

  Flags flags() {
    return {list_flag("GAME", "", specs,
                      "variants or rule files (default: every game with its default options)"),
            list_flag("--with", "MECHANISM", with,
                      "only games, or combinations, that have all of these"),
            text_flag("--near", "GAME", near, "list the games by their similarity to this one"),
            switch_flag("--unused", unused,
                        "list the combinations that no game has but a new one could"),
            text_flag("--out", "FOLDER", folder, "with --unused, write a rule file for each")};
  }

  [[nodiscard]] std::filesystem::path path_of(const lab::Invention& invention) const {
    return std::filesystem::path(*folder) / (invention.name + ".toml");
  }

  /// An existing file may have been edited, so it is not replaced.
  void write_files(const Context& context, std::span<const lab::Invention> inventions) const {
    std::error_code failure;
    if (std::filesystem::create_directories(*folder, failure); failure) {
      throw InputError(
          fmt::format("cannot make the folder {}: {}", quote(*folder), failure.message()));
    }
    for (const lab::Invention& invention : inventions) {
      if (std::filesystem::exists(path_of(invention))) {
        warn(context,
             fmt::format("{} exists, and is left as it was", quote(path_of(invention).string())));
      } else {
        write_text_file(path_of(invention), invention.rule_file);
      }
    }
  }

  std::string unused_text(const Context& context, const Catalogue& games, Json& result) const {
    std::vector<lab::Mechanisms> known(games.size());
    std::ranges::transform(games, known.begin(), &CataloguedGame::mechanisms);
    const std::vector<lab::Invention> inventions = lab::unused_combinations(known, with);
    if (folder && !inventions.empty()) {
      write_files(context, inventions);
    }
    Table list("<<");
    result["unused"] = Json::array();
    for (const lab::Invention& invention : inventions) {
      const std::string file = folder ? path_of(invention).string() : "";
      result["unused"].push_back({{"name", invention.name},
                                  {"mechanisms", invention.combination},
                                  {"file", or_null(file)}});
      list.add({join(invention.combination, " + "), file});
    }
    return fmt::format("{}{} that no game has but a new one could{}\n", list.text(),
                       count_of(std::ssize(inventions), "combination"),
                       folder || inventions.empty()
                           ? ""
                           : "; --out FOLDER writes their rule files, and --with narrows them");
  }

  void run(const Context& context) {
    if ((folder && !unused) || (near && unused)) {
      throw InputError(unused ? "--near and --unused are different lists; give one of them"
                              : "--out needs --unused");
    }
    for (const std::string& words : std::exchange(with, {})) {
      for (const std::string_view word : split(words, ',')) {
        if (const std::string_view name = lab::find_mechanism(trim(word)).name;
            std::ranges::count(with, name) == 0) {
          with.emplace_back(name);
        }
      }
    }
    Catalogue games;
    for (const std::string& spec : specs.empty() ? names_of(context.registry.games()) : specs) {
      games.push_back(catalogued(context.registry, spec));
    }
    std::erase_if(games,
                  [&](const CataloguedGame& game) { return !lab::has_all(game.mechanisms, with); });
    Json result = {{"games", Json::array()}};
    std::string text = catalogue_text(games, result);
    if (near) {
      text = relatives_text(catalogued(context.registry, *near), games, result);
    } else if (unused) {
      text = unused_text(context, games, result);
    }
    for (const CataloguedGame& game : games) {
      result["games"].push_back({{"name", game.name}, {"mechanisms", game.mechanisms}});
    }
    if (context.json) {
      print_json(context.out, result);
    } else {
      context.out << text;
    }
  }
};

}  // namespace

Command mechanisms_command() {
  return make_command<ListMechanisms>(
      "mechanisms", "Show each game's mechanisms, and the combinations that no game has",
      "mechanisms --with free-jump --unused");
}

}  // namespace ludolab::cli
