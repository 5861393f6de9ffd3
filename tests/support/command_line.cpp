#include "support/command_line.hpp"

#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "ludolab/cli/cli.hpp"

namespace ludolab::test {
namespace {

std::string output_of(std::string_view command, const Registry& offered) {
  const Reply reply = run(command, offered);
  if (reply.status != 0) {
    throw std::runtime_error(std::string(command) + " failed: " + reply.err);
  }
  return reply.out;
}

}  // namespace

std::vector<std::string> shell_words(std::string_view command) {
  std::istringstream stream{std::string(command)};
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word);) {
    words.push_back(word);
  }
  return words;
}

Reply run(std::string_view command, const Registry& offered, const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  const int status = cli::run(offered, shell_words(command), in, out, err);
  return {status, out.str(), err.str()};
}

nlohmann::json run_json(std::string_view command, const Registry& offered) {
  return nlohmann::json::parse(output_of(std::string(command) + " --json", offered));
}

std::vector<nlohmann::json> exported(std::string_view flags) {
  std::istringstream lines(output_of("export --format jsonl " + std::string(flags), registry()));
  std::vector<nlohmann::json> games;
  for (std::string line; std::getline(lines, line);) {
    games.push_back(nlohmann::json::parse(line));
  }
  return games;
}

nlohmann::json column(const nlohmann::json& rows, const std::string& key) {
  nlohmann::json values = nlohmann::json::array();
  for (const nlohmann::json& row : rows) {
    values.push_back(row.at(key));
  }
  return values;
}

}  // namespace ludolab::test
