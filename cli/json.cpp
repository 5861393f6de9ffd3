#include "ludolab/cli/json.hpp"

namespace ludolab::cli {

void print_json(std::ostream& out, const Json& value) {
  out << value.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace ludolab::cli
