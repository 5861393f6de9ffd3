#pragma once

#include <array>

#include "ludolab/records/conventions.hpp"

namespace ludolab::xiangqi {

std::vector<std::string> iccs_moves(const records::Entry& entry);
std::vector<std::string> wxf_moves(const records::Entry& entry);
std::vector<std::string> chinese_moves(const records::Entry& entry);
std::vector<std::string> algebraic_moves(const records::Entry& entry);

inline constexpr auto kNotations =
    std::to_array<records::Notation>({{"iccs", iccs_moves},
                                      {"wxf", wxf_moves},
                                      {"chinese", chinese_moves},
                                      {"algebraic", algebraic_moves}});

}  // namespace ludolab::xiangqi
