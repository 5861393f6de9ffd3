#include "reference/reference.hpp"

#include <algorithm>

#include "ludolab/core/spec.hpp"
#include "ludolab/core/word_file.hpp"

namespace ludolab::reference {

void Game::end_by_scores(const std::vector<int>& scores) {
  std::vector<int> best;
  for (int seat = 0; seat < std::ssize(scores); ++seat) {
    if (scores[seat] == std::ranges::max(scores)) {
      best.push_back(seat);
    }
  }
  end_with(best.size() == scores.size() ? std::vector<int>() : best);
}

Words words_of(const std::string& option, const std::string& format) {
  Words lines;
  if (is_packed(option)) {
    for (const WordLine& line : unpack_words(option, format)) {
      lines.push_back(line.words);
    }
  }
  return lines;
}

std::unique_ptr<Game> start(const std::string& full_spec) {
  const std::map<std::string, std::unique_ptr<Game> (*)(const Options&)> makers = {
      {"carcassonne-finale", carcassonne_finale},
      {"chelma", chelma},
      {"halma", halma},
      {"high-voltage", high_voltage},
      {"othello", othello},
      {"salta", salta},
      {"super-halma", halma},
      {"tab", tab}};
  const Spec spec = Spec::parse(full_spec);
  Options options;
  for (const auto& [name, value] : spec.settings) {
    options[name] = value;
  }
  return makers.contains(spec.name) ? makers.at(spec.name)(options) : nullptr;
}

}  // namespace ludolab::reference
