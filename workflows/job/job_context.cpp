#include "ludolab/workflows/job/job_context.hpp"

#include <utility>

#include "ludolab/core/word_file.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab {
namespace {

/// Replaces each file option of `source` with the content that the log stored for the same file.
void take_files_from(const GameSource& logged, GameSource& source) {
  for (Spec::Setting& setting : source.settings) {
    for (const auto& [name, value] : logged.settings) {
      if (name == setting.name && without_packed_words(value) == setting.value) {
        setting.value = value;
      }
    }
  }
}

}  // namespace

std::filesystem::path JobContext::input_folder() const {
  return resumed == nullptr ? std::filesystem::path() : resumed->relocation.input_folder();
}

std::string JobContext::output_path(const std::string& path) const {
  return resumed == nullptr ? path : resumed->relocation.output_path(path);
}

GameSource JobContext::game_source(std::string_view game) const {
  GameSource source = GameSource::parse(game);
  if (resumed == nullptr) {
    return source;
  }
  GameSource logged = GameSource::parse(resumed->run.game_spec);
  if (source.kind != GameSource::Kind::kPath) {
    take_files_from(logged, source);
  } else if (logged.kind == GameSource::Kind::kName) {
    source = GameSource::parse(resumed->run.game);
  } else {
    logged.settings = source.settings;
    source = logged;
  }
  source.folder = input_folder();
  return source;
}

LoadedGame JobContext::load_game(const GameSource& source) const {
  LoadedGame game = runtime.registry.load_game(source);
  if (resumed != nullptr) {
    if (const auto& text = resumed->run.players.back().weights_bytes;
        text && built_in_name_of(*text) == kUntunedWeights && resumed->run.version != version()) {
      game.presets.default_network = game.presets.default_weights = "";
    }
  }
  return game;
}

PlayerSetup JobContext::player_setup(PlayerSetup setup) const {
  setup.folder = input_folder();
  setup.lenient = resumed != nullptr;
  return setup;
}

Player JobContext::player(const LoadedGame& game, std::string_view spec) const {
  return make_player(runtime.registry, game, spec, player_setup());
}

void JobContext::mark(RunRecord& run, JobStep step) const {
  step.args = runtime.command;
  if (resumed != nullptr) {
    // Keep the original configuration: the next `resume` compares its log path with the current
    // one, to see whether the log has moved.
    step.config = resumed->run.job->config;
    step.args = resumed->run.job->args;
    run.command = resumed->run.command;
    run.folder = resumed->run.folder;
  }
  run.job = std::move(step);
}

}  // namespace ludolab
