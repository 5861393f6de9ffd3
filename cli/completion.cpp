#include "ludolab/cli/completion.hpp"

#include <algorithm>

#include "ludolab/catalog/players.hpp"

namespace ludolab::cli {
namespace {

std::vector<std::string> values_of(const Flag& flag, const Registry& registry) {
  if (flag.name == "GAME" || flag.placeholder == "GAME") {
    return names_of(registry.games());
  }
  return flag.placeholder == "AGENT" ? names_of(agent_kinds(registry)) : flag.choices;
}

/// Returns the candidates for the last of `words`, which are the words after the command's name.
std::vector<std::string> candidates_for(const Command& command, std::span<const std::string> words,
                                        const Registry& registry) {
  if (words.back().starts_with('-')) {
    std::vector<std::string> names = names_of(command.flags);
    names.insert(names.end(), {"--help", "--json", "--seed"});
    return names;
  }
  const auto flag = words.size() == 1
                        ? std::ranges::find(command.flags, "GAME", &Flag::name)
                        : std::ranges::find(command.flags, words[words.size() - 2], &Flag::name);
  return flag == command.flags.end() ? std::vector<std::string>() : values_of(*flag, registry);
}

}  // namespace

std::vector<std::string> completions(std::span<const std::string> words,
                                     std::span<const Command> commands, const Registry& registry) {
  if (words.empty()) {
    return {};
  }
  const std::size_t typed = words.size() - 1;
  std::vector<std::string> offers;
  for (const Command& command : commands) {
    const std::vector<std::string_view> name = split_words(command.name);
    const std::size_t shared = std::min(name.size(), typed);
    if (!std::ranges::equal(std::span(name).first(shared), words.first(shared))) {
      continue;
    }
    if (typed < name.size()) {
      offers.emplace_back(name[typed]);
    } else {
      offers = candidates_for(command, words.subspan(name.size()), registry);
    }
  }
  std::erase_if(offers, [&](const std::string& offer) { return !offer.starts_with(words.back()); });
  std::ranges::sort(offers);
  offers.erase(std::unique(offers.begin(), offers.end()), offers.end());
  return offers;
}

}  // namespace ludolab::cli
