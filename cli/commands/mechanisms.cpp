#include "ludolab/lab/mechanisms/mechanisms.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/lab/mechanisms/inventions.hpp"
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
      for_each_line(wrap(fmt::to_string(fmt::join(names_of(users), ", ")), kTextWidth - 20),
                    [&](std::string_view line, int /*number*/) {
                      meanings.add({"", "  " + std::string(line)});
                    });
    }
  }
  std::string text;
  for (const CataloguedGame& game : games) {
    text += wrap(fmt::format("{}: {}", game.name, fmt::join(game.mechanisms, ", ")), kTextWidth,
                 "    ") +
            '\n';
  }
  return games.empty() ? "No game has all of these; --unused composes one, if a race can\n"
                       : text + '\n' + meanings.text();
}

/// Sorts the games, the nearest first.
std::string relatives_text(const CataloguedGame& centre, Catalogue& games, Json& result) {
  const auto likeness = [&](const CataloguedGame& game) {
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
                               wrap(fmt::format("{} {}", label, fmt::join(names, ", ")),
                                    kTextWidth - 6, "        ") +
                               '\n';
  };
  std::erase_if(games, [&](const CataloguedGame& game) { return game.name == centre.name; });
  std::ranges::stable_sort(games, std::greater(), likeness);
  std::string text = fmt::format(
      "The relatives of {}, by the share of their mechanisms that both have:\n", centre.name);
  result["relatives"] = Json::array();
  for (const CataloguedGame& game : games) {
    const lab::Mechanisms adds = without(game.mechanisms, centre.mechanisms);
    const lab::Mechanisms lacks = without(centre.mechanisms, game.mechanisms);
    result["relatives"].push_back(
        {{"name", game.name}, {"similarity", likeness(game)}, {"adds", adds}, {"lacks", lacks}});
    text += fmt::format("{:3.0f}%  {}\n{}{}", 100 * likeness(game), game.name, line("adds", adds),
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
    return {
        list_flag("GAME", "", specs,
                  "variants or rule files (default: every game as it usually is)"),
        list_flag("--with", "MECHANISM", with,
                  "only games, or combinations, that have all of these"),
        text_flag("--near", "GAME", near, "list the games by how like this one they are"),
        switch_flag("--unused", unused, "list the combinations that no game has, and a race could"),
        text_flag("--out", "FOLDER", folder, "with --unused, write a rule file for each")};
  }

  [[nodiscard]] std::filesystem::path path_of(const lab::Invention& invention) const {
    return std::filesystem::path(*folder) / (invention.design.name + ".toml");
  }

  /// A file that is there may have been worked on, and so stays.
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
        write_text_file(path_of(invention), race::rule_file_text(invention.design));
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
      result["unused"].push_back({{"name", invention.design.name},
                                  {"mechanisms", invention.combination},
                                  {"file", or_null(file)}});
      list.add({fmt::to_string(fmt::join(invention.combination, " + ")), file});
    }
    return fmt::format("{}{} that no game has, and a race can{}\n", list.text(),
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
      "mechanisms", "Show which game uses which mechanism, and what none has tried",
      "mechanisms --with free-jump --unused");
}

}  // namespace ludolab::cli
