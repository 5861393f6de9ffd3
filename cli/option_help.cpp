#include "ludolab/cli/option_help.hpp"

#include "ludolab/cli/table.hpp"

namespace ludolab::cli {

Json options_json(std::span<const Option> options) {
  Json list = Json::array();
  for (const Option& option : options) {
    list.push_back({{"name", option.name()},
                    {"default", or_null(option.fallback())},
                    {"values", option.accepted()},
                    {"help", option.help()}});
  }
  return list;
}

std::string options_text(const std::string& heading, std::span<const Option> options) {
  Table table("<<<");
  for (const Option& option : options) {
    const auto& fallback = option.fallback();
    table.add({"  " + option.name() + (fallback ? "=" + *fallback : ""), option.accepted(),
               option.help()});
  }
  return heading + '\n' + table.text();
}

}  // namespace ludolab::cli
