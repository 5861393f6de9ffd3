#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/workflow_output.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

struct Import {
  const Registry& registry;
  ImportConfig config{};

  Flags flags() {
    const std::vector<std::string> formats =
        records::format_names(registry.formats(), &records::Format::is_readable);
    return {game_flag(config.game),
            required(text_flag("FILE", "", config.file, "a file of game records")),
            log_flag(config.log),
            choice_flag("--format", formats, config.format,
                        fmt::format("{} (default: detected)", list_of(formats, "or"))),
            text_flag("--encoding", "NAME", config.encoding,
                      "the text encoding, such as GBK or BIG5 (default: detected)")};
  }

  [[nodiscard]] ImportConfig job_config() const { return config; }

  void run(const Context& context) const {
    Console console(context);
    print_result(context, import_games(config, console.runtime()));
  }
};

}  // namespace

Command import_command(const Registry& registry) {
  return make_command<Import>("import", "Put a file of recorded games into the log",
                              "import xiangqi experiments/records/central-cannon.pgn", registry);
}

}  // namespace ludolab::cli
