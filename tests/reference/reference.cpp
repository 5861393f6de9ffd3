#include "reference/reference.hpp"

#include "ludolab/core/spec.hpp"

namespace ludolab::reference {

std::unique_ptr<Game> start(const std::string& full_spec) {
  const std::map<std::string, std::unique_ptr<Game> (*)(const Options&)> makers = {
      {"chelma", chelma}, {"halma", halma},       {"othello", othello},
      {"salta", salta},   {"super-halma", halma}, {"tab", tab}};
  const Spec spec = Spec::parse(full_spec);
  Options options;
  for (const auto& [name, value] : spec.settings) {
    options[name] = value;
  }
  return makers.contains(spec.name) ? makers.at(spec.name)(options) : nullptr;
}

}  // namespace ludolab::reference
