#include "ludolab/cli/problem_files.hpp"

#include <map>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/records/problem_file.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {

std::vector<Problem> read_problems(const Context& context, const PositionArgs& args,
                                   const LoadedGame& loaded, const std::string& file,
                                   const ProblemCheck& check) {
  if (args.position || !args.moves.empty()) {
    throw InputError("--file has the positions, and takes no --position or --moves");
  }
  std::map<std::string, bool> known = {{Spec::parse(loaded.spec).name, true}};
  const auto is_this_game = [&](const std::string& spec) {
    if (!known.contains(spec)) {
      known.emplace(spec, context.registry.load_game(spec).spec == loaded.spec);
    }
    return known[spec];
  };
  const ProblemSet set = with_context(quote(file), [&] {
    return records::read_problem_file(file, context.registry.record_binding(loaded), is_this_game,
                                      check);
  });
  for (const std::string& note : set.notes) {
    warn(context, fmt::format("{}: {}", quote(file), note));
  }
  if (set.skipped > 0) {
    context.err << fmt::format("Leaving out {} of other games\n", count_of(set.skipped, "problem"));
  }
  return set.problems;
}

}  // namespace ludolab::cli
